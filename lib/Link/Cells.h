// The pass that lays a GPU rank's small globals side by side across its warp.

#ifndef MPI2GPU_LINK_CELLS_H
#define MPI2GPU_LINK_CELLS_H

#include "Link/Passes.h"

namespace mpi2gpu::link {

namespace runtime {
inline constexpr llvm::StringLiteral RankCells = "__mpi2gpu_rank_cells";
} // namespace runtime

/// Moves what it can to the cells of abi/Cells.h, before `privatizeGlobals`
/// takes the rest.
void moveGlobalsToCells(llvm::Module &M);

} // namespace mpi2gpu::link

#endif
