#include "Link/Libraries.h"
#include "Link/CallTargets.h"

#include "Link/Fortran.h"
#include "Link/ObservedCalls.h"
#include "Link/Passes.h"
#include "Link/SymbolNames.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace mpi2gpu::link {

char MissingLibdevice::ID;

void MissingLibdevice::log(raw_ostream &Out) const {
  Out << "'" << Function
      << "' needs libdevice on the GPU; install the CUDA toolkit, or point "
         "CUDA_HOME at it";
}

/// Function bodies are read only when they are linked.
static Expected<std::unique_ptr<Module>> load(const Twine &Path,
                                              LLVMContext &Context) {
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  auto Library = getOwningLazyBitcodeModule(std::move(*Buffer), Context);
  if (!Library)
    return createFileError(Path, Library.takeError());
  return Library;
}

static Error linkNeeded(Module &M, std::unique_ptr<Module> Library) {
  Library->setTargetTriple(M.getTargetTriple());
  Library->setDataLayout(M.getDataLayout());
  std::string Name = Library->getModuleIdentifier();
  if (Linker::linkModules(M, std::move(Library), Linker::LinkOnlyNeeded))
    return createStringError("cannot link " + Name);
  return Error::success();
}

/// Any function of ours is PMPI_X, and also MPI_X unless the program has one.
/// The same goes for pgaspi_x and gaspi_x, and for pshmem_x and shmem_x.
static void provideProfilingNames(Module &M, Module &Runtime) {
  for (Function &F : Runtime) {
    bool IsMpi = F.getName().starts_with("MPI_");
    if (!IsMpi && !F.getName().starts_with("gaspi_") &&
        !F.getName().starts_with("shmem_"))
      continue;
    std::string Shifted = ((IsMpi ? "P" : "p") + F.getName()).str();
    GlobalValue *Plain = M.getNamedValue(F.getName());
    Function *Profiling = M.getFunction(Shifted);
    if (!Profiling)
      continue;
    if (Plain && Plain->isDeclaration()) {
      Plain->replaceAllUsesWith(Profiling);
      Plain->eraseFromParent();
    }
    F.setName(Shifted);
  }
}

/// On a GPU these keep their names, for the simulator's counts. Two are spared,
/// so that a rank's number can stay in a register.
static bool isCountedByName(const Function &F) {
  StringRef Name = F.getName();
  Name.consume_front("P");
  return F.getParent()->getTargetTriple().isNVPTX() &&
         Name.starts_with("MPI_") && Name != "MPI_Comm_rank" &&
         Name != "MPI_Comm_size";
}

/// Inlining the library into every caller would multiply the time of ptxas.
static void limitInlining(Function &F) {
  constexpr unsigned LargestInlined = 40;
  if ((F.getInstructionCount() > LargestInlined || isCountedByName(F)) &&
      !F.hasFnAttribute(Attribute::AlwaysInline))
    F.addFnAttr(Attribute::NoInline);
}

/// Links what `M` needs, and keeps the larger of the functions that it calls
/// out of line.
static Error linkCalled(Module &M, std::unique_ptr<Module> Library) {
  std::vector<std::string> Called;
  for (Function &F : M)
    if (F.isDeclaration() && !F.use_empty())
      Called.push_back(F.getName().str());
  // The libraries are built with -fno-builtin, which would bar inlining.
  for (Function &F : *Library)
    F.removeFnAttr("no-builtins");
  if (Error Failure = linkNeeded(M, std::move(Library)))
    return Failure;
  std::vector<Function *> Entries;
  for (const std::string &Name : Called)
    if (Function *F = M.getFunction(Name); F && !F->isDeclaration())
      Entries.push_back(F);
  for (Function *F : Entries)
    limitInlining(*F);
  // That is MPI's functions in either language, and their stand-ins.
  for (Function *F : Entries)
    if (F->getName().contains_insensitive("mpi_"))
      allowUnsetArguments(*F);
  return Error::success();
}

Error Libraries::linkFortranLibrary(Module &M, Target For) const {
  if (!hasFortran(M))
    return Error::success();
  auto Library =
      load(ResourceDir + "/fortran-" + nameOf(For) + ".bc", M.getContext());
  if (!Library)
    return createStringError("the program has Fortran, and this mpi2gpu was "
                             "built without Flang 22 (" +
                             toString(Library.takeError()) + ")");
  return linkCalled(M, std::move(*Library));
}

static bool needsCxxLibrary(const GlobalValue &Value) {
  StringRef Name = Value.getName();
  return Value.isDeclaration() &&
         (Name.starts_with("_Z") || Name.starts_with("__cxa_") ||
          Name == "__dynamic_cast");
}

Error Libraries::linkCxxLibrary(Module &M, Target For) const {
  if (none_of(M.global_values(), needsCxxLibrary))
    return Error::success();
  auto Library =
      load(ResourceDir + "/cxx-" + nameOf(For) + ".bc", M.getContext());
  if (!Library)
    return Library.takeError();
  for (StringRef Hook : {runtime::Catches, runtime::Uncaught})
    M.getOrInsertFunction(Hook,
                          (*Library)->getFunction(Hook)->getFunctionType());
  return linkCalled(M, std::move(*Library));
}

static bool needsPgasLibrary(const Function &F) {
  return F.isDeclaration() && isPgasName(F.getName());
}

