// Which variables may stay in a GPU thread's local memory.

#ifndef MPI2GPU_LINK_ESCAPE_H
#define MPI2GPU_LINK_ESCAPE_H

#include "llvm/ADT/DenseSet.h"

namespace llvm {
class Argument;
class Module;
class Use;
class Value;
} // namespace llvm

namespace mpi2gpu::link {

/// A pointer escapes if anything but plain loads and stores of its own thread
/// may use it. This is stricter than LLVM's capture tracking, since atomics do
/// not work on local memory either.
class EscapeAnalysis {
public:
  explicit EscapeAnalysis(const llvm::Module &M);

  bool escapes(const llvm::Value &Pointer) const;

private:
  bool escapesThroughCall(const llvm::Use &Passed) const;

  llvm::DenseSet<const llvm::Argument *> EscapingParameters;
};

} // namespace mpi2gpu::link

#endif
