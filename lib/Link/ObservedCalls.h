// Lets --stats and --trace see a program's calls of MPI.

#ifndef MPI2GPU_LINK_OBSERVEDCALLS_H
#define MPI2GPU_LINK_OBSERVEDCALLS_H

#include <string>
#include <vector>

namespace llvm {
class Module;
} // namespace llvm

namespace mpi2gpu::link {

/// Gives each direct call of a function for which `Runtime` has a stand-in the
/// choice of calling that. Returns those functions, in the order of their
/// numbers.
std::vector<std::string> observeCalls(llvm::Module &M,
                                      const llvm::Module &Runtime);

} // namespace mpi2gpu::link

#endif
