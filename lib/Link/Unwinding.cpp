// A GPU cannot unwind its stack, so an exception leaves each function by an
// ordinary return, and callers look whether one is under way:
//
//   try {                          ++tries; f(); --tries;
//     f();                         if (unwinding) {
//   } catch (Error &) {      =>      e = unwinding; unwinding = null;
//     g();                           if (catches(e, typeid(Error))) g();
//   }                                else { raise(e); return; }
//                                  }
//
//   raise(e):  if (tries == 0) uncaught(e); else unwinding = e;
//
// The variables are globals, and so each rank's own. With no `try` block
// active, `raise` does not return. So only code that a `try` block can reach
// has checks, and the rest loses its cleanups too.
//
// `longjmp` travels the same way, with its buffer in `unwinding`. It passes
// every landing pad by, until a function finds its own frame in the buffer.
//
// The CPU gets the same lowering, so that it tests the GPU's.

#include "Link/Passes.h"
#include "Link/UnwindPaths.h"
#include "abi/Unwind.h"

#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace mpi2gpu::link {
namespace {

/// What all functions of a program share.
struct Unwinder {
  explicit Unwinder(Module &M);
  void defineRaise();
  void defineJump();
  /// The selector that stands for a `type_info`.
  ConstantInt *selectorOf(Value *TypeInfo);

  Module &M;
  GlobalVariable *Unwinding, *IsJump, *Tries;
  DenseMap<Value *, unsigned> Selectors;
};

class FunctionLowering {
public:
  FunctionLowering(Function &F, Unwinder &State, const UnwindPaths &Paths)
      : F(F), State(State), Paths(Paths), Builder(F.getContext()) {}
  void run();

private:
  BasicBlock *addBlock(StringRef Name) {
    return BasicBlock::Create(F.getContext(), Name, &F);
  }
  BasicBlock *earlyReturn();
  void countTries(int Step);
  void lowerCall(CallBase &Call, UnwindPaths::Exits Exits);
  void raiseAndReturn(Value *Exception);
  void lowerLandingPad(LandingPadInst &Pad);
  void lowerSetjmps(ArrayRef<CallInst *> Calls);
  void repairDominance();

  Function &F;
  Unwinder &State;
  const UnwindPaths &Paths;
  IRBuilder<> Builder;
  BasicBlock *EarlyReturn = nullptr;
  /// Where jumps arrive, in a function that calls `setjmp`.
  BasicBlock *JumpArrival = nullptr;
  bool HasTry = false;
};

} // namespace

/// Takes back what was promised for ordinary returns. `Holder` is a function or
/// a call.
template <typename T> static void allowEarlyReturn(T &Holder) {
  for (Attribute::AttrKind Kind :
       {Attribute::NoReturn, Attribute::Memory, Attribute::Speculatable})
    Holder.removeFnAttr(Kind);
  Holder.removeRetAttrs(AttributeFuncs::getUBImplyingAttributes());
  for (unsigned Index : seq<unsigned>(Holder.arg_size()))
    for (Attribute::AttrKind Kind :
         {Attribute::Returned, Attribute::Initializes})
      Holder.removeParamAttr(Index, Kind);
}

Unwinder::Unwinder(Module &M) : M(M) {
  IRBuilder<> Make(M.getContext());
  auto Add = [&](Type *T, StringRef Name) {
    return new GlobalVariable(M, T, /*isConstant=*/false,
                              GlobalValue::InternalLinkage,
                              Constant::getNullValue(T), Name);
  };
  Unwinding = Add(Make.getPtrTy(), "__mpi2gpu_unwinding");
  IsJump = Add(Make.getInt1Ty(), "__mpi2gpu_is_jump");
  Tries = Add(Make.getInt32Ty(), "__mpi2gpu_tries");
}

