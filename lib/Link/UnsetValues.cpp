// Programs pass variables that only some ranks have set, since MPI ignores them
// in the others:
//
//   int *all;
//   if (rank == 0)
//     all = read_input();
//   MPI_Scatter(all, 1, MPI_INT, &mine, 1, MPI_INT, 0, comm);
//
// GCC passes some value. LLVM concludes that every rank takes the branch.

#include "Link/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace mpi2gpu::link {

/// The places after which the variable has no value.
static SmallVector<Instruction *> beginningsOf(AllocaInst &Local) {
  SmallVector<Instruction *> Beginnings;
  for (User *U : Local.users())
    if (auto *Marker = dyn_cast<LifetimeIntrinsic>(U))
      if (Marker->getIntrinsicID() == Intrinsic::lifetime_start)
        Beginnings.push_back(Marker);
  if (Beginnings.empty())
    Beginnings.push_back(&Local);
  return Beginnings;
}

void zeroScalarLocals(Module &M) {
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      auto *Local = dyn_cast<AllocaInst>(&I);
      if (!Local || Local->isArrayAllocation() ||
          Local->getAllocatedType()->isAggregateType())
        continue;
      for (Instruction *Beginning : beginningsOf(*Local))
        IRBuilder<>(Beginning->getNextNode())
            .CreateAlignedStore(
                Constant::getNullValue(Local->getAllocatedType()), Local,
                Local->getAlign());
    }
}

template <typename FunctionOrCall>
static void dropNoUndef(FunctionOrCall &From) {
  for (unsigned Index : seq<unsigned>(From.arg_size()))
    From.removeParamAttr(Index, Attribute::NoUndef);
}

void allowUnsetArguments(Module &M) {
  for (Function &F : M) {
    if (!F.isIntrinsic())
      dropNoUndef(F);
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        dropNoUndef(*Call);
  }
}

/// The rest of the library keeps the attribute, for its code is better with it.
void allowUnsetArguments(Function &Called) {
  SmallSetVector<Function *, 8> Reached;
  Reached.insert(&Called);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    Function &F = *Reached[Next];
    dropNoUndef(F);
    if (F.hasFnAttribute(Attribute::NoInline))
      continue;
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I)) {
        dropNoUndef(*Call);
        if (Function *Callee = Call->getCalledFunction();
            Callee && !Callee->isIntrinsic())
          Reached.insert(Callee);
      }
  }
}

} // namespace mpi2gpu::link
