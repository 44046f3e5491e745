// What ported text has to say in a roundabout way about its symbols.

#include "Link/Passes.h"
#include "abi/PortedText.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace mpi2gpu::link {

static void replace(GlobalValue &Old, GlobalValue &New) {
  Old.replaceAllUsesWith(
      ConstantExpr::getPointerBitCastOrAddrSpaceCast(&New, Old.getType()));
  Old.eraseFromParent();
}

void restoreCNames(Module &M) {
  SmallVector<std::pair<GlobalValue *, std::string>> Renamed;
  for (GlobalValue &Value : M.global_values()) {
    StringRef Name = Value.getName();
    // An asm label comes with a mark that keeps it from being decorated.
    if (!Value.hasLocalLinkage() &&
        (Name.consume_front("\1") || Name.consume_front(abi::RedirectPrefix))) {
      Renamed.emplace_back(&Value, Name.str());
      Value.setName("");
    }
  }
  for (auto &[Value, Name] : Renamed) {
    GlobalValue *Holder = M.getNamedValue(Name);
    if (Holder && Holder->hasLocalLinkage()) {
      Holder->setName(Name + ".local");
    } else if (Holder && Value->isDeclaration()) {
      replace(*Value, *Holder);
      continue;
    } else if (Holder) {
      replace(*Holder, *Value);
    }
    Value->setName(Name);
  }
}

void restoreCommonSymbols(Module &M) {
  for (GlobalVariable &Global : M.globals())
    if (Global.hasWeakAnyLinkage() && !Global.isConstant() &&
        !Global.hasSection() && !Global.hasComdat() &&
        Global.getInitializer()->isNullValue())
      Global.setLinkage(GlobalValue::CommonLinkage);
}

void restoreConstructors(Module &M) {
  for (Function &F : M) {
    StringRef Rest = F.getSection();
    bool Constructs = Rest.consume_front(abi::ConstructorSection);
    int Priority = 0;
    if (F.isDeclaration() ||
        !(Constructs || Rest.consume_front(abi::DestructorSection)) ||
        Rest.getAsInteger(10, Priority))
      continue;
    (Constructs ? appendToGlobalCtors : appendToGlobalDtors)(M, &F, Priority,
                                                             nullptr);
    F.setSection("");
  }
}

} // namespace mpi2gpu::link
