// The compile step's work on the bitcode of one source file.

#ifndef MPI2GPU_LINK_PREPARE_H
#define MPI2GPU_LINK_PREPARE_H

#include "Link/Backend.h"

namespace mpi2gpu::link {

/// The text that a module was compiled from.
enum class Dialect { PortedC, PortedCxx, Cxx, Fortran };

/// Takes a module as Clang's front end leaves it, gives ported text the meaning
/// that abi/PortedText.h promises, and simplifies it at `Level`.
void prepareForLinking(llvm::Module &M, Dialect From, const Backend &For,
                       unsigned Level);

} // namespace mpi2gpu::link

#endif
