// Ported C is compiled as CUDA for the GPU. These undo what that mode assumes.

#include "Link/Passes.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace mpi2gpu::link {

/// CUDA puts constants in a bank of 64 KiB, and keeps every variable alive and
/// opaque for a host that might write it. Ours are ordinary variables.
static void makeGlobalsOrdinary(Module &M) {
  constexpr unsigned GlobalSpace = 1, ConstantSpace = 4;
  removeFromUsedLists(M,
                      [](Constant *Used) { return isa<GlobalVariable>(Used); });
  for (GlobalVariable &Old : make_early_inc_range(M.globals())) {
    Old.setExternallyInitialized(false);
    if (!is_contained({GlobalSpace, ConstantSpace}, Old.getAddressSpace()))
      continue;
    auto *New = new GlobalVariable(
        M, Old.getValueType(), Old.isConstant(), Old.getLinkage(),
        Old.hasInitializer() ? Old.getInitializer() : nullptr, "", &Old);
    New->copyAttributesFrom(&Old);
    New->setComdat(Old.getComdat());
    New->takeName(&Old);
    Old.replaceAllUsesWith(ConstantExpr::getAddrSpaceCast(New, Old.getType()));
    Old.eraseFromParent();
  }
}

/// In CUDA mode Clang does not know that these only compute.
static void markPureMath(Module &M) {
  auto TakesPointer = [](Argument &A) { return A.getType()->isPointerTy(); };
  for (Function &F : M)
    if (F.isDeclaration() && isMathFunction(F.getName()) &&
        none_of(F.args(), TakesPointer))
      F.setDoesNotAccessMemory();
}

void undoCudaMode(Module &M) {
  makeGlobalsOrdinary(M);
  markPureMath(M);
}

} // namespace mpi2gpu::link
