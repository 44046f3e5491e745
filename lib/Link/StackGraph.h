// Who may call whom, for bounding the depth of a stack.

#ifndef MPI2GPU_LINK_STACKGRAPH_H
#define MPI2GPU_LINK_STACKGRAPH_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVector.h"

#include <vector>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace mpi2gpu::link {

class StackGraph {
public:
  struct Node {
    /// Null for a node that stands for what an indirect call may reach.
    const llvm::Function *F = nullptr;
    llvm::SmallVector<Node *> Callees;
  };
  using FrameSizes = llvm::DenseMap<const llvm::Function *, uint64_t>;

  explicit StackGraph(llvm::Module &M);

  bool isRecursive(const llvm::Function &F) const {
    return Recursive.contains(&F);
  }
  bool hasRecursion() const { return !Recursive.empty(); }

  /// The largest sum of frames along a chain in which no function recurs.
  uint64_t deepestChain(const FrameSizes &Frames) const;

private:
  /// By function or by group of `CallTargets`.
  llvm::DenseMap<const void *, std::unique_ptr<Node>> Nodes;
  /// The strongly connected components, callees first.
  std::vector<std::vector<Node *>> Components;
  llvm::DenseSet<const llvm::Function *> Recursive;
};

} // namespace mpi2gpu::link

#endif
