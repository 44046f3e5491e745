#include "Driver/Compile.h"

#include "Driver/Files.h"
#include "Link/Prepare.h"
#include "Rewrite/Rewrite.h"

#include "clang/CodeGen/CodeGenAction.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using mpi2gpu::link::Target;

namespace mpi2gpu::driver {

/// One data model for C and for ported text, on every target.
static Arguments commonCommand(const Installation &Tools) {
  return {Tools.Clang, "-Qunused-arguments", "-Xclang", "-mlong-double-64",
          "-fno-math-errno"};
}

static Arguments parsingCommand(const Input &Source, const Options &Given,
                                const Installation &Tools) {
  Arguments Command = commonCommand(Tools);
  append_range(Command, rewrite::optionsForParsing());
  // libc's headers go after Clang's, which extend some of them.
  append_values(Command, "-nostdlibinc", "-isystem", Tools.mpiHeaders(),
                "-idirafter", Tools.libcHeaders(), "-D__MPI2GPU__=1");
  // Programs take these as leave to use the CPU's vector intrinsics.
  append_values(Command, "-U__MMX__", "-U__SSE__", "-U__SSE2__",
                "-U__ARM_NEON");
  // OpenMP 4.5. Its pragmas are ignored, which is what a team of one does.
  if (Given.OpenMP)
    append_values(Command, "-D_OPENMP=201511", "-Wno-source-uses-openmp");
  append_range(Command, Given.Parsing);
  append_values(Command, "-x",
                Source.Is == Input::PreprocessedC ? "cpp-output" : "c",
                Source.Name);
  return Command;
}

/// Without -O the GPU's code is still optimised: nobody steps through it, and
/// it would keep every variable in memory.
static unsigned levelFor(Target For, const Options &Given) {
  return Given.Level.value_or(For == Target::Gpu ? 2 : 0);
}

static Arguments portedCommand(Target For, const Options &Given,
                               const Installation &Tools) {
  Arguments Command = commonCommand(Tools);
  append_values(Command, "-nostdinc", "-w", "-fno-stack-protector",
                "-ffp-contract=off", "-O" + utostr(levelFor(For, Given)),
                "-Xclang", "-disable-llvm-passes");
  append_range(Command, rewrite::optionsForPortedText());
  append_range(Command, Given.CodeGeneration[For]);
  if (For == Target::Cpu) {
    append_values(Command, "-fPIE", "-D__device__=", "-x", "c++");
    return Command;
  }
  if (Given.DebugInfo)
    Command.push_back("-gline-directives-only");
  append_values(Command, "--cuda-device-only", "-nocudainc", "-nocudalib",
                "--cuda-path=/nonexistent", "-fgpu-rdc", "-S", "-emit-llvm",
                std::string("--cuda-gpu-arch=") + link::GpuArchitecture,
                std::string("--cuda-feature=") + link::GpuFeatures,
                "-fno-convergent-functions",
                "-D__device__=__attribute__((device))", "-x", "cuda");
  return Command;
}

/// Diagnostics go to `Messages`. If there is a `Text`, it stands for the input.
static bool runClang(const Arguments &Command, clang::FrontendAction &Action,
                     raw_ostream &Messages,
                     std::optional<MemoryBufferRef> Text = std::nullopt) {
  auto Words = map_to_vector(Command, [](auto &Word) { return Word.c_str(); });
  clang::DiagnosticOptions DriverOptions;
  clang::TextDiagnosticPrinter DriverPrinter(Messages, DriverOptions);
  DriverPrinter.setPrefix("mpi2gpu");
  clang::CreateInvocationOptions Creation;
  Creation.Diags = clang::CompilerInstance::createDiagnostics(
      *vfs::getRealFileSystem(), DriverOptions, &DriverPrinter, false);
  std::shared_ptr<clang::CompilerInvocation> Invocation =
      clang::createInvocation(Words, Creation);
  if (!Invocation || Creation.Diags->hasErrorOccurred())
    return false;
  if (Text)
    Invocation->getPreprocessorOpts().addRemappedFile(
        Command.back(), MemoryBuffer::getMemBuffer(*Text).release());

  clang::CompilerInstance Compiler(Invocation);
  Compiler.createVirtualFileSystem();
  Compiler.createDiagnostics(
      new clang::TextDiagnosticPrinter(Messages, Compiler.getDiagnosticOpts()));
  Compiler.setVerboseOutputStream(Messages);
  return Compiler.ExecuteAction(Action);
}

Error preprocess(const Input &Source, const Options &Given,
                 const Installation &Tools) {
  Arguments Command = parsingCommand(Source, Given, Tools);
  Command.push_back("-E");
  if (!Given.Output.empty())
    append_values(Command, "-o", Given.Output);
  return execute(Command, Given.Verbose);
}

Expected<std::string> port(const Input &Source, StringRef Product,
                           const Options &Given, const Installation &Tools) {
  if (Source.Is == Input::Ported)
    return readFile(Source.Name);
  Arguments Command = parsingCommand(Source, Given, Tools);
  if (!Product.empty())
    append_values(Command, "-o", Product.str());
  std::string Ported;
  if (!runClang(Command, *rewrite::createPortAction(Ported), errs()))
    return make_error<AlreadyReported>();
  return Ported;
}

Expected<link::Unit> compile(const Input &Source, StringRef Product,
                             const Options &Given, const Installation &Tools) {
  Expected<std::string> Ported = port(Source, Product, Given, Tools);
  if (!Ported)
    return Ported.takeError();

  link::Unit Compiled;
  Compiled.Source = Compiled.Origin = Source.Name;
  link::PerTarget<std::vector<link::Symbol>> Symbols;
  Error Outcome = link::forEachTarget(Given.Targets, [&](Target For) -> Error {
    // First, since it registers the targets that Clang then looks up.
    link::Backend Machine(For);
    Arguments Command = portedCommand(For, Given, Tools);
    Command.push_back(Source.Name == "-" ? "stdin" : Source.Name);
    LLVMContext Context;
    clang::EmitLLVMOnlyAction Action(&Context);
    std::string Messages;
    raw_string_ostream Stream(Messages);
    if (!runClang(Command, Action, Stream,
                  MemoryBufferRef(*Ported, Source.Name)))
      return createStringError("the ported form of " + Source.Name +
                               " does not compile for the " + nameOf(For) +
                               " (--emit-cuda shows it):\n" +
                               StringRef(Messages).rtrim());

    std::unique_ptr<Module> M = Action.takeModule();
    link::prepareForLinking(*M, Machine, levelFor(For, Given));
    Symbols[For] = link::listSymbols(*M);
    raw_string_ostream Bitcode(Compiled.Bitcode[For]);
    WriteBitcodeToFile(*M, Bitcode);
    return Error::success();
  });
  if (Outcome)
    return Outcome;

  // Optimisation may leave each target with other references.
  StringSet<> Listed;
  for (link::Symbol &S : concat<link::Symbol>(Symbols.Cpu, Symbols.Gpu))
    if (Listed.insert(S.Name).second)
      Compiled.Symbols.push_back(std::move(S));
  return Compiled;
}

} // namespace mpi2gpu::driver
