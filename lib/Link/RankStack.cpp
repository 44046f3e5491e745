// A GPU thread's stack is in local memory, which no other thread can reach, yet
// programs pass their local variables to MPI all the time. So each rank gets a
// second stack in global memory, for what escapes, what is big, and what has a
// size known only at run time:
//
//   int n;                       char *saved = stack.top;
//   MPI_Bcast(&n, ...);    =>    if (saved - stack.bottom < 16) overflow();
//   return;                      stack.top = saved - 16;
//                                MPI_Bcast(stack.top, ...);
//                                stack.top = saved;
//
// The rest stays in registers and local memory. The hardware does not notice
// when that overflows, so functions that may recur check their depth.

#include "Link/Escape.h"
#include "Link/Passes.h"
#include "Link/StackGraph.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace mpi2gpu::link {
namespace {

constexpr uint64_t StackAlignment = 16;
/// Local memory is reserved for every thread that a GPU could hold: 264 MiB for
/// each KiB on an H100.
constexpr uint64_t LargestLocal = 512;
constexpr uint64_t LargestRecursiveLocal = 64;

class FrameBuilder {
public:
  FrameBuilder(Function &F, bool Recursive)
      : F(F), Recursive(Recursive), Layout(F.getDataLayout()),
        Builder(F.getContext()) {}

  void chooseVariables(const EscapeAnalysis &Escapes);
  void build();

  uint64_t rankStackBytes() const { return FrameSize + slack(FrameAlignment); }
  uint64_t hardwareStackBytes() const;
  bool isDynamic() const { return !Dynamic.empty(); }

private:
  static uint64_t slack(Align Alignment) {
    return std::max(Alignment.value(), StackAlignment) - StackAlignment;
  }

  void copyByValue(Argument &Parameter);
  Value *field(size_t Offset);
  Value *loadTop();
  void storeTop(Value *Top);
  void overflowIf(Value *Condition);
  void checkRoom(size_t Bottom, size_t Floor, Value *From, Value *Needed);
  Value *push(Value *Bytes, Align Alignment);
  void checkDepth();
  void moveFixed();
  void moveDynamic(AllocaInst &Variable);
  void lowerSaveAndRestore();

  Function &F;
  bool Recursive;
  const DataLayout &Layout;
  IRBuilder<> Builder;
  SmallVector<std::pair<AllocaInst *, uint64_t>> Fixed;
  SmallVector<AllocaInst *> Dynamic;
  uint64_t FrameSize = 0;
  Align FrameAlignment;
  uint64_t LocalBytes = 0;
};

} // namespace

void FrameBuilder::copyByValue(Argument &Parameter) {
  Type *Passed = Parameter.getParamByValType();
  Align Alignment = Parameter.getParamAlign().valueOrOne();
  Builder.SetInsertPointPastAllocas(&F);
  AllocaInst *Copy = Builder.CreateAlloca(Passed);
  Copy->setAlignment(std::max(Alignment, Copy->getAlign()));
  Parameter.replaceAllUsesWith(Copy);
  Builder.CreateMemCpy(Copy, Alignment, &Parameter, Alignment,
                       Layout.getTypeAllocSize(Passed));
}

void FrameBuilder::chooseVariables(const EscapeAnalysis &Escapes) {
  for (Argument &Parameter : F.args()) {
    if (!Parameter.hasByValAttr())
      continue;
    LocalBytes += Layout.getTypeAllocSize(Parameter.getParamByValType());
    if (Escapes.escapes(Parameter))
      copyByValue(Parameter);
  }

  for (Instruction &I : instructions(F)) {
    auto *Variable = dyn_cast<AllocaInst>(&I);
    if (!Variable)
      continue;
    if (!Variable->isStaticAlloca()) {
      Dynamic.push_back(Variable);
      continue;
    }
    uint64_t Size = *Variable->getAllocationSize(Layout);
    if (Size <= (Recursive ? LargestRecursiveLocal : LargestLocal) &&
        !Escapes.escapes(*Variable)) {
      LocalBytes += alignTo(Size, 8);
      continue;
    }
    FrameSize = alignTo(FrameSize, Variable->getAlign());
    Fixed.emplace_back(Variable, FrameSize);
    FrameSize += std::max<uint64_t>(Size, 1);
    FrameAlignment = std::max(FrameAlignment, Variable->getAlign());
  }
  FrameSize = alignTo(FrameSize, StackAlignment);
}

