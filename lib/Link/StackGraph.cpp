#include "Link/StackGraph.h"

#include "Link/CallTargets.h"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using mpi2gpu::link::StackGraph;

template <> struct llvm::GraphTraits<StackGraph::Node *> {
  using NodeRef = StackGraph::Node *;
  using ChildIteratorType = NodeRef *;
  static NodeRef getEntryNode(NodeRef N) { return N; }
  static ChildIteratorType child_begin(NodeRef N) { return N->Callees.begin(); }
  static ChildIteratorType child_end(NodeRef N) { return N->Callees.end(); }
};

StackGraph::StackGraph(Module &M) {
  auto NodeOf = [&](const void *Key) {
    std::unique_ptr<Node> &Slot = Nodes[Key];
    if (!Slot)
      Slot = std::make_unique<Node>();
    return Slot.get();
  };

  using mpi2gpu::link::CallTargets;
  CallTargets Targets(M, CallTargets::Reconciled);
  auto GroupOf = [&](const CallBase &Indirect) {
    const CallTargets::Group &Members = Targets.of(Indirect);
    Node *Group = NodeOf(&Members);
    if (Group->Callees.empty())
      for (const Function *Member : Members)
        Group->Callees.push_back(NodeOf(Member));
    return Group;
  };

  Node Root;
  for (const Function &F : M) {
    Node *Caller = NodeOf(&F);
    Caller->F = &F;
    Root.Callees.push_back(Caller);
    for (const Instruction &I : instructions(F)) {
      const auto *Call = dyn_cast<CallBase>(&I);
      if (!Call || Call->isInlineAsm())
        continue;
      const Function *Callee = Call->getCalledFunction();
      Caller->Callees.push_back(Callee ? NodeOf(Callee) : GroupOf(*Call));
    }
  }

  for (auto Component = scc_begin(&Root); !Component.isAtEnd(); ++Component) {
    if (Component->front() == &Root)
      continue;
    Components.push_back(*Component);
    if (Component.hasCycle())
      for (Node *Member : *Component)
        if (Member->F)
          Recursive.insert(Member->F);
  }
}

uint64_t StackGraph::deepestChain(const FrameSizes &Frames) const {
  DenseMap<const Node *, uint64_t> Depths;
  uint64_t Deepest = 0;
  for (const std::vector<Node *> &Component : Components) {
    // Functions in a cycle check their own depth, so one frame stands for all.
    uint64_t Own = 0, Below = 0;
    for (const Node *Member : Component) {
      Own = std::max(Own, Frames.lookup(Member->F));
      for (const Node *Callee : Member->Callees)
        Below = std::max(Below, Depths.lookup(Callee));
    }
    for (const Node *Member : Component)
      Depths[Member] = Own + Below;
    Deepest = std::max(Deepest, Own + Below);
  }
  return Deepest;
}
