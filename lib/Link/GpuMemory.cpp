// The back end turns a long or variable copy into a loop over bytes. The
// functions in libc-subset/builtins use accesses as wide as the alignment
// allows.

#include "Link/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace mpi2gpu::link {

/// Whether the back end makes a few loads and stores of it.
static bool isShort(const MemIntrinsic &Operation) {
  constexpr uint64_t LoopThreshold = 128, MostAccesses = 16;
  auto *Length = dyn_cast<ConstantInt>(Operation.getLength());
  if (!Length || Length->getZExtValue() >= LoopThreshold)
    return false;
  Align Alignment = Operation.getDestAlign().valueOrOne();
  if (const auto *Transfer = dyn_cast<MemTransferInst>(&Operation))
    Alignment = std::min(Alignment, Transfer->getSourceAlign().valueOrOne());
  return Length->getZExtValue() <= MostAccesses * Alignment.value();
}

static void replaceWithCall(MemIntrinsic &Operation) {
  IRBuilder<> Builder(&Operation);
  Type *Pointer = Builder.getPtrTy();
  auto *Transfer = dyn_cast<MemTransferInst>(&Operation);
  Value *Source =
      Transfer ? Builder.CreateAddrSpaceCast(Transfer->getRawSource(), Pointer)
               : Builder.CreateZExt(cast<MemSetInst>(Operation).getValue(),
                                    Builder.getInt32Ty());
  StringRef Name = !Transfer                     ? "memset"
                   : isa<MemMoveInst>(Operation) ? "memmove"
                                                 : "memcpy";
  Builder.CreateCall(
      Operation.getModule()->getOrInsertFunction(
          Name, Pointer, Pointer, Source->getType(), Builder.getInt64Ty()),
      {Builder.CreateAddrSpaceCast(Operation.getRawDest(), Pointer), Source,
       Builder.CreateZExt(Operation.getLength(), Builder.getInt64Ty())});
  Operation.eraseFromParent();
}

void lowerGpuMemory(Module &M) {
  for (Function &F : M)
    if (F.isIntrinsic())
      for (User *U : make_early_inc_range(F.users()))
        if (auto *Operation = dyn_cast<MemIntrinsic>(U))
          if (!isShort(*Operation))
            replaceWithCall(*Operation);
}

} // namespace mpi2gpu::link
