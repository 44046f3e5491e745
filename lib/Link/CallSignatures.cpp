// Old programs call functions with other types than they are defined with, and
// get away with it because arguments travel in registers. PTX checks
// signatures, so such a call is rebuilt to do what the registers did: integers
// and pointers pair up in order, floating-point values do likewise, what is
// missing is zero, and what is left over is dropped or goes to the `...`.
//
//   int f(double x, long n) { ... }     f(3, 2.0)  becomes  f(2.0, 3L)

#include "Link/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace mpi2gpu::link {

static Value *reinterpret(IRBuilder<> &Builder, Value *From, Type *To) {
  BasicBlock &Entry = Builder.GetInsertBlock()->getParent()->getEntryBlock();
  Type *Both = StructType::get(To, From->getType());
  AllocaInst *Slot = IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(Both);
  Builder.CreateStore(Constant::getNullValue(To), Slot);
  Builder.CreateStore(From, Slot);
  return Builder.CreateLoad(To, Slot);
}

static Value *convert(IRBuilder<> &Builder, Value *From, Type *To,
                      bool Unsigned) {
  Type *Source = From->getType();
  if (Source == To)
    return From;
  if (Source->isVoidTy())
    return Constant::getNullValue(To);
  if (Source->isFloatingPointTy() && To->isFloatingPointTy())
    return Builder.CreateFPCast(From, To);
  if (!Source->isIntOrPtrTy() || !To->isIntOrPtrTy())
    return reinterpret(Builder, From, To);
  if (Source->isPointerTy())
    From = Builder.CreatePtrToInt(From, Builder.getInt64Ty());
  if (To->isPointerTy())
    return Builder.CreateIntToPtr(From, To);
  return Builder.CreateIntCast(From, To, !Unsigned);
}

static void reconcile(CallInst &Call, Function &Callee) {
  IRBuilder<> Builder(&Call);
  SmallVector<unsigned> Unused = to_vector(seq(Call.arg_size()));
  SmallVector<Value *> Arguments;
  SmallVector<AttributeSet> Attributes;
  for (Argument &Parameter : Callee.args()) {
    Type *Wanted = Parameter.getType();
    auto *Next = find_if(Unused, [&](unsigned Index) {
      return Call.getArgOperand(Index)->getType()->isFPOrFPVectorTy() ==
             Wanted->isFPOrFPVectorTy();
    });
    Attributes.push_back(
        Callee.getAttributes().getParamAttrs(Parameter.getArgNo()));
    if (Next == Unused.end()) {
      Arguments.push_back(Constant::getNullValue(Wanted));
      continue;
    }
    Arguments.push_back(
        convert(Builder, Call.getArgOperand(*Next), Wanted,
                Call.getAttributes().hasParamAttr(*Next, Attribute::ZExt)));
    Unused.erase(Next);
  }
  if (Callee.isVarArg()) {
    for (unsigned Index : Unused) {
      Arguments.push_back(Call.getArgOperand(Index));
      Attributes.push_back(Call.getParamAttributes(Index));
    }
  }

  CallInst *Agreed = Builder.CreateCall(&Callee, Arguments);
  Agreed->setCallingConv(Callee.getCallingConv());
  Agreed->setAttributes(AttributeList::get(
      Call.getContext(), {}, Callee.getAttributes().getRetAttrs(), Attributes));
  if (!Call.use_empty())
    Call.replaceAllUsesWith(convert(Builder, Agreed, Call.getType(),
                                    Agreed->hasRetAttr(Attribute::ZExt)));
  Call.eraseFromParent();
}

void reconcileCallSignatures(Module &M) {
  SmallVector<CallInst *> Mismatched;
  for (Function &F : M)
    for (Use &U : F.uses())
      if (auto *Call = dyn_cast<CallInst>(U.getUser()))
        if (!F.isDeclaration() && Call->isCallee(&U) &&
            Call->getFunctionType() != F.getFunctionType())
          Mismatched.push_back(Call);
  for (CallInst *Call : Mismatched)
    reconcile(*Call, *cast<Function>(Call->getCalledOperand()));
}

} // namespace mpi2gpu::link
