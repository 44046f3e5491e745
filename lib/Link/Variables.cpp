// Gives variables the storage that programs count on.

#include "Link/Passes.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace mpi2gpu::link {

/// Programs cast arrays of `char` to other types. A CPU forgives misalignment,
/// and seldom meets it, since it aligns big arrays to 16 bytes.
void alignLikeTheCpu(Module &M) {
  const DataLayout &Layout = M.getDataLayout();
  auto Natural = [&](Type *T) {
    return Align(
        bit_floor(std::clamp<uint64_t>(Layout.getTypeAllocSize(T), 1, 16)));
  };
  for (GlobalVariable &Global : M.globals())
    if (!Global.isDeclaration() && Global.getAlign())
      Global.setAlignment(
          std::max(*Global.getAlign(), Natural(Global.getValueType())));
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Local = dyn_cast<AllocaInst>(&I))
        Local->setAlignment(
            std::max(Local->getAlign(), Natural(Local->getAllocatedType())));
}

static Constant *withZeroForUndefined(Constant *C) {
  if (isa<UndefValue>(C))
    return Constant::getNullValue(C->getType());
  if (!isa<ConstantArray, ConstantStruct>(C))
    return C;
  SmallVector<Constant *> Elements;
  for (Value *Element : C->operand_values())
    Elements.push_back(withZeroForUndefined(cast<Constant>(Element)));
  if (auto *Struct = dyn_cast<StructType>(C->getType()))
    return ConstantStruct::get(Struct, Elements);
  return ConstantArray::get(cast<ArrayType>(C->getType()), Elements);
}

void zeroPadding(Module &M) {
  for (GlobalVariable &Global : M.globals())
    if (Global.hasInitializer())
      Global.setInitializer(withZeroForUndefined(Global.getInitializer()));
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Store = dyn_cast<StoreInst>(&I))
        if (auto *Stored = dyn_cast<Constant>(Store->getValueOperand()))
          Store->setOperand(0, withZeroForUndefined(Stored));
}

void lowerThreadLocals(Module &M) {
  for (Function &F : make_early_inc_range(M)) {
    if (F.getIntrinsicID() != Intrinsic::threadlocal_address)
      continue;
    for (User *U : make_early_inc_range(F.users())) {
      U->replaceAllUsesWith(U->getOperand(0));
      cast<Instruction>(U)->eraseFromParent();
    }
    F.eraseFromParent();
  }
  for (GlobalValue &Value : M.global_values())
    Value.setThreadLocal(false);
}

} // namespace mpi2gpu::link