Error Libraries::linkPgasLibrary(Module &M, Target For) const {
  if (none_of(M, needsPgasLibrary))
    return Error::success();
  auto Library =
      load(ResourceDir + "/pgas-" + nameOf(For) + ".bc", M.getContext());
  if (!Library)
    return Library.takeError();
  provideProfilingNames(M, **Library);
  return linkCalled(M, std::move(*Library));
}

Error Libraries::linkRuntime(Module &M, Target For, ArrayRef<StringRef> Roots,
                             std::vector<std::string> &Observed) const {
  auto Runtime =
      load(ResourceDir + "/runtime-" + nameOf(For) + ".bc", M.getContext());
  if (!Runtime)
    return Runtime.takeError();
  provideProfilingNames(M, **Runtime);
  Observed = observeCalls(M, **Runtime);

  for (StringRef Root : Roots) {
    GlobalValue *Defined = (*Runtime)->getNamedValue(Root);
    if (auto *F = dyn_cast<Function>(Defined))
      M.getOrInsertFunction(Root, F->getFunctionType());
    else
      M.getOrInsertGlobal(Root, Defined->getValueType());
  }
  for (Function &F : **Runtime) {
    if (F.getName().starts_with("_Z"))
      F.addFnAttr(runtime::NeverCast);
    // ptxas takes time for every line, and unrolls by itself where that pays.
    if (For == Target::Gpu && !F.isIntrinsic())
      F.addFnAttr(Attribute::OptimizeForSize);
  }
  DenseSet<const Function *> Earlier;
  for (const Function &F : M)
    if (!F.isDeclaration())
      Earlier.insert(&F);
  if (Error Failure = linkCalled(M, std::move(*Runtime)))
    return Failure;
  for (Function &F : M)
    if (!Earlier.contains(&F))
      markVirtualCalls(F);
  return Error::success();
}

/// libdevice asks at compile time how exact it should be.
static void answerLibdeviceQueries(Module &M) {
  Function *Reflect = M.getFunction("__nvvm_reflect");
  if (!Reflect)
    return;
  for (User *U : make_early_inc_range(Reflect->users())) {
    auto *Query = cast<CallInst>(U);
    StringRef Question;
    getConstantStringInfo(Query->getArgOperand(0), Question);
    int Answer = StringSwitch<int>(Question)
                     .Case("__CUDA_ARCH", 700)
                     .StartsWith("__CUDA_PREC_", 1)
                     .Default(0);
    Query->replaceAllUsesWith(ConstantInt::get(Query->getType(), Answer));
    Query->eraseFromParent();
  }
}

static Error linkLibdevice(Module &M, StringRef Path) {
  auto Needed = find_if(M, [](Function &F) {
    return F.isDeclaration() && F.getName().starts_with("__nv_");
  });
  if (Needed == M.end())
    return Error::success();
  if (Path.empty())
    return make_error<MissingLibdevice>(
        Needed->getName().drop_front(strlen("__nv_")));
  auto Libdevice = load(Path, M.getContext());
  if (!Libdevice)
    return Libdevice.takeError();
  if (Error Failure = linkNeeded(M, std::move(*Libdevice)))
    return Failure;
  answerLibdeviceQueries(M);
  return Error::success();
}

Error Libraries::linkGpuBuiltins(Module &M, const Backend &Gpu) const {
  lowerGpuMemory(M);
  lowerGpuMath(M);

  // They are gathered apart, so that only they go through the optimiser now.
  auto Needed = std::make_unique<Module>("builtins", M.getContext());
  Gpu.adopt(*Needed);
  for (Function &F : M)
    if (F.isDeclaration() && !F.isIntrinsic() && !F.use_empty())
      Needed->getOrInsertFunction(F.getName(), F.getFunctionType());
  auto Builtins = load(ResourceDir + "/builtins-gpu.bc", M.getContext());
  if (!Builtins)
    return Builtins.takeError();
  if (Error Failure = linkNeeded(*Needed, std::move(*Builtins)))
    return Failure;
  lowerGpuMath(*Needed);
  if (Error Failure = linkLibdevice(*Needed, Libdevice))
    return Failure;

  for (Function &F : *Needed) {
    if (F.isDeclaration())
      continue;
    F.removeFnAttr(Attribute::AlwaysInline);
    Function *Declared = M.getFunction(F.getName());
    F.setLinkage(Declared && Declared->isDeclaration()
                     ? GlobalValue::ExternalLinkage
                     : GlobalValue::InternalLinkage);
  }
  Gpu.optimize(*Needed, 2);
  for (Function &F : *Needed) {
    F.removeFnAttr("no-builtins");
    limitInlining(F);
    if (!F.isDeclaration() && !F.hasFnAttribute(Attribute::NoInline))
      F.addFnAttr(Attribute::AlwaysInline);
  }
  return linkNeeded(M, std::move(Needed));
}

Expected<StringSet<>> Libraries::listBuiltins() const {
  LLVMContext Context;
  auto Builtins = load(ResourceDir + "/builtins-gpu.bc", Context);
  if (!Builtins)
    return Builtins.takeError();
  StringSet<> Names;
  for (Function &F : **Builtins)
    if (!F.isDeclaration() && !F.hasLocalLinkage())
      Names.insert(F.getName());
  return Names;
}

} // namespace mpi2gpu::link