void Unwinder::defineRaise() {
  Function *Raise = M.getFunction(runtime::Raise);
  if (!Raise)
    return;
  allowEarlyReturn(*Raise);
  IRBuilder<> Builder(BasicBlock::Create(M.getContext(), "", Raise));
  Value *IsUncaught =
      Builder.CreateIsNull(Builder.CreateLoad(Builder.getInt32Ty(), Tries));
  Instruction *Start = Builder.CreateStore(Raise->getArg(0), Unwinding);
  Builder.CreateRetVoid();
  Builder.SetInsertPoint(
      SplitBlockAndInsertIfThen(IsUncaught, Start, /*Unreachable=*/true));
  Builder.CreateCall(M.getFunction(runtime::Uncaught), Raise->getArg(0));
}

void Unwinder::defineJump() {
  Function *Jump = M.getFunction(runtime::Jump);
  if (!Jump)
    return;
  allowEarlyReturn(*Jump);
  IRBuilder<> Builder(BasicBlock::Create(M.getContext(), "", Jump));
  Builder.CreateStore(Jump->getArg(0), Unwinding);
  Builder.CreateStore(Builder.getTrue(), IsJump);
  Builder.CreateRetVoid();
}

ConstantInt *Unwinder::selectorOf(Value *TypeInfo) {
  unsigned Next = Selectors.size() + 1;
  return ConstantInt::get(
      Type::getInt32Ty(M.getContext()),
      Selectors.try_emplace(TypeInfo->stripPointerCasts(), Next).first->second);
}

BasicBlock *FunctionLowering::earlyReturn() {
  if (!EarlyReturn) {
    Type *Result = F.getReturnType();
    EarlyReturn = addBlock("unwind");
    IRBuilder<>(EarlyReturn)
        .CreateRet(Result->isVoidTy() ? nullptr : PoisonValue::get(Result));
  }
  return EarlyReturn;
}

void FunctionLowering::countTries(int Step) {
  Type *Int32 = Builder.getInt32Ty();
  Builder.CreateStore(Builder.CreateAdd(Builder.CreateLoad(Int32, State.Tries),
                                        ConstantInt::getSigned(Int32, Step)),
                      State.Tries);
}

void FunctionLowering::lowerCall(CallBase &Call, UnwindPaths::Exits Exits) {
  auto *Invoke = dyn_cast<InvokeInst>(&Call);
  if (!Exits.Throws && !Exits.Jumps) {
    if (Invoke)
      changeToCall(Invoke);
    return;
  }

  // The call comes to end its block, whatever kind it was.
  BasicBlock *Block = Call.getParent(), *Next, *OnThrow;
  auto *Plain = dyn_cast<CallInst>(&Call);
  if (Invoke) {
    Next = Invoke->getNormalDest();
    OnThrow = Invoke->getUnwindDest();
    Plain = createCallMatchingInvoke(Invoke);
    Plain->insertBefore(Invoke->getIterator());
    Plain->takeName(Invoke);
    Invoke->replaceAllUsesWith(Plain);
    if (!Exits.Throws)
      OnThrow->removePredecessor(Block, /*KeepOneInputPHIs=*/true);
  } else {
    Next = Block->splitBasicBlock(Call.getNextNode());
    OnThrow = earlyReturn();
  }
  Block->getTerminator()->eraseFromParent();
  allowEarlyReturn(*Plain);
  Plain->setTailCallKind(CallInst::TCK_None);

  Builder.SetInsertPoint(Plain);
  if (Exits.IsInTry)
    countTries(1);
  Builder.SetInsertPoint(Block);
  if (Exits.IsInTry)
    countTries(-1);
  HasTry |= Exits.IsInTry;

  BasicBlock *Unwind = OnThrow;
  if (Exits.Jumps)
    Unwind = JumpArrival ? JumpArrival : earlyReturn();
  if (Exits.Throws && Unwind != OnThrow) {
    IRBuilder<> Sort(addBlock("sort"));
    Sort.CreateCondBr(Sort.CreateLoad(Sort.getInt1Ty(), State.IsJump), Unwind,
                      OnThrow);
    Unwind = Sort.GetInsertBlock();
    OnThrow->replacePhiUsesWith(Block, Unwind);
  }
  Builder.CreateCondBr(Builder.CreateIsNotNull(Builder.CreateLoad(
                           Builder.getPtrTy(), State.Unwinding)),
                       Unwind, Next,
                       MDBuilder(F.getContext()).createUnlikelyBranchWeights());
}

