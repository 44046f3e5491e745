// A call of MPI, GASPI, OpenSHMEM or ACP costs one store more:
//
//   MPI_Barrier(World);    =>    __mpi2gpu_call_site = "heat.c:24";
//                                MPI_Barrier(World);
//
// Unlike debug information, that stays right when the optimiser merges or moves
// calls, and a GPU's thread can read it.

#include "Link/CallSites.h"

#include "Link/SymbolNames.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace mpi2gpu::link {

/// An attribute of the functions whose calls have been noted. Those in objects
/// of the first release lack it.
static constexpr StringLiteral NotesSites = "mpi2gpu-call-sites";

static bool isLibraryCall(const Function &Callee) {
  StringRef Name = Callee.getName();
  // The clocks leave the name of the last call alone, and so its line too.
  if (Callee.hasLocalLinkage() || Name.contains_insensitive("mpi_wti"))
    return false;
  if (!Name.consume_front("P"))
    Name.consume_front("p");
  bool IsFortran = Name.starts_with("mpi_") && Name.ends_with("_");
  return IsFortran || Name.starts_with("MPI_") || Name.starts_with("gaspi_") ||
         isPgasName(Callee.getName());
}

static bool callsLibrary(const CallBase &Call) {
  const auto *Callee = dyn_cast<Function>(Call.getCalledOperand());
  return Callee && isLibraryCall(*Callee);
}

/// Each object defines the variable, so that it needs nothing new of a runtime.
static void setSiteBefore(CallBase &Call, Constant *Site) {
  Module &M = *Call.getModule();
  GlobalVariable *Variable = M.getNamedGlobal(SiteVariable);
  if (!Variable) {
    Variable = new GlobalVariable(
        M, Site->getType(), /*isConstant=*/false, GlobalValue::WeakAnyLinkage,
        Constant::getNullValue(Site->getType()), SiteVariable);
    Variable->setAlignment(Align(sizeof(uint64_t)));
  }
  IRBuilder<>(&Call).CreateStore(Site, Variable);
}

static Constant *unknownSite(Module &M) {
  return ConstantPointerNull::get(PointerType::get(M.getContext(), 0));
}

void noteCallSites(Module &M) {
  StringMap<Constant *> Texts;
  auto SiteOf = [&](CallBase &Call) {
    const DILocation *Place = Call.getDebugLoc();
    if (!Place || Place->getLine() == 0)
      return unknownSite(M);
    std::string Text = (sys::path::filename(Place->getFilename()) + ":" +
                        Twine(Place->getLine()))
                           .str();
    Constant *&Known = Texts[Text];
    if (!Known)
      Known = IRBuilder<>(&Call).CreateGlobalString(Text, "site");
    return Known;
  };
  for (Function &F : M) {
    if (!F.isDeclaration())
      F.addFnAttr(NotesSites);
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I); Call && callsLibrary(*Call))
        setSiteBefore(*Call, SiteOf(*Call));
  }
}

void clearUnknownCallSites(Module &M) {
  SmallPtrSet<FunctionType *, 4> PointedTo;
  for (Function &F : M)
    if (isLibraryCall(F) && F.hasAddressTaken())
      PointedTo.insert(F.getFunctionType());
  for (Function &F : M) {
    bool IsNoted = F.hasFnAttribute(NotesSites);
    if (IsNoted && PointedTo.empty())
      continue;
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        if (Call->isIndirectCall() ? PointedTo.contains(Call->getFunctionType())
                                   : !IsNoted && callsLibrary(*Call))
          setSiteBefore(*Call, unknownSite(M));
  }
}

} // namespace mpi2gpu::link
