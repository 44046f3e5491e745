// Keeps the CPU's debug information true of the program as it was written.

#ifndef MPI2GPU_LINK_DEBUGINFO_H
#define MPI2GPU_LINK_DEBUGINFO_H

#include "llvm/ADT/STLFunctionalExtras.h"

#include <cstdint>

namespace llvm {
class GlobalVariable;
class Module;
} // namespace llvm

namespace mpi2gpu::link {

/// Ported C is C++ in a namespace. Gives its functions, variables and types the
/// plain names of C.
void restoreDebugNames(llvm::Module &M);

/// Describes the variables that tell tools/gdb_ranks.py which call a rank is
/// in, if the program's own are described.
void describeCurrentCall(llvm::Module &M);

/// The link step always optimises. Where code was compiled for debugging, this
/// keeps `Optimize` from splitting or removing the program's globals.
void keepDebuggedGlobals(llvm::Module &M, llvm::function_ref<void()> Optimize);

/// Says that `Global` now lies at `Offset` in the running rank's block.
void moveDebugInfoToBlock(llvm::GlobalVariable &Global, uint64_t Offset);

} // namespace mpi2gpu::link

#endif