void FunctionLowering::raiseAndReturn(Value *Exception) {
  // If the `try` block was not this function's, it is still active.
  if (HasTry)
    Builder.CreateCall(State.M.getFunction(runtime::Raise), Exception);
  else
    Builder.CreateStore(Exception, State.Unwinding);
  Builder.CreateBr(earlyReturn());
}

void FunctionLowering::lowerLandingPad(LandingPadInst &Pad) {
  BasicBlock *Head = Pad.getParent();
  BasicBlock *Body = Head->splitBasicBlock(&Pad);
  Head->getTerminator()->eraseFromParent();
  Builder.SetInsertPoint(&Pad);
  PHINode *Selector = Builder.CreatePHI(Builder.getInt32Ty(), 2, "selector");

  Builder.SetInsertPoint(Head);
  Value *Exception =
      Builder.CreateLoad(Builder.getPtrTy(), State.Unwinding, "exception");
  Builder.CreateStore(Constant::getNullValue(Builder.getPtrTy()),
                      State.Unwinding);
  auto Catches = [&](Value *TypeInfo) {
    return Builder.CreateCall(State.M.getFunction(runtime::Catches),
                              {Exception, TypeInfo});
  };
  auto EnterIf = [&](Value *Condition, Value *Selected) {
    BasicBlock *Otherwise = addBlock("");
    Selector->addIncoming(Selected, Builder.GetInsertBlock());
    Builder.CreateCondBr(Condition, Body, Otherwise);
    Builder.SetInsertPoint(Otherwise);
  };
  for (unsigned Index : seq(Pad.getNumClauses())) {
    Constant *Clause = Pad.getClause(Index);
    if (Pad.isCatch(Index)) {
      EnterIf(Clause->isNullValue() ? cast<Value>(Builder.getTrue())
                                    : Catches(Clause),
              State.selectorOf(Clause));
      continue;
    }
    Value *IsListed = Builder.getFalse();
    for (Value *TypeInfo : Clause->operand_values())
      IsListed = Builder.CreateOr(Catches(TypeInfo), IsListed);
    EnterIf(Builder.CreateNot(IsListed), Builder.getInt32(~0U));
  }
  if (Pad.isCleanup())
    EnterIf(Builder.getTrue(), Builder.getInt32(0));
  raiseAndReturn(Exception);

  Builder.SetInsertPoint(&Pad);
  Value *Landed =
      Builder.CreateInsertValue(PoisonValue::get(Pad.getType()), Exception, 0);
  Pad.replaceAllUsesWith(Builder.CreateInsertValue(Landed, Selector, 1));
  Pad.eraseFromParent();
}

void FunctionLowering::lowerSetjmps(ArrayRef<CallInst *> Calls) {
  using abi::JumpBuffer;
  auto Field = [&](Value *Buffer, size_t Offset) {
    return Builder.CreatePtrAdd(Buffer, Builder.getInt64(Offset));
  };
  Type *Int32 = Builder.getInt32Ty(), *Pointer = Builder.getPtrTy();
  Builder.SetInsertPoint(&F.getEntryBlock().front());
  Value *Frame = Builder.CreateAlloca(Int32, nullptr, "frame");
  bool HasDynamicStack = any_of(instructions(F), [](Instruction &I) {
    return isa<AllocaInst>(I) && !cast<AllocaInst>(I).isStaticAlloca();
  });

  Builder.SetInsertPoint(JumpArrival);
  Value *Buffer = Builder.CreateLoad(Pointer, State.Unwinding, "buffer");
  BasicBlock *Arrived = addBlock("arrived");
  Builder.CreateCondBr(
      Builder.CreateICmpEQ(
          Builder.CreateLoad(Pointer,
                             Field(Buffer, offsetof(JumpBuffer, Frame))),
          Frame),
      Arrived, earlyReturn());
  Builder.SetInsertPoint(Arrived);
  Builder.CreateStore(Constant::getNullValue(Pointer), State.Unwinding);
  Builder.CreateStore(Builder.getFalse(), State.IsJump);
  Value *Given =
      Builder.CreateLoad(Int32, Field(Buffer, offsetof(JumpBuffer, Value)));
  BasicBlock *Nowhere = addBlock("");
  IRBuilder<>(Nowhere).CreateUnreachable();
  SwitchInst *Sites = Builder.CreateSwitch(
      Builder.CreateLoad(Int32, Field(Buffer, offsetof(JumpBuffer, Site))),
      Nowhere);

  for (CallInst *Call : Calls) {
    ConstantInt *Site = Builder.getInt32(Sites->getNumCases());
    Value *Set = Call->getArgOperand(0);
    Builder.SetInsertPoint(Call);
    Builder.CreateStore(Frame, Field(Set, offsetof(JumpBuffer, Frame)));
    Builder.CreateStore(Site, Field(Set, offsetof(JumpBuffer, Site)));
    Value *Top = HasDynamicStack ? Builder.CreateStackSave() : nullptr;
    BasicBlock *Before = Call->getParent();
    Sites->addCase(Site, Before->splitBasicBlock(Call));

    Builder.SetInsertPoint(Call);
    PHINode *Result = Builder.CreatePHI(Int32, 2);
    Result->addIncoming(Builder.getInt32(0), Before);
    Result->addIncoming(Given, Arrived);
    if (Top)
      Builder.CreateStackRestore(Top);
    Call->replaceAllUsesWith(Result);
    Call->eraseFromParent();
  }
}

