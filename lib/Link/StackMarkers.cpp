// CUDA has no variable-length arrays, so ported C calls the three functions of
// abi/PortedText.h instead.

#include "Link/Passes.h"
#include "abi/PortedText.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace mpi2gpu::link {

static void lowerCalls(Module &M, StringRef Name,
                       function_ref<Value *(IRBuilder<> &, CallInst &)> Lower) {
  Function *Marker = M.getFunction(Name);
  if (!Marker)
    return;
  for (User *U : make_early_inc_range(Marker->users())) {
    auto &Call = *cast<CallInst>(U);
    IRBuilder<> Builder(&Call);
    Call.replaceAllUsesWith(Lower(Builder, Call));
    Call.eraseFromParent();
  }
  Marker->eraseFromParent();
}

void lowerStackMarkers(Module &M) {
  lowerCalls(M, abi::StackMark, [](IRBuilder<> &Builder, CallInst &) {
    return Builder.CreateStackSave();
  });
  lowerCalls(M, abi::StackRelease, [](IRBuilder<> &Builder, CallInst &Call) {
    return Builder.CreateStackRestore(Call.getArgOperand(0));
  });
  lowerCalls(M, abi::StackAllocate, [](IRBuilder<> &Builder, CallInst &Call) {
    AllocaInst *Array =
        Builder.CreateAlloca(Builder.getInt8Ty(), Call.getArgOperand(0));
    Align Alignment(16);
    if (auto *Asked = dyn_cast<ConstantInt>(Call.getArgOperand(1)))
      Alignment = std::max(Alignment, Asked->getAlignValue());
    Array->setAlignment(Alignment);
    return Array;
  });
}

} // namespace mpi2gpu::link
