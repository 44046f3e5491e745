// LLVM's optimiser and code generators, set up for our targets.

#ifndef MPI2GPU_LINK_BACKEND_H
#define MPI2GPU_LINK_BACKEND_H

#include "Link/Target.h"

#include <memory>
#include <string>

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace mpi2gpu::link {

class Backend {
public:
  explicit Backend(Target For);
  ~Backend();

  Target target() const { return For; }

  /// Gives a new module the target's triple and data layout.
  void adopt(llvm::Module &M) const;

  /// Simplifies one file, and leaves what suits the whole program for later.
  void simplify(llvm::Module &M, unsigned Level) const;
  void optimize(llvm::Module &M, unsigned Level) const;
  void inlineAlwaysInline(llvm::Module &M) const;
  /// Splits coroutines into plain functions, which the other passes expect.
  void lowerCoroutines(llvm::Module &M) const;
  /// Drops the bodies that were there for the inliner alone.
  void dropExternalDefinitions(llvm::Module &M) const;
  void removeUnreachable(llvm::Module &M) const;

  /// An ELF object for the CPU, PTX for the GPU.
  llvm::Expected<std::string> emit(llvm::Module &M) const;

private:
  Target For;
  std::unique_ptr<llvm::TargetMachine> Machine;
};

} // namespace mpi2gpu::link

#endif
