#include "Link/FortranFeatures.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace mpi2gpu::link {

static bool holdsOddReal(const Type *T) {
  if (T->isFloatingPointTy())
    return !T->isFloatTy() && !T->isDoubleTy();
  return any_of(T->subtypes(), holdsOddReal);
}

static Error checkFeatures(const Function &F) {
  auto Refuse = [&](StringRef Problem) {
    return createStringError(F.getParent()->getModuleIdentifier() + ": " +
                             Problem);
  };
  if (F.getIntrinsicID() == Intrinsic::init_trampoline)
    return Refuse("an internal procedure that uses its host's variables cannot "
                  "be an argument or a pointer's target in a rank; move it and "
                  "those variables into a module");
  if (holdsOddReal(F.getFunctionType()) ||
      any_of(instructions(F),
             [](const Instruction &I) { return holdsOddReal(I.getType()); }))
    return Refuse("ranks have REAL and COMPLEX of kinds 4 and 8 only; use "
                  "those, and give -fdefault-double-8 with -fdefault-real-8");
  return Error::success();
}

/// Flang lists such procedures of a type T in a table that it names ".s.T".
static Error checkSpecialBindings(const Module &M) {
  for (const GlobalVariable &Table : M.globals())
    if (StringRef Type = Table.getName().split("EXsX").second; !Type.empty())
      return createStringError(
          M.getModuleIdentifier() + ": the type '" + Type +
          "' has a FINAL procedure, or binds assignment or I/O, which ranks "
          "lack; call the procedure by its name");
  return Error::success();
}

/// Flang fills the table of a namelist in one of two ways: as a constant, or
/// field by field on the stack. Returns the addresses that `Table` is given.
static SmallVector<Value *> addressesIn(Value *Table) {
  SmallVector<Value *> Parts, Addresses;
  if (auto *Global = dyn_cast<GlobalVariable>(Table)) {
    if (Global->hasInitializer())
      Parts.push_back(Global->getInitializer());
  } else if (isa<AllocaInst>(Table)) {
    for (User *U : Table->users())
      if (auto *Store = dyn_cast<StoreInst>(U);
          Store && Store->getPointerOperand() == Table)
        Parts.push_back(Store->getValueOperand());
  }
  while (!Parts.empty()) {
    Value *Part = Parts.pop_back_val();
    if (isa<ConstantAggregate, InsertValueInst>(Part))
      append_range(Parts, cast<User>(Part)->operand_values());
    else if (Part->getType()->isPointerTy())
      Addresses.push_back(Part);
  }
  return Addresses;
}

/// Only such a descriptor has a second pointer, which is to the type.
static bool describesDerivedType(const Value *Descriptor) {
  Type *Layout = nullptr;
  if (const auto *Global = dyn_cast<GlobalVariable>(Descriptor))
    Layout = Global->getValueType();
  else if (const auto *Local = dyn_cast<AllocaInst>(Descriptor))
    Layout = Local->getAllocatedType();
  return Layout && count_if(Layout->subtypes(),
                            [](Type *T) { return T->isPointerTy(); }) == 2;
}

static bool hasDerivedMember(Value *Namelist) {
  return any_of(addressesIn(Namelist), [](Value *Members) {
    return any_of(addressesIn(Members), describesDerivedType);
  });
}

static bool startsProgram(const CallInst &Call) {
  return Call.getCalledOperand()->getName() == "_FortranAExecuteCommandLine";
}

/// What `Call` needs and ranks lack, if anything, with the remedy.
static StringRef lackingFor(const CallInst &Call) {
  StringRef Name = Call.getCalledOperand()->getName();
  if (startsProgram(Call))
    return "ranks cannot start programs; run the command before or after the "
           "job";
  if (!Name.starts_with("_FortranAio"))
    return "";
  if (Name.ends_with("putNamelist") && hasDerivedMember(Call.getArgOperand(1)))
    return "ranks cannot have a derived type in a namelist; list variables of "
           "intrinsic types";
  // The table points to a list only if there are such procedures in scope.
  if (Name.ends_with("putDerivedType") &&
      any_of(addressesIn(Call.getArgOperand(2)), IsaPred<GlobalVariable>))
    return "ranks have no defined I/O; call the procedure by its name";
  return "";
}

std::vector<std::string> describeLackingStatements(const Module &M) {
  std::vector<std::string> Lacking;
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      if (const auto *Call = dyn_cast<CallInst>(&I))
        if (StringRef Problem = lackingFor(*Call); !Problem.empty())
          Lacking.push_back(formatv(
              "{0}:{1}: this statement {2} if it is run: {3}",
              M.getModuleIdentifier(),
              I.getDebugLoc() ? I.getDebugLoc().getLine() : 0,
              startsProgram(*Call) ? "fails" : "ends the job", Problem));
  return Lacking;
}

Error checkFortranFeatures(const Module &M) {
  if (Error Failure = checkSpecialBindings(M))
    return Failure;
  for (const Function &F : M)
    if (Error Failure = checkFeatures(F))
      return Failure;
  return Error::success();
}

/// Flang names an entry point after its intrinsic, and then the operand's type:
/// BesselJn_8 serves BESSEL_JN.
static std::string intrinsicOf(StringRef Entry) {
  static const Regex Suffix(
      "(Integer|Unsigned|Real|Complex|Character|Logical|Dim|Statement|[0-9_]).*"
      "$");
  std::string Name;
  for (char Letter : Entry.take_front().str() + Suffix.sub("", Entry.substr(1)))
    Name += isUpper(Letter) && !Name.empty() ? std::string{'_', Letter}
                                             : std::string{toUpper(Letter)};
  return Name;
}

std::optional<std::string> explainFortranSymbol(StringRef Name) {
  static const Regex Ieee("^_FortranA(fe|Support|.etUnderflowMode|"
                          "Get(Modes|Status)TypeSize)");
  static const Regex InModule("^_QM([a-z0-9_]+)[EP]([a-z0-9_]+)$");
  SmallVector<StringRef, 3> Parts;
  if (Name == "mpi_sizeof_")
    return "MPI_SIZEOF without its interface; replace mpif.h with 'use mpi'";
  if (Ieee.match(Name))
    return "the IEEE flags and modes, which a GPU does not have";
  if (InModule.match(Name, &Parts))
    return ("'" + Parts[2] + "' of the module '" + Parts[1] +
            "'; add the object of that module")
        .str();
  if (Name.consume_front("_FortranAio") || Name.consume_front("_FortranA")) {
    Name.consume_front("Cpp");
    return "a form of Fortran's " + intrinsicOf(Name) +
           " that mpi2gpu does not have (see docs/fortran.md)";
  }
  if ((Name.starts_with("mpi_") || Name.starts_with("pmpi_")) &&
      Name.consume_back("_"))
    return Name.upper() +
           ", which mpi2gpu does not have for Fortran (see docs/fortran.md)";
  return std::nullopt;
}

} // namespace mpi2gpu::link
