// PTX has instructions for little of <math.h>. LLVM crashes on some of the
// rest, and computes fmod wrongly for large quotients. So math that reaches
// this pass as an intrinsic or as a call by its C name goes to NVIDIA's
// libdevice, unless an instruction does it exactly.

#include "Link/Passes.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace mpi2gpu::link {

/// Each also has a form for `float`, with the suffix f.
static constexpr StringLiteral InLibdevice[] = {
    "acos",      "acosh", "asin",  "asinh",     "atan",   "atan2",  "atanh",
    "cbrt",      "cos",   "cosh",  "erf",       "erfc",   "exp",    "exp10",
    "exp2",      "expm1", "fdim",  "fmod",      "frexp",  "hypot",  "ilogb",
    "j0",        "j1",    "jn",    "ldexp",     "lgamma", "llrint", "llround",
    "log",       "log10", "log1p", "log2",      "logb",   "modf",   "nan",
    "nextafter", "pow",   "powi",  "remainder", "remquo", "scalbn", "sin",
    "sincos",    "sinh",  "tan",   "tanh",      "tgamma", "y0",     "y1",
    "yn"};

static Intrinsic::ID instructionFor(StringRef Name) {
  return StringSwitch<Intrinsic::ID>(Name)
      .Case("ceil", Intrinsic::ceil)
      .Case("copysign", Intrinsic::copysign)
      .Case("fabs", Intrinsic::fabs)
      .Case("floor", Intrinsic::floor)
      .Case("fma", Intrinsic::fma)
      .Case("fmax", Intrinsic::maxnum)
      .Case("fmin", Intrinsic::minnum)
      .Case("nearbyint", Intrinsic::nearbyint)
      .Case("rint", Intrinsic::rint)
      .Case("round", Intrinsic::round)
      .Case("sqrt", Intrinsic::sqrt)
      .Case("trunc", Intrinsic::trunc)
      .Default(Intrinsic::not_intrinsic);
}

/// libdevice's name for the `double` form of a function, or nothing.
static StringRef libdeviceName(StringRef Name) {
  if (Name == "lrint" || Name == "lround")
    return Name == "lrint" ? "llrint" : "llround";
  return is_contained(InLibdevice, Name) ? Name : "";
}

/// The name of the `double` form, if `Name` is a math function.
static StringRef doubleForm(StringRef Name) {
  auto IsKnown = [](StringRef Candidate) {
    return !libdeviceName(Candidate).empty() || instructionFor(Candidate);
  };
  if (IsKnown(Name) || (Name.consume_back("f") && IsKnown(Name)))
    return Name;
  return "";
}

bool isMathFunction(StringRef Name) {
  return !doubleForm(Name).empty() && !Name.starts_with("powi");
}

static FunctionCallee declare(Module &M, StringRef Name, bool Float,
                              FunctionType *Type) {
  return M.getOrInsertFunction(
      ("__nv_" + libdeviceName(Name) + (Float ? "f" : "")).str(), Type);
}

/// Results past the first, and both of sincos, come back through pointers.
static Value *callLibdevice(IRBuilder<> &Builder, StringRef Name, Type *Result,
                            SmallVector<Value *> Arguments) {
  Function &Caller = *Builder.GetInsertBlock()->getParent();
  auto *Pair = dyn_cast<StructType>(Result);
  SmallVector<AllocaInst *, 2> Outputs;
  Type *Returned = Result;
  if (Pair) {
    bool Both = Name == "sincos";
    Returned = Both ? Builder.getVoidTy() : Pair->getElementType(0);
    for (Type *Output : Pair->elements().drop_front(Both ? 0 : 1))
      Outputs.push_back(
          IRBuilder<>(&Caller.getEntryBlock().front()).CreateAlloca(Output));
    append_range(Arguments, Outputs);
  }

  auto Types = map_to_vector(Arguments, [](Value *V) { return V->getType(); });
  Value *Call = Builder.CreateCall(
      declare(*Caller.getParent(), Name, Types[0]->isFloatTy(),
              FunctionType::get(Returned, Types, false)),
      Arguments);
  if (!Pair)
    return Call;
  Value *Both = PoisonValue::get(Pair);
  unsigned Index = 0;
  if (!Returned->isVoidTy())
    Both = Builder.CreateInsertValue(Both, Call, Index++);
  for (AllocaInst *Output : Outputs)
    Both = Builder.CreateInsertValue(
        Both, Builder.CreateLoad(Output->getAllocatedType(), Output), Index++);
  return Both;
}

