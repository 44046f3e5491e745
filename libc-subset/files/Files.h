// Calls on descriptors and paths, under names that a program cannot replace.

#ifndef MPI2GPU_LIBC_FILES_FILES_H
#define MPI2GPU_LIBC_FILES_FILES_H

#include "support/System.h"

#include <sys/stat.h>

namespace mpi2gpu::libc {

inline int64_t callOnDescriptor(LibcCall Call, int Descriptor,
                                int64_t First = 0, int64_t Second = 0) {
  return callSystem({Call, {{Descriptor, First, Second}}});
}

inline int64_t callOnPath(LibcCall Call, const char *Path, int64_t First = 0,
                          int64_t Second = 0) {
  return callSystem({Call, {{First, Second}}, {textOf(Path)}});
}

inline int statusOf(const char *Path, struct stat &Status, bool Follow) {
  return callSystem(
      {LibcCall::PathStatus, {{Follow}}, {textOf(Path)}, bufferOf(Status)});
}

/// Like `read`: less than `Size` only if no more is there now.
int64_t readFrom(int Descriptor, void *Data, size_t Size,
                 int64_t Offset = abi::AtPosition);

/// Like `write`: less than `Size` only on an error, which is in errno.
int64_t writeTo(int Descriptor, const void *Data, size_t Size,
                int64_t Offset = abi::AtPosition);

/// For a call whose value is the length of its reply. Returns the reply in a
/// block from `malloc`, or null.
char *fetchListing(SystemCall Asked, size_t &Size);

/// Like `realpath`, into `Capacity` bytes, or into a block from `malloc` if
/// `Resolved` is null.
char *resolvePath(const char *Path, char *Resolved, size_t Capacity);

} // namespace mpi2gpu::libc

#endif
