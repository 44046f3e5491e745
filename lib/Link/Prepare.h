// The compile step's work on the bitcode of one ported file.

#ifndef MPI2GPU_LINK_PREPARE_H
#define MPI2GPU_LINK_PREPARE_H

#include "Link/Backend.h"

namespace mpi2gpu::link {

/// Takes a module as Clang's front end leaves it, gives it the meaning that
/// abi/PortedText.h promises, and simplifies it at `Level`.
void prepareForLinking(llvm::Module &M, const Backend &For, unsigned Level);

} // namespace mpi2gpu::link

#endif
