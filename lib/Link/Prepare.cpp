#include "Link/Prepare.h"

#include "Link/Passes.h"
#include "abi/PortedText.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace mpi2gpu::link {

static void replace(GlobalValue &Old, GlobalValue &New) {
  Old.replaceAllUsesWith(
      ConstantExpr::getPointerBitCastOrAddrSpaceCast(&New, Old.getType()));
  Old.eraseFromParent();
}

/// CUDA puts constants in a bank of 64 KiB, and keeps every variable alive and
/// opaque for a host that might write it. Ours are ordinary variables.
static void undoCudaGlobals(Module &M) {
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
    replace(Old, *New);
  }
}

/// Programs cast arrays of `char` to other types. A CPU forgives misalignment,
/// and seldom meets it, since it aligns big arrays to 16 bytes.
static void alignLikeTheCpu(Module &M) {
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

static void restoreCNames(Module &M) {
  SmallVector<std::pair<GlobalValue *, std::string>> Renamed;
  for (GlobalValue &Value : M.global_values()) {
    StringRef Name = Value.getName();
    // An asm label comes with a mark that keeps it from being decorated.
    if (!Value.hasLocalLinkage() &&
        (Name.consume_front("\1") || Name.consume_front(abi::RedirectPrefix))) {
      Renamed.emplace_back(&Value, Name.str());
      Value.setName("");
    }
  }
  for (auto &[Value, Name] : Renamed) {
    GlobalValue *Holder = M.getNamedValue(Name);
    if (Holder && Holder->hasLocalLinkage()) {
      Holder->setName(Name + ".local");
    } else if (Holder && Value->isDeclaration()) {
      replace(*Value, *Holder);
      continue;
    } else if (Holder) {
      replace(*Holder, *Value);
    }
    Value->setName(Name);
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

/// C zeroes padding and the rest of a union, where C++ leaves them undefined.
static void zeroPadding(Module &M) {
  for (GlobalVariable &Global : M.globals())
    if (Global.hasInitializer())
      Global.setInitializer(withZeroForUndefined(Global.getInitializer()));
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Store = dyn_cast<StoreInst>(&I))
        if (auto *Stored = dyn_cast<Constant>(Store->getValueOperand()))
          Store->setOperand(0, withZeroForUndefined(Stored));
}

/// C++ has no common symbols, so ported text spells them as weak and zero.
static void restoreCommonSymbols(Module &M) {
  for (GlobalVariable &Global : M.globals())
    if (Global.hasWeakAnyLinkage() && !Global.isConstant() &&
        !Global.hasSection() && !Global.hasComdat() &&
        Global.getInitializer()->isNullValue())
      Global.setLinkage(GlobalValue::CommonLinkage);
}

static void restoreConstructors(Module &M) {
  for (Function &F : M) {
    StringRef Rest = F.getSection();
    bool Constructs = Rest.consume_front(abi::ConstructorSection);
    int Priority = 0;
    if (F.isDeclaration() ||
        !(Constructs || Rest.consume_front(abi::DestructorSection)) ||
        Rest.getAsInteger(10, Priority))
      continue;
    (Constructs ? appendToGlobalCtors : appendToGlobalDtors)(M, &F, Priority,
                                                             nullptr);
    F.setSection("");
  }
}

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

static void lowerStackMarkers(Module &M) {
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

void prepareForLinking(Module &M, const Backend &For, unsigned Level) {
  if (For.target() == Target::Gpu) {
    undoCudaGlobals(M);
    alignLikeTheCpu(M);
    lowerComputedGoto(M);
  }
  restoreCNames(M);
  restoreCommonSymbols(M);
  restoreConstructors(M);
  zeroPadding(M);
  markPureMath(M);
  For.inlineAlwaysInline(M);
  lowerStackMarkers(M);
  For.simplify(M, Level);
}

} // namespace mpi2gpu::link
