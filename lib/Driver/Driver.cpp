#include "Driver/Driver.h"

#include "Driver/Compile.h"
#include "Driver/Files.h"
#include "Driver/Flang.h"
#include "Driver/LinkStep.h"

#include "clang/Basic/Version.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace mpi2gpu::driver {

static constexpr StringLiteral Help =
    R"(usage: mpi2gpu [OPTIONS] FILE...
       mpi2gpu++ [OPTIONS] FILE...
       mpi2gpu-fort [OPTIONS] FILE...

Compiles and links MPI programs in C, C++ and Fortran, in place of mpicc, mpicxx
and mpifort and with their options, so that rv1run can run them with one rank
per GPU thread.

  --emit-cuda             stop after porting, and write FILE.cu
                          (a .cu input is taken as already ported)
  --emit-ptx              at link: write the program's PTX
  --targets=cpu,gpu       what to build for (default: both)
  --gpu-arch=sm_90[,...]  also assemble with ptxas, to save the time of
                          compiling the PTX at the first run
  --showme[:compile|:link|:incdirs|:libdirs|:libs|:command|:version]
                          print what a build system must know
  --version, --help

See man mpi2gpu for the standard options that differ, and for libraries.
)";

static void printVersion(raw_ostream &Out) {
  Out << "mpi2gpu " << Installation::version() << " (clang version "
      << CLANG_VERSION_STRING << ")\n";
}

/// Build scripts choose their options for Fortran by the compiler's name.
static std::string nameForScripts(StringRef Called, const Installation &Tools) {
  if (!Called.consume_back("mpi2gpu-fort"))
    return Called.str();
  // A link to one name need not have the other beside it.
  std::string Beside = Called.str() + "mpi2gpu-flang";
  ErrorOr<std::string> Found = sys::findProgramByName(Beside);
  if (Found && sys::fs::exists(*Found))
    return Beside;
  StringRef Libraries = sys::path::parent_path(Tools.ResourceDir);
  return sys::path::parent_path(Libraries).str() + "/bin/mpi2gpu-flang";
}

static Error answer(StringRef Query, StringRef Self,
                    const Installation &Tools) {
  StringRef Topic = Query.ltrim('-');
  if (Topic == "help")
    outs() << Help;
  else if (Topic == "version" || Topic == "showme:version")
    printVersion(outs());
  else if (Topic == "showme" || Topic == "show")
    outs() << Self << " -I" << Tools.mpiHeaders() << '\n';
  else if (Topic == "showme:command")
    outs() << Self << '\n';
  else if (Topic == "showme:compile")
    outs() << "-I" << Tools.mpiHeaders() << '\n';
  else if (Topic == "showme:incdirs")
    outs() << Tools.mpiHeaders() << '\n';
  else if (is_contained({"showme:link", "showme:libs", "showme:libdirs"},
                        Topic))
    outs() << '\n'; // MPI is part of every program that mpi2gpu links.
  else if (Topic.starts_with("showme"))
    return createStringError("unknown question '" + Query +
                             "'; see mpi2gpu --help");
  else
    return execute({Tools.Clang, Query.str()}, false);
  return Error::success();
}

/// Does `Work`, which writes `Output`, and leaves no such file if it fails.
static Error produce(StringRef Output, const Options &Given,
                     function_ref<Error()> Work) {
  for (const Input &Named : Given.Inputs)
    if (sys::fs::is_regular_file(Output) &&
        sys::fs::equivalent(Named.Name, Output))
      return createStringError("writing " + Output +
                               " would destroy an input; name another file "
                               "with -o");
  Error Outcome = Work();
  // `-o main.c` with a forgotten input must not cost the user a source file.
  if (Outcome && isReplaceable(Output) && !isNamedLikeSource(Output))
    consumeError(errorCodeToError(sys::fs::remove(Output)));
  return Outcome;
}

