#include "Link/Backend.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/Transforms/IPO/AlwaysInliner.h"
#include "llvm/Transforms/IPO/ElimAvailExtern.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"

#include <mutex>

using namespace llvm;

namespace mpi2gpu::link {

static void registerTargets() {
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  InitializeNativeTargetAsmParser();
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMInitializeNVPTXAsmPrinter();
  // Flang asks for an index of names and Clang does not. gdb would then see
  // only the files that are in it.
  cl::getRegisteredOptions()["accel-tables"]->addOccurrence(0, "", "Disable");
}

Backend::Backend(Target For) : For(For) {
  static std::once_flag Registered;
  std::call_once(Registered, registerTargets);

  bool Gpu = For == Target::Gpu;
  Triple Name(Gpu ? "nvptx64-nvidia-cuda" : sys::getDefaultTargetTriple());
  std::string Problem;
  const llvm::Target *Found = TargetRegistry::lookupTarget(Name, Problem);
  if (!Found)
    reportFatalUsageError(Twine(Problem));
  TargetOptions Options;
  // A null pointer that the optimiser saw through is then still a crash.
  Options.TrapUnreachable = Options.NoTrapAfterNoreturn = !Gpu;
  Machine.reset(Found->createTargetMachine(Name, Gpu ? GpuArchitecture : "",
                                           Gpu ? GpuFeatures : "", Options,
                                           Reloc::PIC_));
}

Backend::~Backend() = default;

void Backend::adopt(Module &M) const {
  M.setTargetTriple(Machine->getTargetTriple());
  M.setDataLayout(Machine->createDataLayout());
}

static void runPasses(Module &M, TargetMachine &Machine,
                      function_ref<ModulePassManager(PassBuilder &)> Pipeline) {
  bool Gpu = Machine.getTargetTriple().isNVPTX();
  PipelineTuningOptions Tuning;
  Tuning.LoopVectorization = Tuning.SLPVectorization = !Gpu;
  Tuning.LoopInterleaving = !Gpu;
  // NVPTX multiplies this by 11, for small kernels. On whole programs that
  // makes ptxas take hours, so bring it back to about the CPU's.
  if (Gpu)
    Tuning.InlinerThreshold = 25;

  PassInstrumentationCallbacks Callbacks;
  Callbacks.registerShouldRunOptionalPassCallback([](StringRef Pass, Any Unit) {
    // The distance between two globals changes when one becomes a rank's own.
    if (Pass == "RelLookupTableConverterPass")
      return false;
    // What was compiled with -O0 stays as it is.
    if (const auto *const *L = any_cast<const Loop *>(&Unit))
      return !(*L)->getHeader()->getParent()->hasOptNone();
    const auto *const *F = any_cast<const Function *>(&Unit);
    return !F || !(*F)->hasOptNone();
  });

  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Components;
  ModuleAnalysisManager Modules;
  // LLVM thinks that a GPU has no C library. Ranks have the host's functions,
  // and must see the same calls folded on both targets.
  Functions.registerPass([] {
    return TargetLibraryAnalysis(
        TargetLibraryInfoImpl(Triple(sys::getDefaultTargetTriple())));
  });
  PassBuilder Builder(&Machine, Tuning, std::nullopt, &Callbacks);
  Builder.registerModuleAnalyses(Modules);
  Builder.registerCGSCCAnalyses(Components);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerLoopAnalyses(Loops);
  Builder.crossRegisterProxies(Loops, Functions, Components, Modules);
  Pipeline(Builder).run(M, Modules);
}

template <typename Pass> static ModulePassManager onlyPass(PassBuilder &) {
  ModulePassManager Passes;
  Passes.addPass(Pass());
  return Passes;
}

static OptimizationLevel optimizationLevel(unsigned Level) {
  return Level >= 3   ? OptimizationLevel::O3
         : Level == 2 ? OptimizationLevel::O2
                      : OptimizationLevel::O1;
}

void Backend::simplify(Module &M, unsigned Level) const {
  if (Level > 0)
    runPasses(M, *Machine, [&](PassBuilder &Builder) {
      return Builder.buildThinLTOPreLinkDefaultPipeline(
          optimizationLevel(Level));
    });
}

void Backend::optimize(Module &M, unsigned Level) const {
  runPasses(M, *Machine, [&](PassBuilder &Builder) {
    return Builder.buildPerModuleDefaultPipeline(optimizationLevel(Level));
  });
}

void Backend::inlineAlwaysInline(Module &M) const {
  runPasses(M, *Machine, onlyPass<AlwaysInlinerPass>);
}

void Backend::lowerCoroutines(Module &M) const {
  runPasses(M, *Machine, [](PassBuilder &Builder) {
    ModulePassManager Passes;
    cantFail(Builder.parsePassPipeline(
        Passes, "coro-cond(coro-early,cgscc(coro-split),coro-cleanup)"));
    return Passes;
  });
}

void Backend::dropExternalDefinitions(Module &M) const {
  runPasses(M, *Machine, onlyPass<EliminateAvailableExternallyPass>);
  removeUnreachable(M);
}

void Backend::removeUnreachable(Module &M) const {
  runPasses(M, *Machine, onlyPass<GlobalDCEPass>);
}

static void collectErrors(const DiagnosticInfo *Diagnostic, void *Errors) {
  if (Diagnostic->getSeverity() != DS_Error)
    return;
  raw_string_ostream Stream(*static_cast<std::string *>(Errors));
  DiagnosticPrinterRawOStream Printer(Stream << "\n  ");
  Diagnostic->print(Printer);
}

Expected<std::string> Backend::emit(Module &M) const {
  std::string Errors;
  raw_string_ostream ErrorStream(Errors);
  if (verifyModule(M, &ErrorStream))
    return createStringError("internal error: invalid code for the " +
                             nameOf(For) + "; please report this:\n" + Errors);

  SmallString<0> Code;
  raw_svector_ostream Stream(Code);
  legacy::PassManager Passes;
  Passes.add(new TargetLibraryInfoWrapperPass(M.getTargetTriple()));
  Machine->addPassesToEmitFile(Passes, Stream, nullptr,
                               For == Target::Gpu
                                   ? CodeGenFileType::AssemblyFile
                                   : CodeGenFileType::ObjectFile);
  M.getContext().setDiagnosticHandlerCallBack(collectErrors, &Errors);
  Passes.run(M);
  M.getContext().setDiagnosticHandlerCallBack(nullptr);
  if (!Errors.empty())
    return createStringError("cannot generate code for the " + nameOf(For) +
                             ":" + Errors);
  return std::string(Code);
}

} // namespace mpi2gpu::link