static Value *lowerOperation(IRBuilder<> &Builder, StringRef Name, Type *Result,
                             ArrayRef<Value *> Arguments) {
  auto *Vector = dyn_cast<FixedVectorType>(Result);
  if (!Vector)
    return callLibdevice(Builder, Name, Result, to_vector(Arguments));
  Value *All = PoisonValue::get(Vector);
  for (unsigned Lane : seq(Vector->getNumElements())) {
    SmallVector<Value *> OfLane(Arguments);
    for (Value *&V : OfLane)
      if (V->getType()->isVectorTy())
        V = Builder.CreateExtractElement(V, Lane);
    All = Builder.CreateInsertElement(
        All, callLibdevice(Builder, Name, Vector->getElementType(), OfLane),
        Lane);
  }
  return All;
}

/// The back end cannot call libgcc's conversions of `__int128` by itself.
static void lowerWideConversion(CastInst &Conversion) {
  Type *From = Conversion.getSrcTy(), *To = Conversion.getDestTy();
  bool Unsigned = isa<UIToFPInst, FPToUIInst>(Conversion);
  const char *Real = From->isFloatTy() || To->isFloatTy() ? "sf" : "df";
  std::string Name;
  if (From->isIntegerTy(128))
    Name = (Twine(Unsigned ? "__floatunti" : "__floatti") + Real).str();
  else if (To->isIntegerTy(128))
    Name = (Twine(Unsigned ? "__fixuns" : "__fix") + Real + "ti").str();
  else
    return;
  Conversion.replaceAllUsesWith(
      IRBuilder<>(&Conversion)
          .CreateCall(
              Conversion.getModule()->getOrInsertFunction(Name, To, From),
              Conversion.getOperand(0)));
  Conversion.eraseFromParent();
}

static void lowerInstruction(Instruction &I) {
  if (isa<SIToFPInst, UIToFPInst, FPToSIInst, FPToUIInst>(I))
    return lowerWideConversion(cast<CastInst>(I));
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call && I.getOpcode() != Instruction::FRem)
    return;
  StringRef Name = Call ? Intrinsic::getBaseName(Call->getIntrinsicID())
                              .drop_front(strlen("llvm."))
                        : "fmod";
  if (libdeviceName(Name).empty())
    return;
  IRBuilder<> Builder(&I);
  SmallVector<Value *> Arguments(Call ? Call->args() : I.operands());
  I.replaceAllUsesWith(lowerOperation(Builder, Name, I.getType(), Arguments));
  I.eraseFromParent();
}

/// The declaration may have any type, as those of configure probes do.
static Function *defineWithInstruction(Module &M, Intrinsic::ID Id,
                                       bool Float) {
  LLVMContext &Context = M.getContext();
  Function *Exact = Intrinsic::getOrInsertDeclaration(
      &M, Id, {Float ? Type::getFloatTy(Context) : Type::getDoubleTy(Context)});
  Function *F = Function::Create(Exact->getFunctionType(),
                                 GlobalValue::InternalLinkage, "math", M);
  F->addFnAttr(Attribute::AlwaysInline);
  IRBuilder<> Builder(BasicBlock::Create(Context, "", F));
  SmallVector<Value *> Arguments(make_pointer_range(F->args()));
  Builder.CreateRet(Builder.CreateCall(Exact, Arguments));
  return F;
}

static void lowerDeclaration(Function &F) {
  StringRef Name = doubleForm(F.getName());
  bool Float = Name != F.getName();
  Module &M = *F.getParent();
  if (Intrinsic::ID Id = instructionFor(Name))
    F.replaceAllUsesWith(defineWithInstruction(M, Id, Float));
  else
    F.replaceAllUsesWith(
        declare(M, Name, Float, F.getFunctionType()).getCallee());
  F.eraseFromParent();
}

void lowerGpuMath(Module &M) {
  for (Function &F : make_early_inc_range(M)) {
    for (Instruction &I : make_early_inc_range(instructions(F)))
      lowerInstruction(I);
    if (F.isDeclaration() && isMathFunction(F.getName()))
      lowerDeclaration(F);
  }
}

} // namespace mpi2gpu::link