/// ptxas adds saved and spilled registers, of which long functions have more.
uint64_t FrameBuilder::hardwareStackBytes() const {
  return LocalBytes + 64 + std::min(F.getInstructionCount() / 2, 2048U);
}

Value *FrameBuilder::field(size_t Offset) {
  return Builder.CreatePtrAdd(F.getParent()->getNamedGlobal(runtime::Stack),
                              Builder.getInt64(Offset));
}

Value *FrameBuilder::loadTop() {
  return Builder.CreateLoad(Builder.getPtrTy(),
                            field(offsetof(abi::StackState, Top)), "top");
}

void FrameBuilder::storeTop(Value *Top) {
  Builder.CreateStore(Top, field(offsetof(abi::StackState, Top)));
}

void FrameBuilder::overflowIf(Value *Condition) {
  Instruction *Next = &*Builder.GetInsertPoint();
  Builder.SetInsertPoint(SplitBlockAndInsertIfThen(
      Condition, Next, /*Unreachable=*/true,
      MDBuilder(F.getContext()).createUnlikelyBranchWeights()));
  Builder.CreateCall(F.getParent()->getFunction(runtime::StackOverflow));
  Builder.SetInsertPoint(Next);
}

/// Makes sure of `Needed` bytes below the address `From`, or without `Needed`,
/// of that address itself. `Bottom` and `Floor` are fields of the state.
void FrameBuilder::checkRoom(size_t Bottom, size_t Floor, Value *From,
                             Value *Needed) {
  auto IsBeyond = [&](size_t Limit) {
    Value *Lowest =
        Builder.CreateLoad(Builder.getInt64Ty(), field(Limit), "limit");
    return Needed
               ? Builder.CreateICmpULT(Builder.CreateSub(From, Lowest), Needed)
               : Builder.CreateICmpULT(From, Lowest);
  };
  Instruction *Next = &*Builder.GetInsertPoint();
  // Marked as unlikely, this would move out of line, where lanes stay apart.
  Builder.SetInsertPoint(
      SplitBlockAndInsertIfThen(IsBeyond(Bottom), Next, /*Unreachable=*/false));
  overflowIf(IsBeyond(Floor));
  Builder.CreateStore(Needed ? Builder.CreateSub(From, Needed) : From,
                      field(Bottom));
  Builder.SetInsertPoint(Next);
}

/// `Bytes` is a multiple of the stack's alignment.
Value *FrameBuilder::push(Value *Bytes, Align Alignment) {
  Type *Int64 = Builder.getInt64Ty();
  Value *Top = loadTop();
  Value *Needed = Bytes;
  if (slack(Alignment))
    Needed = Builder.CreateBinaryIntrinsic(Intrinsic::uadd_sat, Bytes,
                                           Builder.getInt64(slack(Alignment)));
  checkRoom(offsetof(abi::StackState, Bottom), offsetof(abi::StackState, Floor),
            Builder.CreatePtrToInt(Top, Int64), Needed);

  Value *Pushed = Builder.CreatePtrAdd(Top, Builder.CreateNeg(Bytes), "frame");
  if (slack(Alignment))
    Pushed = Builder.CreateIntrinsic(
        Intrinsic::ptrmask, {Pushed->getType(), Int64},
        {Pushed, Builder.getInt64(0 - Alignment.value())});
  storeTop(Pushed);
  return Pushed;
}

void FrameBuilder::checkDepth() {
  Type *Int64 = Builder.getInt64Ty();
  Value *Here = IRBuilder<>(&F.getEntryBlock().front())
                    .CreateAlloca(Builder.getInt8Ty(), nullptr, "here");
  checkRoom(offsetof(abi::StackState, HardwareBottom),
            offsetof(abi::StackState, HardwareFloor),
            Builder.CreatePtrToInt(Here, Int64), /*Needed=*/nullptr);
}

