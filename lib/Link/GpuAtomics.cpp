// LLVM's NVPTX back end drops the order of a read-modify-write, and Clang makes
// every atomic system-wide. A program's atomics concern only its ranks, so they
// get the scope of the device, and their order is spelled out as fences.

#include "Link/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;

namespace mpi2gpu::link {

static void spellOutOrder(AtomicRMWInst &Update) {
  AtomicOrdering Order = Update.getOrdering();
  IRBuilder<> Builder(&Update);
  if (isReleaseOrStronger(Order))
    Builder.CreateFence(Order, Update.getSyncScopeID());
  Builder.SetInsertPoint(Update.getNextNode());
  if (isAcquireOrStronger(Order))
    Builder.CreateFence(AtomicOrdering::Acquire, Update.getSyncScopeID());
  Update.setOrdering(AtomicOrdering::Monotonic);
}

static void expandToCompareAndSwap(AtomicRMWInst &Update) {
  BasicBlock *Before = Update.getParent();
  BasicBlock *After = Before->splitBasicBlock(&Update);
  BasicBlock *Retry = BasicBlock::Create(Update.getContext(), "retry",
                                         Before->getParent(), After);
  Before->getTerminator()->setSuccessor(0, Retry);

  IRBuilder<> Builder(Retry);
  PHINode *Guess = Builder.CreatePHI(Builder.getInt32Ty(), 2);
  Value *Old = Builder.CreateBitCast(Guess, Update.getType());
  Value *New = buildAtomicRMWValue(Update.getOperation(), Builder, Old,
                                   Update.getValOperand());
  Value *Outcome = Builder.CreateAtomicCmpXchg(
      Update.getPointerOperand(), Guess,
      Builder.CreateBitCast(New, Guess->getType()), Update.getAlign(),
      AtomicOrdering::Monotonic, AtomicOrdering::Monotonic,
      Update.getSyncScopeID());
  Guess->addIncoming(Builder.getInt32(0), Before);
  Guess->addIncoming(Builder.CreateExtractValue(Outcome, 0), Retry);
  Builder.CreateCondBr(Builder.CreateExtractValue(Outcome, 1), After, Retry);
  Update.replaceAllUsesWith(Old);
  Update.eraseFromParent();
}

void lowerGpuAtomics(Module &M) {
  SmallVector<Instruction *> Atomics;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (I.isAtomic())
        Atomics.push_back(&I);

  SyncScope::ID Device = M.getContext().getOrInsertSyncScopeID("device");
  for (Instruction *I : Atomics) {
    setAtomicSyncScopeID(I, Device);
    auto *Update = dyn_cast<AtomicRMWInst>(I);
    if (!Update)
      continue;
    spellOutOrder(*Update);
    // The hardware's atomic addition of floats flushes subnormals to zero.
    if (Update->isFloatingPointOperation() && Update->getType()->isFloatTy())
      expandToCompareAndSwap(*Update);
  }
}

} // namespace mpi2gpu::link
