#include "Driver/LinkStep.h"

#include "Driver/Files.h"
#include "Driver/LinkInputs.h"
#include "Link/Linker.h"
#include "terminal/ProgressLine.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using mpi2gpu::link::Target;

namespace mpi2gpu::driver {

using LinkedProgram = link::PerTarget<link::LinkedCode>;

namespace {

/// Shows a step for each target, since they are linked side by side.
class LinkProgress {
public:
  /// An empty `Step` says that the target is done.
  void show(Target For, StringRef Step) {
    std::scoped_lock Lock(Mutex);
    Steps[For] = Step;
    SmallVector<std::string> Parts;
    for (Target Each : {Target::Cpu, Target::Gpu})
      if (!Steps[Each].empty())
        Parts.push_back((Steps[Each] + " for the " + nameOf(Each)).str());
    if (!Parts.empty())
      show(join(Parts, ", "));
  }
  void show(const Twine &Step) { Line.show(("linking: " + Step).str()); }

private:
  std::mutex Mutex;
  link::PerTarget<StringRef> Steps;
  terminal::ProgressLine Line{"mpi2gpu"};
};

} // namespace

static Error runNativeLinker(ArrayRef<StringRef> Objects, const Arguments &Rest,
                             const Options &Given, const Installation &Tools) {
  Arguments Command{Tools.Clang,    "--driver-mode=g++",
                    "-fuse-ld=lld", "-Qunused-arguments",
                    "-o",           Given.Output};
  TemporaryFiles Scratch;
  for (StringRef Object : Objects)
    if (!Object.empty())
      if (Error Failure =
              Scratch.add("o", Object).moveInto(Command.emplace_back()))
        return Failure;
  append_range(Command, Rest);
  return execute(Command, Given.Verbose);
}

/// A shared library is linked into its users statically. It is still a real ELF
/// library, since build systems inspect and patch those.
static Error linkLibrary(const LinkInputs &Inputs, const Options &Given,
                         const Installation &Tools) {
  if (!Inputs.Native.empty())
    return createStringError(Inputs.Native.front() +
                             " is native and cannot go into a library; name it "
                             "when linking the program");
  Expected<std::string> Object = link::writeObject(Inputs.Units);
  if (!Object)
    return Object.takeError();
  if (Given.Stop == Action::LinkRelocatable)
    return writeFile(Given.Output, *Object);
  Arguments Rest = Given.NativeLink;
  append_values(Rest, "-shared", "-nostdlib", "-Wl,-z,undefs",
                "-Wl,--no-gc-sections");
  return runNativeLinker({*Object}, Rest, Given, Tools);
}

static Expected<LinkedProgram> linkTargets(const LinkInputs &Inputs,
                                           const Options &Given,
                                           const Installation &Tools,
                                           LinkProgress &Progress) {
  link::LinkOptions Settings{{Tools.ResourceDir, Tools.Libdevice},
                             std::max(Given.Level.value_or(2), 2U),
                             !Inputs.Native.empty()};
  Settings.OnStep = [&](Target For, StringRef Step) {
    Progress.show(For, Step);
  };
  bool GpuIsOptional = Given.Targets.Cpu && !Given.TargetsWereNamed &&
                       Given.GpuArchitectures.empty();
  LinkedProgram Linked;
  Error Outcome = link::forEachTarget(Given.Targets, [&](Target For) {
    Error Failure =
        link::linkProgram(Inputs.Units, For, Settings).moveInto(Linked[For]);
    Progress.show(For, "");
    return Failure;
  });
  if (GpuIsOptional && Outcome.isA<link::MissingLibdevice>())
    note(Given.Output +
         " is built for the CPU alone: " + toString(std::move(Outcome)));
  else if (Outcome)
    return Outcome;
  return Linked;
}

/// By default ptxas takes a kernel with all that it calls as one function. That
/// makes calls cheaper, but its time grows much faster than the program.
static Error runPtxas(StringRef Ptx, const std::string &Architecture,
                      const std::string &Cubin, const Options &Given,
                      const Installation &Tools) {
  constexpr size_t MostLinesAsOne = 50000;
  TemporaryFiles Scratch;
  std::string Text, Relocatable;
  if (Error Failure = joinErrors(Scratch.add("ptx", Ptx).moveInto(Text),
                                 Scratch.add("cubin").moveInto(Relocatable)))
    return Failure;
  // 64 registers let an SM hold 1,024 ranks. For more, the PTX is compiled.
  Arguments Command{Tools.Ptxas, "-arch", Architecture, "--maxrregcount=64",
                    Text};
  bool AsOne = Ptx.count('\n') <= MostLinesAsOne || Tools.Nvlink.empty();
  append_values(Command, "-o", AsOne ? Cubin : Relocatable);
  if (AsOne)
    return execute(Command, Given.Verbose);
  Command.push_back("--compile-only");
  if (Error Failure = execute(Command, Given.Verbose))
    return Failure;
  return execute({Tools.Nvlink, "-arch", Architecture,
                  "--suppress-stack-size-warning", Relocatable, "-o", Cubin},
                 Given.Verbose);
}

static Expected<std::vector<link::Cubin>> assemble(StringRef Ptx,
                                                   const Options &Given,
                                                   const Installation &Tools,
                                                   LinkProgress &Progress) {
  std::vector<link::Cubin> Cubins;
  TemporaryFiles Scratch;
  for (const std::string &Architecture : Given.GpuArchitectures) {
    Progress.show("assembling for " + Architecture + " with ptxas");
    Expected<std::string> Path = Scratch.add("cubin");
    if (!Path)
      return Path.takeError();
    if (Error Failure = runPtxas(Ptx, Architecture, *Path, Given, Tools))
      return Failure;
    link::Cubin &Assembled = Cubins.emplace_back();
    StringRef(Architecture).substr(3).getAsInteger(10, Assembled.Architecture);
    if (Error Failure = readFile(*Path).moveInto(Assembled.Image))
      return Failure;
  }
  return Cubins;
}

static Error linkExecutable(const LinkedProgram &Linked,
                            const Arguments &NativeInputs, const Options &Given,
                            const Installation &Tools, LinkProgress &Progress) {
  auto Cubins = assemble(Linked.Gpu.Code, Given, Tools, Progress);
  if (!Cubins)
    return Cubins.takeError();
  Progress.show("writing the executable");
  Expected<std::string> Descriptor =
      link::describeProgram(Linked, *Cubins, Tools.ResourceDir);
  if (!Descriptor)
    return Descriptor.takeError();

  // The executable must run where nothing but libc and a driver is installed.
  Arguments Rest{Tools.ResourceDir + "/libmpi2gpu-host.a",
                 Tools.ResourceDir + "/libboost_context.a",
                 "-static-libstdc++",
                 "-static-libgcc",
                 "-pthread",
                 "-Wl,--gc-sections"};
  if (Linked.Cpu.HasFortran || Linked.Gpu.HasFortran)
    Rest.insert(Rest.begin(), Tools.fortranServices());
  for (const std::string &Folder : Given.LibraryPaths)
    if (!NativeInputs.empty())
      Rest.push_back("-L" + Folder);
  append_range(Rest, NativeInputs);
  append_range(Rest, Given.NativeLink);
  return runNativeLinker({*Descriptor, Linked.Cpu.Code}, Rest, Given, Tools);
}

Error runLinkStep(const Options &Given, const Installation &Tools) {
  if (Given.Stop == Action::Link && !Given.GpuArchitectures.empty() &&
      Tools.Ptxas.empty())
    return createStringError("--gpu-arch needs ptxas; install the CUDA "
                             "toolkit, or point CUDA_HOME at it");
  Expected<LinkInputs> Inputs = gatherLinkInputs(Given, Tools);
  if (!Inputs)
    return Inputs.takeError();
  if (Given.Stop == Action::LinkRelocatable || Given.Stop == Action::LinkShared)
    return linkLibrary(*Inputs, Given, Tools);

  if (Given.OpenMP)
    note("-fopenmp gives teams of one thread, since a rank is one GPU thread; "
         "run more ranks instead");
  LinkProgress Progress;
  Expected<LinkedProgram> Linked = linkTargets(*Inputs, Given, Tools, Progress);
  if (!Linked)
    return Linked.takeError();
  if (Given.Stop == Action::EmitPtx)
    return writeFile(Given.Output, Linked->Gpu.Code);
  return linkExecutable(*Linked, Inputs->Native, Given, Tools, Progress);
}

} // namespace mpi2gpu::driver
