// The choice is made by the caller, so that a job that nobody observes pays for
// one branch, and MPI's functions stay as they are:
//
//   MPI_Barrier(comm);    =>    if (is_observed()) observed_MPI_Barrier(comm);
//                               else MPI_Barrier(comm);

#include "Link/ObservedCalls.h"

#include "Link/Passes.h"
#include "abi/Observation.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/CallPromotionUtils.h"

using namespace llvm;

namespace mpi2gpu::link {

static SmallVector<CallBase *> callsOf(Function &F) {
  SmallVector<CallBase *> Calls;
  for (Use &U : F.uses())
    if (auto *Call = dyn_cast<CallBase>(U.getUser());
        Call && Call->isCallee(&U))
      Calls.push_back(Call);
  return Calls;
}

static void offerStandIn(CallBase &Call, Value *StandIn) {
  IRBuilder<> Builder(&Call);
  CallInst *IsObserved =
      Builder.CreateCall(Call.getModule()->getOrInsertFunction(
          runtime::IsObserved, Builder.getInt1Ty()));
  IsObserved->addRetAttr(Attribute::ZExt);
  // This knows how to copy an `invoke`. Its condition is not the one we need.
  versionCallSite(Call, Call.getCalledOperand(),
                  MDBuilder(Call.getContext()).createUnlikelyBranchWeights())
      .setCalledOperand(StandIn);
  cast<BranchInst>(IsObserved->getParent()->getTerminator())
      ->setCondition(IsObserved);
}

std::vector<std::string> observeCalls(Module &M, const Module &Runtime) {
  std::vector<std::string> Names;
  for (Function &F : M) {
    StringRef Name = F.getName();
    Name.consume_front("P");
    const Function *Model =
        Runtime.getFunction((abi::ObservedPrefix + Name).str());
    if (!Model || !F.isDeclaration())
      continue;
    FunctionCallee StandIn =
        M.getOrInsertFunction(Model->getName(), Model->getFunctionType());
    for (CallBase *Call : callsOf(F))
      offerStandIn(*Call, StandIn.getCallee());

    IntegerType *Int32 = Type::getInt32Ty(M.getContext());
    new GlobalVariable(
        M, Int32, /*isConstant=*/true, GlobalValue::ExternalLinkage,
        ConstantInt::get(Int32, Names.size()), abi::CallNumberPrefix + Name);
    Names.push_back(Name.str());
  }
  return Names;
}

} // namespace mpi2gpu::link
