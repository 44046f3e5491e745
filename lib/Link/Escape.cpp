#include "Link/Escape.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace mpi2gpu::link {

EscapeAnalysis::EscapeAnalysis(const Module &M) {
  // Start from "nothing escapes", and revisit the callers of what turns out to.
  SmallVector<const Function *> Pending(make_pointer_range(M));
  while (!Pending.empty()) {
    const Function *F = Pending.pop_back_val();
    bool Changed = false;
    for (const Argument &Parameter : F->args())
      if (Parameter.getType()->isPointerTy() &&
          !EscapingParameters.contains(&Parameter) && escapes(Parameter))
        Changed = EscapingParameters.insert(&Parameter).second;
    if (Changed)
      for (const User *Caller : F->users())
        if (const auto *Call = dyn_cast<CallBase>(Caller))
          Pending.push_back(Call->getFunction());
  }
}

bool EscapeAnalysis::escapesThroughCall(const Use &Passed) const {
  const auto &Call = cast<CallBase>(*Passed.getUser());
  if (!Call.isArgOperand(&Passed))
    return !Call.isDroppable();
  unsigned Index = Call.getArgOperandNo(&Passed);
  if (Call.isByValArgument(Index))
    return false;
  if (isa<IntrinsicInst>(Call))
    return !isa<MemIntrinsic, LifetimeIntrinsic, VAStartInst, VAEndInst,
                VACopyInst>(Call);
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || Index >= Callee->arg_size())
    return true;
  if (Callee->isDeclaration())
    return !Call.doesNotCapture(Index);
  return EscapingParameters.contains(Callee->getArg(Index));
}

bool EscapeAnalysis::escapes(const Value &Pointer) const {
  SmallPtrSet<const Value *, 16> Seen;
  SmallVector<const Value *> Pending{&Pointer};
  while (!Pending.empty()) {
    for (const Use &U : Pending.pop_back_val()->uses()) {
      const User *By = U.getUser();
      if (isa<GetElementPtrInst, PHINode, SelectInst, FreezeInst>(By)) {
        if (Seen.insert(By).second)
          Pending.push_back(By);
      } else if (const auto *Load = dyn_cast<LoadInst>(By)) {
        if (!Load->isSimple())
          return true;
      } else if (const auto *Store = dyn_cast<StoreInst>(By)) {
        if (!Store->isSimple() || Store->getValueOperand() == U.get())
          return true;
      } else if (isa<CallBase>(By)) {
        if (escapesThroughCall(U))
          return true;
      } else if (!isa<ICmpInst, VAArgInst>(By)) {
        return true;
      }
    }
  }
  return false;
}

} // namespace mpi2gpu::link
