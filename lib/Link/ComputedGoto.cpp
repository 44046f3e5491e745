// PTX has no addresses of labels. Each label whose address is taken gets a
// number instead, and `goto *p` becomes a switch on it.

#include "Link/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace mpi2gpu::link {

using LabelNumbers = DenseMap<BasicBlock *, ConstantInt *>;

static void replaceWithSwitch(IndirectBrInst &Jump,
                              const LabelNumbers &Numbers) {
  BasicBlock *Invalid =
      BasicBlock::Create(Jump.getContext(), "bad.label", Jump.getFunction());
  IRBuilder<>(Invalid).CreateUnreachable();

  IRBuilder<> Builder(&Jump);
  SwitchInst *Switch = Builder.CreateSwitch(
      Builder.CreatePtrToInt(Jump.getAddress(), Builder.getInt64Ty()), Invalid);
  SmallPtrSet<BasicBlock *, 16> Seen;
  for (BasicBlock *Label : Jump.successors()) {
    if (Numbers.contains(Label) && Seen.insert(Label).second)
      Switch->addCase(Numbers.at(Label), Label);
    else
      Label->removePredecessor(Jump.getParent());
  }
  Jump.eraseFromParent();
}

void lowerComputedGoto(Module &M) {
  IntegerType *Int64 = Type::getInt64Ty(M.getContext());
  for (Function &F : M) {
    LabelNumbers Numbers;
    for (BasicBlock &Block : F) {
      BlockAddress *Address = BlockAddress::lookup(&Block);
      if (!Address)
        continue;
      ConstantInt *Number = ConstantInt::get(Int64, Numbers.size() + 1);
      Numbers[&Block] = Number;
      Address->replaceAllUsesWith(
          ConstantExpr::getIntToPtr(Number, Address->getType()));
      Address->destroyConstant();
    }
    for (BasicBlock &Block : F)
      if (auto *Jump = dyn_cast<IndirectBrInst>(Block.getTerminator()))
        replaceWithSwitch(*Jump, Numbers);
  }
}

} // namespace mpi2gpu::link
