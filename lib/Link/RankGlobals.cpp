// Ranks share an address space, but each must see globals of its own. They are
// laid out in one block, of which every rank has a copy:
//
//   int n = 1, *p = &n;          block:        n at 0, p at 8
//   int f() { return *p; }       image:        {1, null}
//                                relocation:   at 8, the address of 0
//                                f:            return **(int **)(block() + 8)
//
// A constant that holds the address of such a global differs between ranks too,
// and so on transitively. The pass runs after optimisation, which has by then
// profited from knowing the globals apart.

#include "Link/DebugInfo.h"
#include "Link/Passes.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/ReplaceConstant.h"

#include <map>

using namespace llvm;

namespace mpi2gpu::link {
namespace {

using GlobalSet = SetVector<GlobalVariable *>;

/// The block of a rank's globals.
class Block {
public:
  Block(Module &M, const GlobalSet &Globals);

  Error writeImage();
  void redirectUses();
  abi::GlobalsLayout layout() const { return {Size, Alignment.value()}; }

private:
  bool refersToBlock(Constant *C) const;
  std::optional<int64_t> offsetOf(Constant *Address) const;
  Constant *extractRelocations(Constant *C, uint64_t Place);
  Constant *addConstant(Constant *Value, const Twine &Name);

  Module &M;
  const DataLayout &Layout;
  MapVector<GlobalVariable *, uint64_t> Offsets;
  uint64_t Size = 0;
  Align Alignment{16};
  /// Place and target in turn.
  SmallVector<uint64_t> Relocations;
};

} // namespace

/// The globals in whose initialisers `Used` stands.
static GlobalSet holdersOf(GlobalVariable &Used) {
  GlobalSet Holders;
  SetVector<User *> Users(Used.user_begin(), Used.user_end());
  for (size_t Index = 0; Index < Users.size(); ++Index) {
    User *U = Users[Index];
    if (auto *Holder = dyn_cast<GlobalVariable>(U))
      Holders.insert(Holder);
    else if (isa<Constant>(U) && !isa<GlobalValue>(U))
      Users.insert_range(U->users());
  }
  return Holders;
}

/// The constants that are in, or lead to, a cycle of addresses. PTX cannot
/// express those, but relocations can.
static GlobalSet findCycles(Module &M) {
  DenseMap<GlobalVariable *, unsigned> Held;
  for (GlobalVariable &Global : M.globals())
    for (GlobalVariable *Holder : holdersOf(Global))
      ++Held[Holder];
  SmallVector<GlobalVariable *> Acyclic;
  for (GlobalVariable &Global : M.globals())
    if (!Held.lookup(&Global))
      Acyclic.push_back(&Global);
  while (!Acyclic.empty())
    for (GlobalVariable *Holder : holdersOf(*Acyclic.pop_back_val()))
      if (--Held[Holder] == 0)
        Acyclic.push_back(Holder);

  GlobalSet Cyclic;
  for (GlobalVariable &Global : M.globals())
    if (Held.lookup(&Global))
      Cyclic.insert(&Global);
  return Cyclic;
}

bool isShared(const GlobalVariable &Global) {
  return Global.isDeclaration() || Global.getAddressSpace() != 0 ||
         Global.getSection() == runtime::SharedSection;
}

static Expected<GlobalSet> findPrivateGlobals(Module &M) {
  GlobalSet Private;
  if (M.getTargetTriple().isNVPTX())
    Private = findCycles(M);
  for (GlobalVariable &Global : M.globals())
    if (!Global.isConstant() && !isShared(Global))
      Private.insert(&Global);
  for (size_t Index = 0; Index < Private.size(); ++Index) {
    if (isShared(*Private[Index]))
      return createStringError("the shared global '" +
                               Private[Index]->getName() +
                               "' holds an address that differs between ranks");
    Private.insert_range(holdersOf(*Private[Index]));
  }
  return Private;
}

static bool startsAsZero(const GlobalVariable *Global) {
  return Global->getInitializer()->isNullValue() ||
         isa<UndefValue>(Global->getInitializer());
}

static uint64_t sizeOf(const GlobalVariable *Global) {
  return Global->getDataLayout().getTypeAllocSize(Global->getValueType());
}

Block::Block(Module &M, const GlobalSet &Globals)
    : M(M), Layout(M.getDataLayout()) {
  // What needs an image comes first. Small globals stay together, so that a
  // rank that never touches the big ones touches few pages.
  std::multimap<std::pair<bool, uint64_t>, GlobalVariable *> Order;
  for (GlobalVariable *Global : Globals)
    Order.insert({{startsAsZero(Global), sizeOf(Global)}, Global});
  for (GlobalVariable *Global : make_second_range(Order)) {
    Align Needed = std::max(Global->getAlign().valueOrOne(),
                            Layout.getPreferredAlign(Global));
    Alignment = std::max(Alignment, Needed);
    Offsets[Global] = Size = alignTo(Size, Needed);
    Size += std::max<uint64_t>(sizeOf(Global), 1);
  }
}

bool Block::refersToBlock(Constant *C) const {
  if (isa<GlobalValue, BlockAddress>(C))
    return Offsets.contains(dyn_cast<GlobalVariable>(C));
  return any_of(C->operands(),
                [&](Value *V) { return refersToBlock(cast<Constant>(V)); });
}

std::optional<int64_t> Block::offsetOf(Constant *Address) const {
  if (Layout.getTypeAllocSize(Address->getType()) != sizeof(uint64_t))
    return std::nullopt;
  if (auto *Global = dyn_cast<GlobalVariable>(Address))
    return Offsets.lookup(Global);
  auto *Expression = dyn_cast<ConstantExpr>(Address);
  if (!Expression || !refersToBlock(Expression->getOperand(0)))
    return std::nullopt;

  APInt Added(64, 0);
  if (auto *Element = dyn_cast<GEPOperator>(Expression)) {
    if (!Element->accumulateConstantOffset(Layout, Added))
      return std::nullopt;
  } else if (!Expression->isCast()) {
    auto *Term = dyn_cast<ConstantInt>(Expression->getOperand(1));
    unsigned Opcode = Expression->getOpcode();
    if (!Term || (Opcode != Instruction::Add && Opcode != Instruction::Sub))
      return std::nullopt;
    Added = Opcode == Instruction::Add ? Term->getValue() : -Term->getValue();
  }
  std::optional<int64_t> Base = offsetOf(Expression->getOperand(0));
  return Base ? std::optional(*Base + Added.getSExtValue()) : std::nullopt;
}

/// Returns `C` with zero for every address in the block, or null if one is used
/// in a way that no relocation can express.
Constant *Block::extractRelocations(Constant *C, uint64_t Place) {
  if (!refersToBlock(C))
    return C;
  if (!isa<ConstantAggregate>(C)) {
    std::optional<int64_t> Target = offsetOf(C);
    if (!Target)
      return nullptr;
    Relocations.append({Place, static_cast<uint64_t>(*Target)});
    return Constant::getNullValue(C->getType());
  }

  auto *Struct = dyn_cast<StructType>(C->getType());
  SmallVector<Constant *> Elements;
  for (auto [Index, Operand] : enumerate(C->operand_values())) {
    uint64_t Offset =
        Struct ? Layout.getStructLayout(Struct)->getElementOffset(Index)
               : Index * Layout.getTypeAllocSize(Operand->getType());
    Elements.push_back(
        extractRelocations(cast<Constant>(Operand), Place + Offset));
    if (!Elements.back())
      return nullptr;
  }
  if (Struct)
    return ConstantStruct::get(Struct, Elements);
  if (auto *Array = dyn_cast<ArrayType>(C->getType()))
    return ConstantArray::get(Array, Elements);
  return ConstantVector::get(Elements);
}

Constant *Block::addConstant(Constant *Value, const Twine &Name) {
  if (Layout.getTypeAllocSize(Value->getType()) == 0)
    return ConstantPointerNull::get(PointerType::get(M.getContext(), 0));
  auto *Holder = new GlobalVariable(M, Value->getType(), /*isConstant=*/true,
                                    GlobalValue::InternalLinkage, Value, Name);
  Holder->setAlignment(Align(16));
  return Holder;
}

Error Block::writeImage() {
  LLVMContext &Context = M.getContext();
  IRBuilder<> Make(Context);
  SmallVector<Constant *> Pieces;
  uint64_t End = 0;
  for (auto [Global, Offset] : Offsets) {
    if (startsAsZero(Global))
      break;
    Constant *Piece = extractRelocations(Global->getInitializer(), Offset);
    if (!Piece)
      return createStringError(
          "the initialiser of '" + Global->getName() +
          "' computes with an address; assign it in a function instead");
    if (Offset > End)
      Pieces.push_back(Constant::getNullValue(
          ArrayType::get(Make.getInt8Ty(), Offset - End)));
    Pieces.push_back(Piece);
    End = Offset + sizeOf(Global);
  }

  // An abi::GlobalsImage.
  Constant *Fields = ConstantStruct::getAnon(
      {addConstant(ConstantStruct::getAnon(Context, Pieces, /*Packed=*/true),
                   "__mpi2gpu_initial_values"),
       Make.getInt64(End),
       addConstant(ConstantDataArray::get(Context, Relocations),
                   "__mpi2gpu_relocations"),
       Make.getInt64(Relocations.size() / 2)});
  GlobalVariable *Declared = M.getNamedGlobal(runtime::GlobalsImage);
  Declared->replaceInitializer(Fields);
  Declared->setLinkage(GlobalValue::InternalLinkage);
  return Error::success();
}

void Block::redirectUses() {
  SmallVector<Constant *> Globals(make_first_range(Offsets));
  for (auto [Global, Offset] : Offsets)
    Global->setInitializer(nullptr);
  convertUsersOfConstantsToInstructions(Globals);

  Function *FindBlock = M.getFunction(runtime::RankGlobals);
  DenseMap<Function *, Instruction *> Bases;
  for (auto [Global, Offset] : Offsets) {
    Global->removeDeadConstantUsers();
    // A phi needs one value for all its edges from one block.
    DenseMap<Function *, Value *> AtEntry;
    for (Use &U : make_early_inc_range(Global->uses())) {
      auto *By = cast<Instruction>(U.getUser());
      Function *F = By->getFunction();
      Instruction *&Base = Bases[F];
      if (!Base)
        Base =
            CallInst::Create(FindBlock, "globals",
                             F->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
      auto AddressBefore = [&](Instruction *Next) {
        IRBuilder<> Builder(Next);
        return Builder.CreateInBoundsPtrAdd(Base, Builder.getInt64(Offset),
                                            Global->getName());
      };
      if (isa<PHINode>(By) && !AtEntry.contains(F))
        AtEntry[F] = AddressBefore(Base->getNextNode());
      U.set(isa<PHINode>(By) ? AtEntry[F] : AddressBefore(By));
    }
    moveDebugInfoToBlock(*Global, Offset);
    Global->eraseFromParent();
  }
  FindBlock->removeFnAttr(Attribute::NoInline);
  FindBlock->addFnAttr(Attribute::AlwaysInline);
}

Expected<abi::GlobalsLayout> privatizeGlobals(Module &M) {
  Expected<GlobalSet> Private = findPrivateGlobals(M);
  if (!Private)
    return Private.takeError();
  Block Globals(M, *Private);
  if (Error Failure = Globals.writeImage())
    return Failure;
  Globals.redirectUses();
  return Globals.layout();
}

} // namespace mpi2gpu::link
