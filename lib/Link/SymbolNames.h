// What a symbol's name means to our libraries, to LLVM and to ptxas.

#ifndef MPI2GPU_LINK_SYMBOLNAMES_H
#define MPI2GPU_LINK_SYMBOLNAMES_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace mpi2gpu::link {

/// Whether it could name a function of OpenSHMEM or ACP.
bool isPgasName(llvm::StringRef Name);

/// LLVM knows the C library by name: it would turn our `printf` into a call of
/// the host's `puts`, and take a static `exp` for the one that it calls itself.
void hideLibraryNames(llvm::Module &M);

/// C allows names that ptxas has taken, or that a call's own parameters hide.
void avoidPtxNames(llvm::Module &M);

/// For each argument of each call of a local function, the back end looks
/// through all uses of that function. `operator delete` may have tens of
/// thousands.
void exposePopularFunctions(llvm::Module &M);

} // namespace mpi2gpu::link

#endif
