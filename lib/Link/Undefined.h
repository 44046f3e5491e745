// Tells the user of the symbols that nothing defines.

#ifndef MPI2GPU_LINK_UNDEFINED_H
#define MPI2GPU_LINK_UNDEFINED_H

#include "Link/Libraries.h"
#include "Link/Object.h"

namespace mpi2gpu::link {

/// Gives an error, with a remedy, for each declaration in the whole program `M`
/// that no later step will define.
llvm::Error checkUndefined(llvm::Module &M, llvm::ArrayRef<Unit> Units,
                           const Libraries &From);

} // namespace mpi2gpu::link

#endif