static void replaceVariable(AllocaInst &Variable, Value *Address) {
  for (User *U : make_early_inc_range(Variable.users()))
    if (auto *Marker = dyn_cast<LifetimeIntrinsic>(U))
      Marker->eraseFromParent();
  Variable.replaceAllUsesWith(Address);
  Variable.eraseFromParent();
}

void FrameBuilder::moveFixed() {
  Value *Frame = push(Builder.getInt64(FrameSize), FrameAlignment);
  SmallVector<Value *> Addresses;
  for (auto [Variable, Offset] : Fixed)
    Addresses.push_back(Builder.CreateInBoundsPtrAdd(
        Frame, Builder.getInt64(Offset), Variable->getName()));
  for (auto [Placed, Address] : zip(Fixed, Addresses))
    replaceVariable(*Placed.first, Address);
}

void FrameBuilder::moveDynamic(AllocaInst &Variable) {
  Builder.SetInsertPoint(&Variable);
  Value *Bytes = Builder.CreateMul(
      Builder.CreateZExt(Variable.getArraySize(), Builder.getInt64Ty()),
      Builder.getInt64(Layout.getTypeAllocSize(Variable.getAllocatedType())));
  Bytes = Builder.CreateAnd(
      Builder.CreateBinaryIntrinsic(Intrinsic::uadd_sat, Bytes,
                                    Builder.getInt64(StackAlignment - 1)),
      0 - StackAlignment);
  replaceVariable(Variable, push(Bytes, Variable.getAlign()));
}

void FrameBuilder::lowerSaveAndRestore() {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (!Call)
      continue;
    Builder.SetInsertPoint(Call);
    if (Call->getIntrinsicID() == Intrinsic::stacksave)
      Call->replaceAllUsesWith(loadTop());
    else if (Call->getIntrinsicID() == Intrinsic::stackrestore)
      storeTop(Call->getArgOperand(0));
    else
      continue;
    Call->eraseFromParent();
  }
}

void FrameBuilder::build() {
  // The checks split the entry block, and what stays local must stay in it.
  BasicBlock &Entry = F.getEntryBlock();
  for (Instruction &I : make_early_inc_range(Entry))
    if (auto *Variable = dyn_cast<AllocaInst>(&I))
      if (Variable->isStaticAlloca() && Variable != &Entry.front())
        Variable->moveBefore(Entry.begin());
  Builder.SetInsertPointPastAllocas(&F);
  Builder.SetCurrentDebugLocation({});

  if (Recursive)
    checkDepth();
  if (!Fixed.empty() || !Dynamic.empty()) {
    Value *Saved = loadTop();
    if (!Fixed.empty())
      moveFixed();
    for (AllocaInst *Variable : Dynamic)
      moveDynamic(*Variable);
    for (BasicBlock &Block : F) {
      if (auto *Return = dyn_cast<ReturnInst>(Block.getTerminator())) {
        Builder.SetInsertPoint(Return);
        storeTop(Saved);
      }
    }
  }
  lowerSaveAndRestore();
}

abi::StackNeeds buildRankStack(Module &M) {
  EscapeAnalysis Escapes(M);
  StackGraph Calls(M);
  StackGraph::FrameSizes RankFrames, HardwareFrames;
  bool Dynamic = false;
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    FrameBuilder Frame(F, Calls.isRecursive(F));
    // The kernel is what sets the stacks up.
    if (F.getCallingConv() == CallingConv::PTX_Kernel) {
      HardwareFrames[&F] = Frame.hardwareStackBytes();
      continue;
    }
    Frame.chooseVariables(Escapes);
    RankFrames[&F] = Frame.rankStackBytes();
    HardwareFrames[&F] = Frame.hardwareStackBytes();
    Dynamic |= Frame.isDynamic();
    Frame.build();
  }
  return {Calls.deepestChain(RankFrames), Calls.deepestChain(HardwareFrames),
          Calls.hasRecursion(), Dynamic};
}

} // namespace mpi2gpu::link
