#include "Link/UnwindPaths.h"

#include "Link/Passes.h"

#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace mpi2gpu::link {

static bool isCallOf(const Instruction *I, StringRef Name) {
  const auto *Call = dyn_cast_if_present<CallBase>(I);
  return Call && Call->getCalledOperand()->getName() == Name;
}

/// `noexcept` is compiled as a `catch (...)` that calls `std::terminate`.
static bool onlyTerminates(const LandingPadInst &Pad) {
  SetVector<const BasicBlock *> Reached;
  Reached.insert(Pad.getParent());
  for (size_t Index = 0; Index < Reached.size(); ++Index) {
    const Instruction *End = Reached[Index]->getTerminator();
    if (any_of(*Reached[Index], [](const Instruction &I) {
          return isCallOf(&I, "__cxa_begin_catch");
        }))
      return false;
    if (succ_empty(End) &&
        !isCallOf(End->getPrevNode(), "__clang_call_terminate"))
      return false;
    Reached.insert_range(successors(End));
  }
  return true;
}

static bool catchesAll(const LandingPadInst &Pad) {
  return any_of(Pad.operand_values(), IsaPred<ConstantPointerNull>);
}

bool isHandler(const LandingPadInst &Pad) {
  // A type to catch, or a list of types that may be thrown.
  if (any_of(Pad.operand_values(), IsaPred<GlobalValue, ConstantArray>))
    return true;
  return catchesAll(Pad) && !onlyTerminates(Pad);
}

void keepHandlersOutOfLine(Module &M) {
  for (Function &F : M)
    if (F.isDiscardableIfUnused() &&
        !F.hasFnAttribute(Attribute::AlwaysInline) &&
        any_of(F, [](const BasicBlock &Block) {
          return Block.isLandingPad() && isHandler(*Block.getLandingPadInst());
        }))
      F.addFnAttr(Attribute::NoInline);
}

bool isSetjmp(const CallBase &Call) {
  const auto *Callee = dyn_cast<Function>(Call.getCalledOperand());
  return Callee && Callee->isDeclaration() && Call.arg_size() == 1 &&
         is_contained({"setjmp", "_setjmp"}, Callee->getName());
}

UnwindPaths::UnwindPaths(Module &M) : Targets(M, CallTargets::AsCompiled) {
  NodeSet Groups;
  for (const Function &F : M) {
    for (const Instruction &I : instructions(F)) {
      const auto *Call = dyn_cast<CallBase>(&I);
      if (!Call || Call->isInlineAsm() || Call->getIntrinsicID())
        continue;
      if (const auto *Callee = dyn_cast<Function>(Call->getCalledOperand())) {
        Edges.push_back({&F, Callee, Call});
        continue;
      }
      const CallTargets::Group &Group = Targets.of(*Call);
      Edges.push_back({&F, &Group, Call});
      if (Groups.insert(&Group).second)
        for (const Function *Member : Group)
          Edges.push_back({&Group, Member, nullptr});
    }
  }
  for (const Edge &E : Edges) {
    Into[E.To].push_back(&E);
    OutOf[E.From].push_back(&E);
  }
  findExceptions(M);
  findJumps(M);
}

UnwindPaths::NodeSet
UnwindPaths::callersOf(Node Source,
                       function_ref<bool(const CallBase &)> Passes) {
  NodeSet Reached{Source};
  for (std::vector<Node> Pending{Source}; !Pending.empty();) {
    Node Callee = Pending.back();
    Pending.pop_back();
    for (const Edge *E : Into[Callee])
      if ((!E->Call || Passes(*E->Call)) && Reached.insert(E->From).second)
        Pending.push_back(E->From);
  }
  return Reached;
}

/// `Roots` are among them.
UnwindPaths::NodeSet UnwindPaths::calleesOf(std::vector<Node> Roots) {
  NodeSet Reached(from_range, Roots);
  while (!Roots.empty()) {
    Node Caller = Roots.back();
    Roots.pop_back();
    for (const Edge *E : OutOf[Caller])
      if (Reached.insert(E->To).second)
        Roots.push_back(E->To);
  }
  return Reached;
}

/// A direct callee's body says more than any attribute.
static bool isKnownNotToThrow(const CallBase &Call) {
  Attribute Cxx = Call.getFunction()->getFnAttribute(CxxFunction);
  return Call.isIndirectCall() && Call.doesNotThrow() && Cxx.isValid() &&
         Cxx.getValueAsString().empty();
}

static const LandingPadInst *padOf(const CallBase &Call) {
  const auto *Invoke = dyn_cast<InvokeInst>(&Call);
  return Invoke ? Invoke->getLandingPadInst() : nullptr;
}

void UnwindPaths::findExceptions(const Module &M) {
  const Function *Raise = M.getFunction(runtime::Raise);
  if (!Raise)
    return;
  NodeSet Throwing = callersOf(Raise, [](const CallBase &Call) {
    return !isKnownNotToThrow(Call) &&
           !(padOf(Call) && catchesAll(*padOf(Call)));
  });
  auto Throws = [&](const Edge &E) {
    return E.Call && Throwing.contains(E.To) && !isKnownNotToThrow(*E.Call);
  };

  DenseMap<const LandingPadInst *, bool> Handlers;
  std::vector<Node> Tried;
  for (const Edge &E : make_filter_range(Edges, Throws)) {
    const LandingPadInst *Pad = padOf(*E.Call);
    if (!Pad)
      continue;
    auto [Known, IsNew] = Handlers.try_emplace(Pad);
    if (IsNew)
      Known->second = isHandler(*Pad);
    if (Known->second) {
      Found[E.Call] = {.Throws = true, .IsInTry = true};
      Tried.push_back(E.To);
    }
  }

  NodeSet WithinTry = calleesOf(std::move(Tried));
  for (const Edge &E : make_filter_range(Edges, Throws))
    if (WithinTry.contains(E.From))
      Found[E.Call].Throws = true;
  set_union(ReturnEarly, set_intersection(Throwing, WithinTry));
}

void UnwindPaths::findJumps(const Module &M) {
  const Function *Jump = M.getFunction(runtime::Jump);
  if (!Jump)
    return;
  NodeSet Jumping = callersOf(Jump, [](const CallBase &) { return true; });
  std::vector<Node> Setters;
  for (const Edge &E : Edges)
    if (E.Call && isSetjmp(*E.Call))
      Setters.push_back(E.From);

  NodeSet WithinSetter = calleesOf(std::move(Setters));
  for (const Edge &E : Edges)
    if (E.Call && WithinSetter.contains(E.From) && Jumping.contains(E.To))
      Found[E.Call].Jumps = true;
  set_union(ReturnEarly, set_intersection(Jumping, WithinSetter));
}

} // namespace mpi2gpu::link
