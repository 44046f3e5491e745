// A global that is only ever loaded and stored at fixed offsets has no address
// that anyone could see. So its words need not be adjacent, and each that is
// used gets a cell:
//
//   static struct { long a, unused, b; } s = {0, 0, 7};
//   s.a = s.b;          =>      row(0) = row(1) ^ 7;
//
// Cells start as zero, so they hold a value XORed with its initial one.

#include "Link/Passes.h"

#include "abi/Cells.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace mpi2gpu::abi::cells;

namespace mpi2gpu::link {
namespace {

struct Access {
  /// A load or a store.
  Instruction *By;
  uint64_t Offset;
  /// What it would find at the start, as an integer.
  ConstantInt *Initial;
};

struct Candidate {
  GlobalVariable *Global;
  SmallVector<Access> Accesses;
  /// Its words that are used, counted in cells.
  SmallVector<uint64_t> Words;

  bool addUsesOf(Value &Address, uint64_t Offset);
  bool add(Instruction &LoadOrStore, uint64_t Offset);
  double accessesPerCell() const {
    return static_cast<double>(Accesses.size()) / Words.size();
  }
};

} // namespace

bool Candidate::add(Instruction &LoadOrStore, uint64_t Offset) {
  const DataLayout &Layout = Global->getDataLayout();
  Type *Accessed = getLoadStoreType(&LoadOrStore);
  uint64_t Size = Layout.getTypeStoreSize(Accessed);
  if (LoadOrStore.isAtomic() || Offset % CellBytes + Size > CellBytes ||
      Offset >= Layout.getTypeAllocSize(Global->getValueType()) ||
      !(Accessed->isIntOrPtrTy() || Accessed->isFloatingPointTy()))
    return false;
  auto *Initial = dyn_cast_or_null<ConstantInt>(ConstantFoldLoadFromConst(
      Global->getInitializer(),
      IntegerType::get(Global->getContext(),
                       Layout.getTypeSizeInBits(Accessed)),
      APInt(64, Offset), Layout));
  if (!Initial)
    return false;
  Accesses.push_back({&LoadOrStore, Offset, Initial});
  if (!is_contained(Words, Offset / CellBytes))
    Words.push_back(Offset / CellBytes);
  return Words.size() <= CellsPerSlot;
}

/// Returns false if any is not an access that a cell can serve.
bool Candidate::addUsesOf(Value &Address, uint64_t Offset) {
  return all_of(Address.uses(), [&](Use &U) {
    User *By = U.getUser();
    if (auto *Element = dyn_cast<GEPOperator>(By)) {
      APInt Added(64, 0);
      return Element->accumulateConstantOffset(Global->getDataLayout(),
                                               Added) &&
             addUsesOf(*Element, Offset + Added.getZExtValue());
    }
    bool IsAddress = isa<LoadInst>(By) ||
                     (isa<StoreInst>(By) &&
                      U.getOperandNo() == StoreInst::getPointerOperandIndex());
    return IsAddress && add(*cast<Instruction>(By), Offset);
  });
}

/// Those that are used the most come first.
static std::vector<Candidate> findCandidates(Module &M) {
  std::vector<Candidate> Found;
  for (GlobalVariable &Global : M.globals()) {
    if (Global.isConstant() || isShared(Global))
      continue;
    Global.removeDeadConstantUsers();
    Candidate Next{&Global, {}, {}};
    if (Next.addUsesOf(Global, 0) && !Next.Words.empty())
      Found.push_back(std::move(Next));
  }
  sort(Found, [](const Candidate &A, const Candidate &B) {
    return std::pair(B.accessesPerCell(), A.Global->getName()) <
           std::pair(A.accessesPerCell(), B.Global->getName());
  });
  return Found;
}

static Value *flip(IRBuilder<> &Builder, Value *Bits, ConstantInt *Mask) {
  if (Mask->isZero())
    return Bits;
  Value *Flipped = Builder.CreateXor(
      Builder.CreateBitOrPointerCast(Bits, Mask->getType()), Mask);
  return Builder.CreateBitOrPointerCast(Flipped, Bits->getType());
}

static void redirect(const Access &Old, Value *Cells, uint64_t Row) {
  IRBuilder<> Builder(Old.By);
  uint64_t Within = Old.Offset % CellBytes;
  Value *Address = Builder.CreateInBoundsPtrAdd(
      Cells, Builder.getInt64(Row * RowBytes + Within));
  Align Alignment = commonAlignment(Align(CellBytes), Within);
  if (auto *Store = dyn_cast<StoreInst>(Old.By))
    Builder.CreateAlignedStore(
        flip(Builder, Store->getValueOperand(), Old.Initial), Address,
        Alignment, Store->isVolatile());
  else
    Old.By->replaceAllUsesWith(
        flip(Builder,
             Builder.CreateAlignedLoad(Old.By->getType(), Address, Alignment,
                                       Old.By->isVolatile()),
             Old.Initial));
  Old.By->eraseFromParent();
}

void moveGlobalsToCells(Module &M) {
  Function *FindCells = M.getFunction(runtime::RankCells);
  DenseMap<Function *, Value *> Bases;
  uint64_t Rows = 0;
  for (const Candidate &Next : findCandidates(M)) {
    if (Rows + Next.Words.size() > CellsPerSlot)
      continue;
    for (const Access &Each : Next.Accesses) {
      Function *F = Each.By->getFunction();
      Value *&Base = Bases[F];
      if (!Base)
        Base =
            CallInst::Create(FindCells, "cells",
                             F->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
      const uint64_t *Word = find(Next.Words, Each.Offset / CellBytes);
      redirect(Each, Base, Rows + (Word - Next.Words.begin()));
    }
    Rows += Next.Words.size();
    // Only addresses that nothing uses any more are left.
    Next.Global->replaceAllUsesWith(PoisonValue::get(Next.Global->getType()));
    Next.Global->eraseFromParent();
  }
  FindCells->removeFnAttr(Attribute::NoInline);
  FindCells->addFnAttr(Attribute::AlwaysInline);
}

} // namespace mpi2gpu::link
