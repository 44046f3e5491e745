#include "Link/CallTargets.h"

#include "Link/Passes.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace mpi2gpu::link {

bool couldBeCast(FunctionType *From, FunctionType *To) {
  return From != To && all_of(zip(From->params(), To->params()), [](auto Pair) {
           auto [A, B] = Pair;
           return A == B || (A->isIntOrPtrTy() && B->isIntOrPtrTy());
         });
}

/// The table that the callee is loaded from, if it is at a constant `Offset`.
static const Value *tableOf(const CallBase &Call, APInt &Offset) {
  const auto *Callee = dyn_cast<LoadInst>(Call.getCalledOperand());
  if (!Callee)
    return nullptr;
  const Value *Table =
      Callee->getPointerOperand()->stripAndAccumulateConstantOffsets(
          Call.getDataLayout(), Offset, /*AllowNonInbounds=*/true);
  // Anything else may already point into the middle of a table.
  return isa<LoadInst>(Table) ? Table : nullptr;
}

/// What points to the callee's table. Null if there is no table.
static const Value *objectOf(const CallBase &Call) {
  APInt Offset(64, 0);
  const auto *Table = cast_if_present<LoadInst>(tableOf(Call, Offset));
  return Table ? Table->getPointerOperand() : nullptr;
}

bool looksVirtual(const CallBase &Call) {
  return Call.hasFnAttr(runtime::NeverCast) ||
         (Call.getFunction()->hasFnAttribute(CxxFunction) &&
          is_contained(Call.args(), objectOf(Call)));
}

void markVirtualCalls(Function &OfRuntime) {
  for (Instruction &I : instructions(OfRuntime))
    if (auto *Call = dyn_cast<CallBase>(&I))
      if (!Call->arg_empty() && Call->getArgOperand(0) == objectOf(*Call))
        Call->addFnAttr(Attribute::get(I.getContext(), runtime::NeverCast));
}

static bool isVtable(const Value &V) {
  return isa<GlobalVariable>(V) &&
         (V.getName().starts_with("_ZTV") || V.getName().starts_with("_ZTC"));
}

static bool isOnlyInVtables(const Use &U) {
  const User *By = U.getUser();
  if (const auto *Call = dyn_cast<CallBase>(By))
    return Call->isCallee(&U);
  if (isa<ConstantAggregate>(By))
    return all_of(By->uses(), isOnlyInVtables);
  return isVtable(*By);
}

CallTargets::CallTargets(Module &M, Stage At) : At(At) {
  for (Function &F : M)
    if (!F.isDeclaration() && F.hasAddressTaken() &&
        !all_of(F.uses(), isOnlyInVtables))
      Plain.push_back(&F);

  // A vtable is a structure of arrays, in each of which the object points just
  // past the type_info. Without RTTI that is null, as an offset may be too, and
  // only a function right after the shortest head is known to be the first.
  constexpr size_t ShortestHead = 2;
  for (GlobalVariable &Vtable : M.globals()) {
    if (!isVtable(Vtable) || !Vtable.hasInitializer())
      continue;
    for (Value *Part : Vtable.getInitializer()->operand_values()) {
      Slot Next;
      for (auto [Index, Element] :
           enumerate(cast<Constant>(Part)->operand_values())) {
        if (auto *F = dyn_cast<Function>(Element)) {
          if (Index == ShortestHead)
            Next = 0;
          Virtual[F->getFunctionType()].push_back({F, Next});
        }
        if (Next)
          *Next += sizeof(uint64_t);
        else if (Element->getName().starts_with("_ZTI"))
          Next = 0;
      }
    }
  }
}

const CallTargets::Group &CallTargets::of(const CallBase &Indirect) {
  FunctionType *Called = Indirect.getFunctionType();
  APInt Offset(64, 0);
  Slot Through;
  if (tableOf(Indirect, Offset))
    Through = Offset.getSExtValue();
  auto IsCxx = [&](const Function *F) {
    return At == AsCompiled && F->hasFnAttribute(CxxFunction);
  };
  bool FromCxx = IsCxx(Indirect.getFunction());
  bool MayBeCast = At == AsCompiled && !looksVirtual(Indirect);

  auto [Place, IsNew] =
      Groups.try_emplace({Called, Through, FromCxx, MayBeCast});
  Group &Found = Place->second;
  if (!IsNew)
    return Found;
  for (Function *F : Plain)
    if (F->getFunctionType() == Called ||
        (MayBeCast && !F->hasFnAttribute(runtime::NeverCast) &&
         couldBeCast(F->getFunctionType(), Called)))
      Found.push_back(F);
  SmallPtrSet<Function *, 16> Seen;
  for (auto [F, In] : Virtual[Called])
    if ((!Through || !In || In == Through) && IsCxx(F) == FromCxx &&
        Seen.insert(F).second)
      Found.push_back(F);
  return Found;
}

} // namespace mpi2gpu::link
