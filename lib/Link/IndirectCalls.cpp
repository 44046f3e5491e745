// Callbacks are often cast: a function that returns an int is called as one
// that returns nothing, or one that ignores its last argument is declared
// without it. On a GPU that is undefined. So each type of indirect call goes
// through a dispatcher that knows the functions which could have been cast to
// that type:
//
//   void dispatch(void (*p)(void *), void *x) {
//     if (p == (void (*)(void *))f) f(x); else p(x);    // int f(void *)
//   }
//
// A function is a candidate if one list of parameters starts with the other.
// The simulator reports any other mismatch.

#include "Link/CallTargets.h"
#include "Link/Passes.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace mpi2gpu::link {

/// Every call pays a comparison for each candidate. Past this many, only those
/// are kept that no indirect call could reach by their own type.
static constexpr size_t MostCandidates = 16;

static Function *createDispatcher(FunctionType *Called,
                                  ArrayRef<Function *> Candidates, Module &M) {
  LLVMContext &Context = M.getContext();
  SmallVector<Type *> Parameters(Called->params());
  Parameters.push_back(PointerType::get(Context, 0));
  Function *Dispatcher = Function::Create(
      FunctionType::get(Called->getReturnType(), Parameters, false),
      GlobalValue::InternalLinkage, "__mpi2gpu_dispatch", M);
  SmallVector<Value *> Arguments(make_pointer_range(Dispatcher->args()));
  Value *Pointer = Arguments.pop_back_val();

  auto CallIn = [&](BasicBlock *Block, Value *Callee) {
    IRBuilder<> Builder(Block);
    Value *Result = Builder.CreateCall(Called, Callee, Arguments);
    Builder.CreateRet(Result->getType()->isVoidTy() ? nullptr : Result);
  };
  BasicBlock *Test = BasicBlock::Create(Context, "", Dispatcher);
  for (Function *Candidate : Candidates) {
    IRBuilder<> Builder(Test);
    BasicBlock *Match = BasicBlock::Create(Context, "", Dispatcher);
    Test = BasicBlock::Create(Context, "", Dispatcher);
    Builder.CreateCondBr(Builder.CreateICmpEQ(Pointer, Candidate), Match, Test);
    CallIn(Match, Candidate);
  }
  CallIn(Test, Pointer);
  return Dispatcher;
}

static void redirect(CallInst &Call, Function &Dispatcher) {
  SmallVector<Value *> Arguments(Call.args());
  Arguments.push_back(Call.getCalledOperand());
  Call.replaceAllUsesWith(
      IRBuilder<>(&Call).CreateCall(&Dispatcher, Arguments));
  Call.eraseFromParent();
}

/// A dispatcher could not pass on a structure or a variable list, and virtual
/// functions are not cast.
static bool isPlainIndirect(const CallInst &Call) {
  return Call.isIndirectCall() && !Call.getFunctionType()->isVarArg() &&
         !Call.hasByValArgument() && !looksVirtual(Call);
}

void reconcileIndirectCalls(Module &M) {
  MapVector<FunctionType *, SmallVector<CallInst *>> Calls;
  SmallVector<Function *> AddressTaken;
  CallTargets Targets(M, CallTargets::AsCompiled);
  copy_if(Targets.plain(), std::back_inserter(AddressTaken),
          [](Function *F) { return !F->hasFnAttribute(runtime::NeverCast); });
  for (Function &F : M) {
    // Errands are never cast, and a dispatcher may need a rank's globals.
    if (F.getName() == runtime::ServeErrands)
      continue;
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I); Call && isPlainIndirect(*Call))
        Calls[Call->getFunctionType()].push_back(Call);
  }

  for (auto &[Called, Sites] : Calls) {
    SmallVector<Function *> Candidates;
    for (Function *F : AddressTaken)
      if (couldBeCast(F->getFunctionType(), Called))
        Candidates.push_back(F);
    if (Candidates.size() > MostCandidates)
      erase_if(Candidates, [&](Function *F) {
        return Calls.contains(F->getFunctionType());
      });
    if (Candidates.empty())
      continue;
    Function *Dispatcher = createDispatcher(Called, Candidates, M);
    for (CallInst *Call : Sites)
      redirect(*Call, *Dispatcher);
  }
  reconcileCallSignatures(M);
}

} // namespace mpi2gpu::link
