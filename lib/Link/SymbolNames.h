// Keeps a whole program's own names from troubling LLVM and ptxas.

#ifndef MPI2GPU_LINK_SYMBOLNAMES_H
#define MPI2GPU_LINK_SYMBOLNAMES_H

namespace llvm {
class Module;
} // namespace llvm

namespace mpi2gpu::link {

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
