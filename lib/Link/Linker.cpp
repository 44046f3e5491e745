#include "Link/Linker.h"

#include "Link/CallSites.h"
#include "Link/CommonBlocks.h"
#include "Link/DebugInfo.h"
#include "Link/Fortran.h"
#include "Link/Passes.h"
#include "Link/SymbolNames.h"
#include "Link/Undefined.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace mpi2gpu::link {

static Error joinUnits(Module &M, ArrayRef<Unit> Units, Target For) {
  Linker Joiner(M);
  CommonBlocks Commons(M);
  for (const Unit &U : Units) {
    if (U.Bitcode[For].empty())
      return createStringError(
          U.Origin + " was not compiled for the " + nameOf(For) +
          "; compile it again without --targets, or link with --targets=" +
          (For == Target::Cpu ? "gpu" : "cpu"));
    auto Part = parseBitcodeFile({U.Bitcode[For], U.Origin}, M.getContext());
    if (!Part)
      return createStringError(U.Origin + " is damaged; compile it again (" +
                               toString(Part.takeError()) + ")");
    Commons.admit(**Part);
    if (U.Yields)
      for (GlobalValue &Value : (*Part)->global_values())
        if (Value.hasExternalLinkage() && !Value.isDeclaration())
          Value.setLinkage(GlobalValue::WeakAnyLinkage);
    if (Joiner.linkInModule(std::move(*Part)))
      return createStringError("cannot link " + U.Origin);
  }
  Commons.enlarge();
  return Error::success();
}

/// The program is whole now, so no symbol can be replaced or used from outside.
static void closeProgram(Module &M, ArrayRef<StringRef> Roots) {
  removeFromUsedLists(M, [](Constant *) { return true; });
  for (GlobalAlias &Alias : make_early_inc_range(M.aliases())) {
    Alias.replaceAllUsesWith(Alias.getAliasee());
    Alias.eraseFromParent();
  }
  for (GlobalObject &Object : M.global_objects()) {
    Object.setComdat(nullptr);
    if (Object.hasExternalWeakLinkage())
      Object.replaceAllUsesWith(Constant::getNullValue(Object.getType()));
    else if (!Object.isDeclaration() && !is_contained(Roots, Object.getName()))
      Object.setLinkage(GlobalValue::InternalLinkage);
  }
}

/// C's inline definitions are only copies of one that may exist elsewhere.
static void keepInlineDefinitions(Module &M) {
  for (Function &F : M)
    if (F.hasAvailableExternallyLinkage())
      F.setLinkage(GlobalValue::LinkOnceODRLinkage);
}

/// A frame larger than the guard page must not jump over it.
static void probeStacks(Module &M) {
  for (Function &F : M)
    if (!F.isDeclaration())
      F.addFnAttr("probe-stack", "inline-asm");
}

Expected<LinkedCode> linkProgram(ArrayRef<Unit> Units, Target For,
                                 const LinkOptions &Options) {
  bool Gpu = For == Target::Gpu;
  SmallVector<StringRef> Entries{runtime::CpuEntry, runtime::CpuCourier,
                                 runtime::CpuLocate};
  if (Gpu)
    Entries = {abi::KernelName, abi::GpuLaunchName};
  // The optimiser must leave alone what the later passes refer to.
  SmallVector<StringRef> Roots = Entries;
  Roots.push_back(runtime::RankGlobals);
  if (Gpu) {
    Roots.append({runtime::Stack, runtime::StackOverflow, runtime::RankCells});
    append_range(Roots, runtime::GpuCopies);
  }

  LLVMContext Context;
  Context.setDiscardValueNames(true);
  // Every C++ file describes the same classes again.
  Context.enableDebugTypeODRUniquing();
  Module M("program", Context);
  Backend Machine(For);
  Machine.adopt(M);

  Options.OnStep(For, "reading code");
  if (Error Failure = joinUnits(M, Units, For))
    return Failure;
  clearUnknownCallSites(M);
  widenNarrowBuffers(M);
  keepInlineDefinitions(M);
  lowerConstructors(M);
  if (Error Failure = Options.From.linkCxxLibrary(M, For))
    return Failure;
  if (Error Failure = Options.From.linkFortranLibrary(M, For))
    return Failure;
  if (Error Failure = Options.From.linkPgasLibrary(M, For))
    return Failure;
  LinkedCode Linked;
  if (Error Failure =
          Options.From.linkRuntime(M, For, Roots, Linked.ObservedCalls))
    return Failure;
  SmallVector<StringRef> UnwindRoots = Roots;
  UnwindRoots.append({runtime::Catches, runtime::Uncaught});
  closeProgram(M, UnwindRoots);
  Machine.removeUnreachable(M);
  lowerUnwinding(M);
  closeProgram(M, Roots);
  hideLibraryNames(M);
  Machine.removeUnreachable(M);
  if (!Options.HasNativeInputs)
    if (Error Failure = checkUndefined(M, Units, Options.From))
      return Failure;
  if (Gpu && hasFortran(M))
    if (Error Failure = checkCallsAcrossLanguages(M))
      return Failure;
  reconcileCallSignatures(M);

  Options.OnStep(For, "optimising");
  keepDebuggedGlobals(M, [&] { Machine.optimize(M, Options.Level); });

  Linked.HasFortran = hasFortran(M);
  if (Linked.HasFortran)
    Linked.LargestBlock = describeLargestBlock(M);
  if (Gpu) {
    reconcileIndirectCalls(M);
    Linked.Stack = buildRankStack(M);
    lowerGpuAtomics(M);
    if (Error Failure = Options.From.linkGpuBuiltins(M, Machine))
      return Failure;
    reconcileCallSignatures(M);
    avoidPtxNames(M);
    moveGlobalsToCells(M);
  } else {
    probeStacks(M);
    describeCurrentCall(M);
  }
  if (Error Failure = privatizeGlobals(M).moveInto(Linked.Globals))
    return Failure;
  closeProgram(M, Entries);
  Machine.inlineAlwaysInline(M);
  Machine.removeUnreachable(M);
  if (Gpu)
    exposePopularFunctions(M);

  Options.OnStep(For, "generating code");
  if (Error Failure = Machine.emit(M).moveInto(Linked.Code))
    return Failure;
  return Linked;
}

} // namespace mpi2gpu::link
