// Finds the calls that lie between a `throw` and a `catch`, or between a
// `longjmp` and a `setjmp`. Only those need a check.

#ifndef MPI2GPU_LINK_UNWINDPATHS_H
#define MPI2GPU_LINK_UNWINDPATHS_H

#include "Link/CallTargets.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class LandingPadInst;
} // namespace llvm

namespace mpi2gpu::link {

/// Whether a landing pad belongs to a `try` block, and does not just clean up
/// or terminate.
bool isHandler(const llvm::LandingPadInst &Pad);

bool isSetjmp(const llvm::CallBase &Call);

class UnwindPaths {
public:
  explicit UnwindPaths(llvm::Module &M);

  /// What may come out of a call.
  struct Exits {
    bool Throws = false;
    bool Jumps = false;
    /// It may throw, and stands in a `try` block of its own function.
    bool IsInTry = false;
  };
  Exits of(const llvm::CallBase &Call) const { return Found.lookup(&Call); }

  /// Whether a function may return with an exception or a jump under way.
  bool mayReturnEarly(const llvm::Function &F) const {
    return ReturnEarly.contains(&F);
  }

private:
  /// A function, or a group of `CallTargets`.
  using Node = const void *;
  using NodeSet = llvm::DenseSet<Node>;
  struct Edge {
    Node From, To;
    /// Null from a group to its members.
    const llvm::CallBase *Call;
  };

  NodeSet callersOf(Node Source,
                    llvm::function_ref<bool(const llvm::CallBase &)> Passes);
  NodeSet calleesOf(std::vector<Node> Roots);
  void findExceptions(const llvm::Module &M);
  void findJumps(const llvm::Module &M);

  CallTargets Targets;
  std::vector<Edge> Edges;
  llvm::DenseMap<Node, llvm::SmallVector<const Edge *, 2>> Into, OutOf;
  llvm::DenseMap<const llvm::CallBase *, Exits> Found;
  NodeSet ReturnEarly;
};

} // namespace mpi2gpu::link

#endif