static Error translate(const Input &Source, const Options &Given,
                       const Installation &Tools) {
  if (Given.Stop == Action::Preprocess)
    return produce(Given.Output, Given,
                   [&] { return preprocess(Source, Given, Tools); });
  if (Given.Stop == Action::CheckSyntax)
    return checkSyntax(Source, Given, Tools);

  bool EmitsCuda = Given.Stop == Action::EmitCuda;
  std::string Output = Given.Output;
  if (Output.empty())
    Output = (sys::path::stem(Source.Name) + (EmitsCuda ? ".cu" : ".o")).str();
  return produce(Output, Given, [&]() -> Error {
    if (!EmitsCuda && Source.In == Language::Cxx &&
        is_contained(Given.Parsing, "-emit-pch"))
      return precompile(Source, Output, Given, Tools);
    auto Object = [&]() -> Expected<std::string> {
      Expected<link::Unit> Compiled = compile(Source, Output, Given, Tools);
      if (!Compiled)
        return Compiled.takeError();
      return link::writeObject(*Compiled);
    };
    Expected<std::string> Contents =
        EmitsCuda ? port(Source, Output, Given, Tools) : Object();
    return Contents ? writeFile(Output, *Contents) : Contents.takeError();
  });
}

static Error translateEach(const Options &Given, const Installation &Tools) {
  auto Sources = to_vector(make_filter_range(
      Given.Inputs, [](const Input &Named) { return Named.isSource(); }));
  if (Sources.empty())
    return createStringError(
        "no source files; one has an ending such as .c, .cpp, .f or .f90, or "
        "has '-x c', '-x c++' or '-x f95' before it");
  if (Sources.size() > 1 && !Given.Output.empty())
    return createStringError("-o names one file, but each of these sources "
                             "gives its own; leave out -o");
  Error All = Error::success();
  for (const Input &Source : Sources)
    All = joinErrors(std::move(All), translate(Source, Given, Tools));
  return All;
}

static Error run(ArrayRef<const char *> CommandLine, Language Driver) {
  Expected<Options> Given = parseOptions(CommandLine.drop_front(), Driver);
  if (!Given)
    return Given.takeError();
  Installation Tools = Installation::find(CommandLine.front());
  if (!Given->Query.empty())
    return answer(Given->Query, nameForScripts(CommandLine.front(), Tools),
                  Tools);
  if (Given->Verbose)
    printVersion(errs());
  if (Given->Inputs.empty())
    return Given->Verbose
               ? Error::success()
               : createStringError("no input files; see mpi2gpu --help");
  for (const Input &Named : Given->Inputs)
    if (Named.Is != Input::Library && Named.Name != "-" &&
        !sys::fs::exists(Named.Name))
      return createStringError("no such file: " + Named.Name);

  if (Given->Stop <= Action::Compile)
    return translateEach(*Given, Tools);
  if (Given->Output.empty())
    Given->Output = Given->Stop == Action::EmitPtx ? "a.ptx" : "a.out";
  return produce(Given->Output, *Given,
                 [&] { return runLinkStep(*Given, Tools); });
}

int runCompiler(ArrayRef<const char *> CommandLine) {
  return reportErrors(run(CommandLine, Language::C));
}

int runCxxCompiler(ArrayRef<const char *> CommandLine) {
  return reportErrors(run(CommandLine, Language::Cxx));
}

/// Scripts try `-fc1 -help` to tell LLVM's Flang from others of that name.
static Error runFlangFrontEnd(ArrayRef<const char *> CommandLine) {
  Arguments Command(CommandLine.begin(), CommandLine.end());
  if (Error Failure = findFlang(Installation::find(CommandLine.front()))
                          .moveInto(Command.front()))
    return Failure;
  return execute(Command, false);
}

int runFortranCompiler(ArrayRef<const char *> CommandLine) {
  if (CommandLine.size() > 1 && StringRef(CommandLine[1]) == "-fc1")
    return reportErrors(runFlangFrontEnd(CommandLine));
  return reportErrors(run(CommandLine, Language::Fortran));
}

} // namespace mpi2gpu::driver
