// Flang runs once, for the host, since it cannot pass COMPLEX values on NVPTX.
// Both targets lay out data alike, so its code serves the GPU too, except where
// it hands a COMPLEX or a structure to C by value.

#include "Link/Fortran.h"

#include "Link/FortranFeatures.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace mpi2gpu::link {

/// Marks modules and functions, also in stored objects.
static constexpr StringLiteral Mark = "mpi2gpu-fortran";

/// The type of the parts, if `F` is a library function that takes a COMPLEX.
static Type *complexPartOf(const Function &F) {
  static const Regex Name("^(c(abs|exp|log|pow|sqrt|a?(sin|cos|tan)h?)f?|"
                          "_FortranA[cz]pow[ik])$");
  if (!F.isDeclaration() || F.arg_empty() || !Name.match(F.getName()))
    return nullptr;
  Type *First = F.getArg(0)->getType();
  First = First->isArrayTy() ? First->getArrayElementType()
                             : First->getScalarType();
  return First->isFloatingPointTy() ? First : nullptr;
}

/// The host has a COMPLEX in one register or two. NVPTX has it in memory.
static void passComplexInMemory(CallInst &Call, Type *Part) {
  const DataLayout &Layout = Call.getDataLayout();
  StructType *Complex = StructType::get(Part, Part);
  IRBuilder<> Builder(&Call);
  auto NewSlot = [&] {
    AllocaInst *Slot = IRBuilder<>(&Call.getFunction()->getEntryBlock().front())
                           .CreateAlloca(Complex);
    Slot->setAlignment(Align(16));
    return Slot;
  };

  SmallVector<Value *> Arguments;
  SmallVector<Type *> Types;
  uint64_t Filled = 0;
  for (Value *Given : Call.args()) {
    bool IsExponent = Given->getType()->isIntegerTy();
    if (Filled == 0) {
      Arguments.push_back(IsExponent ? Given : NewSlot());
      Types.push_back(Arguments.back()->getType());
    }
    if (IsExponent)
      continue;
    Builder.CreateStore(Given, Builder.CreatePtrAdd(Arguments.back(),
                                                    Builder.getInt64(Filled)));
    Filled = (Filled + Layout.getTypeAllocSize(Given->getType())) %
             Layout.getTypeAllocSize(Complex);
  }

  Type *Result = Call.getType() == Part ? Part : Complex;
  CallInst *Adapted =
      Builder.CreateCall(FunctionType::get(Result, Types, false),
                         Call.getCalledOperand(), Arguments);
  for (auto [Index, T] : enumerate(Types))
    if (T->isPointerTy())
      Adapted->addParamAttr(
          Index, Attribute::getWithByValType(Call.getContext(), Complex));
  Value *Returned = NewSlot();
  Builder.CreateStore(Adapted, Returned);
  Call.replaceAllUsesWith(Builder.CreateLoad(Call.getType(), Returned));
  Call.eraseFromParent();
}

/// The declaration takes the type of its new calls.
static void adaptComplexFunction(Function &F, Type *Part) {
  for (User *U : to_vector(F.users()))
    passComplexInMemory(*cast<CallInst>(U), Part);
  auto *Call = cast<CallInst>(F.user_back());
  Function *Adapted = Function::Create(Call->getFunctionType(), F.getLinkage(),
                                       "", F.getParent());
  Adapted->setAttributes(Call->getAttributes());
  Adapted->takeName(&F);
  F.replaceAllUsesWith(Adapted);
  F.eraseFromParent();
}

static void retargetToGpu(Module &M) {
  // LLVM counts on the alignment that it prefers, but PTX gets only one that is
  // stated.
  for (GlobalVariable &Global : M.globals())
    if (!Global.isDeclaration())
      Global.setAlignment(M.getDataLayout().getPreferredAlign(&Global));
  SmallVector<std::pair<Function *, Type *>> TakingComplex;
  for (Function &F : M) {
    for (const char *Name : {"target-cpu", "target-features", "tune-cpu"})
      F.removeFnAttr(Name);
    if (Type *Part = complexPartOf(F);
        Part && !F.use_empty() && !F.hasAddressTaken())
      TakingComplex.emplace_back(&F, Part);
  }
  for (auto [F, Part] : TakingComplex)
    adaptComplexFunction(*F, Part);
}

Error adoptFortran(Module &M, const Backend &For, unsigned Level) {
  if (Error Failure = checkFortranFeatures(M))
    return Failure;
  For.adopt(M);
  M.getOrInsertNamedMetadata(Mark)->addOperand(MDNode::get(M.getContext(), {}));
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    F.addFnAttr(Mark);
    if (Level == 0 && !F.hasFnAttribute(Attribute::AlwaysInline)) {
      F.addFnAttr(Attribute::OptimizeNone);
      F.addFnAttr(Attribute::NoInline);
    }
  }
  if (For.target() == Target::Gpu)
    retargetToGpu(M);
  return Error::success();
}

bool hasFortran(const Module &M) { return M.getNamedMetadata(Mark); }

static bool passesInMemory(const AttributeList &Attributes) {
  return Attributes.hasAttrSomewhere(Attribute::ByVal) ||
         Attributes.hasAttrSomewhere(Attribute::StructRet);
}

Error checkCallsAcrossLanguages(const Module &M) {
  for (const Function &Callee : M)
    for (const User *U : Callee.users())
      if (const auto *Call = dyn_cast<CallInst>(U))
        if (Call->getCalledOperand() == &Callee &&
            Call->getFunctionType() != Callee.getFunctionType() &&
            Call->getFunction()->hasFnAttribute(Mark) !=
                Callee.hasFnAttribute(Mark) &&
            (passesInMemory(Call->getAttributes()) ||
             passesInMemory(Callee.getAttributes())))
          return createStringError(
              "'" + Callee.getName() +
              "' passes a COMPLEX or a derived type by value between Fortran "
              "and C, which cannot work on a GPU; pass it by reference");
  return Error::success();
}

} // namespace mpi2gpu::link