/// Jumps are edges that the function did not have.
void FunctionLowering::repairDominance() {
  DominatorTree Tree(F);
  SmallVector<Instruction *> Bypassed;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (isa<LifetimeIntrinsic>(I))
      I.eraseFromParent();
    else if (any_of(I.uses(), [&](Use &U) { return !Tree.dominates(&I, U); }))
      Bypassed.push_back(&I);
  }
  for (Instruction *I : Bypassed)
    DemoteRegToStack(*I);
}

void FunctionLowering::run() {
  // Lowering replaces calls, so all are looked up first.
  SmallVector<std::pair<CallBase *, UnwindPaths::Exits>> Calls;
  for (Instruction &I : instructions(F)) {
    if (auto *Call = dyn_cast<CallBase>(&I)) {
      Calls.emplace_back(Call, Paths.of(*Call));
      if (!JumpArrival && isSetjmp(*Call))
        JumpArrival = addBlock("jump");
    }
  }
  for (auto [Call, Exits] : Calls)
    lowerCall(*Call, Exits);

  SmallVector<Instruction *> All(make_pointer_range(instructions(F)));
  SmallVector<CallInst *> Setjmps;
  for (Instruction *I : All) {
    auto *Call = dyn_cast<CallInst>(I);
    if (auto *Pad = dyn_cast<LandingPadInst>(I)) {
      lowerLandingPad(*Pad);
    } else if (isa<ResumeInst>(I)) {
      Builder.SetInsertPoint(I);
      raiseAndReturn(Builder.CreateExtractValue(I->getOperand(0), 0));
      I->eraseFromParent();
    } else if (Call && Call->getIntrinsicID() == Intrinsic::eh_typeid_for) {
      Call->replaceAllUsesWith(State.selectorOf(Call->getArgOperand(0)));
      Call->eraseFromParent();
    } else if (Call && isSetjmp(*Call)) {
      Setjmps.push_back(Call);
    }
  }
  if (JumpArrival)
    lowerSetjmps(Setjmps);
  if (F.hasPersonalityFn() || EarlyReturn)
    removeUnreachableBlocks(F);
  if (JumpArrival)
    repairDominance();
  F.setPersonalityFn(nullptr);
}

void lowerUnwinding(Module &M) {
  UnwindPaths Paths(M);
  Unwinder State(M);
  // First, or what follows a call of such a function counts as unreachable.
  for (Function &F : M) {
    if (Paths.mayReturnEarly(F))
      allowEarlyReturn(F);
    if (!F.isIntrinsic())
      F.setDoesNotThrow();
  }
  for (Function &F : M)
    if (!F.isDeclaration())
      FunctionLowering(F, State, Paths).run();
  State.defineRaise();
  State.defineJump();
}

} // namespace mpi2gpu::link
