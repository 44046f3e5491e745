#include "Link/DebugInfo.h"

#include "Link/CallSites.h"
#include "abi/PortedText.h"

#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace mpi2gpu::link {

/// The thread-local pointer of abi/CpuDevice.h.
static constexpr StringLiteral BlockPointer = "__mpi2gpu_cpu_globals";

/// What a debugger should see in place of an operand in ported C.
static Metadata *plainFormOf(Metadata *Operand, LLVMContext &Context) {
  if (isa_and_present<DINamespace>(Operand))
    return nullptr;
  const auto *Text = dyn_cast_if_present<MDString>(Operand);
  if (!Text)
    return Operand;
  // A mangled name would be shown instead, or would make the link take structs
  // of different files for the same.
  StringRef Name = Text->getString();
  if (Name.starts_with("_Z"))
    return nullptr;
  Name.consume_front(abi::RedirectPrefix);
  return MDString::get(Context, Name);
}

void restoreDebugNames(Module &M) {
  DebugInfoFinder Found;
  Found.processModule(M);
  SmallVector<MDNode *> Nodes(Found.subprograms());
  append_range(Nodes, Found.types());
  for (const DIGlobalVariableExpression *Global : Found.global_variables())
    Nodes.push_back(Global->getVariable());
  for (MDNode *Node : Nodes)
    for (unsigned Index = 0; Index < Node->getNumOperands(); ++Index)
      Node->replaceOperandWith(
          Index, plainFormOf(Node->getOperand(Index), M.getContext()));
  // Without one, addr2line takes a static function's name from its symbol.
  for (DISubprogram *Function : Found.subprograms())
    Function->replaceLinkageName(Function->getRawName());
}

static bool describesVariables(const DICompileUnit *Unit) {
  return Unit->getEmissionKind() == DICompileUnit::FullDebug;
}

void describeCurrentCall(Module &M) {
  if (none_of(M.debug_compile_units(), describesVariables))
    return;
  DIBuilder Make(M);
  DIFile *File = Make.createFile("<mpi2gpu>", "");
  DICompileUnit *Unit = Make.createCompileUnit(
      DISourceLanguageName(dwarf::DW_LANG_C99), File, "mpi2gpu",
      /*isOptimized=*/true, /*Flags=*/"", /*RV=*/0);
  DIType *Text = Make.createPointerType(
      Make.createBasicType("char", 8, dwarf::DW_ATE_signed_char), 64);
  for (auto [Symbol, Name] :
       {std::pair<StringRef, StringRef>("_ZN7mpi2gpu4core11CurrentCallE",
                                        "__mpi2gpu_call_name"),
        {SiteVariable, SiteVariable}})
    if (GlobalVariable *Global = M.getNamedGlobal(Symbol))
      Global->addDebugInfo(Make.createGlobalVariableExpression(
          Unit, Name, /*LinkageName=*/"", File, /*LineNo=*/0, Text,
          /*IsLocalToUnit=*/false));
  Make.finalize();
}

void keepDebuggedGlobals(Module &M, function_ref<void()> Optimize) {
  SmallVector<GlobalValue *> Kept;
  if (any_of(M,
             [](Function &F) { return F.hasOptNone() && F.getSubprogram(); }))
    for (GlobalVariable &Global : M.globals())
      if (!Global.isConstant() && Global.hasMetadata(LLVMContext::MD_dbg))
        Kept.push_back(&Global);
  appendToCompilerUsed(M, Kept);
  Optimize();
  removeFromUsedLists(M, [](Constant *) { return true; });
}

/// As an expression on the thread's pointer, so a debugger needs no help to
/// find the copy of the rank that it has stopped in.
void moveDebugInfoToBlock(GlobalVariable &Global, uint64_t Offset) {
  GlobalVariable *Pointer = Global.getParent()->getNamedGlobal(BlockPointer);
  if (!Pointer)
    return;
  SmallVector<DIGlobalVariableExpression *> Descriptions;
  Global.getDebugInfo(Descriptions);
  for (const DIGlobalVariableExpression *Old : Descriptions)
    Pointer->addDebugInfo(DIGlobalVariableExpression::get(
        Global.getContext(), Old->getVariable(),
        DIExpression::prepend(Old->getExpression(), DIExpression::DerefBefore,
                              Offset)));
}

} // namespace mpi2gpu::link
