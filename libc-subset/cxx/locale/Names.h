#ifndef MPI2GPU_CXX_LOCALE_NAMES_H
#define MPI2GPU_CXX_LOCALE_NAMES_H

namespace mpi2gpu::cxx {

/// Throws unless `Name` stands for the C locale. Returns what libc++'s facets
/// keep of a C library's locale, which is nothing.
void *checkLocaleName(const char *Name);

} // namespace mpi2gpu::cxx

#endif
