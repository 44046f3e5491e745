// Each language has a front end that gives a module for a target, and from
// there on all are alike.
//
// C is ported, and its port compiled. The port of C++ differs from its source
// only in ways that the compile step would undo, and making it would read the
// standard headers a third time. So C++ is compiled as it stands, and so is
// Fortran.

#include "Driver/Compile.h"

#include "Driver/Clang.h"
#include "Driver/Commands.h"
#include "Driver/Files.h"
#include "Driver/Flang.h"
#include "Link/CallSites.h"
#include "Link/Fortran.h"
#include "Link/FortranFeatures.h"
#include "Link/Prepare.h"
#include "abi/PortedText.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

#include <mutex>

using namespace llvm;
using mpi2gpu::link::Dialect;
using mpi2gpu::link::Target;

namespace mpi2gpu::driver {

using ModuleOrError = Expected<std::unique_ptr<Module>>;
using FrontEnd = function_ref<ModuleOrError(Target, LLVMContext &)>;

Error preprocess(const Input &Source, const Options &Given,
                 const Installation &Tools) {
  if (Source.In == Language::Fortran)
    return runFlang(Source,
                    {"-E", "-o", Given.Output.empty() ? "-" : Given.Output},
                    Given, Tools);
  Arguments Command = parsingCommand(Source, Given, Tools);
  append_values(Command, Source.Name, "-E");
  if (!Given.Output.empty())
    append_values(Command, "-o", Given.Output);
  return execute(Command, Given.Verbose);
}

Error checkSyntax(const Input &Source, const Options &Given,
                  const Installation &Tools) {
  if (Source.In == Language::Fortran)
    return runFlang(Source, {"-fsyntax-only"}, Given, Tools);
  if (Source.In == Language::C || Source.Is == Input::Ported)
    return port(Source, "", Given, Tools).takeError();
  Arguments Command = parsingCommand(Source, Given, Tools);
  append_values(Command, Source.Name, "-fsyntax-only");
  return execute(Command, Given.Verbose);
}

static void nameProduct(Arguments &Command, StringRef Product) {
  if (!Product.empty())
    append_values(Command, "-o", Product.str());
}

Expected<std::string> port(const Input &Source, StringRef Product,
                           const Options &Given, const Installation &Tools) {
  if (Source.Is == Input::Ported)
    return readFile(Source.Name);
  if (Source.In == Language::Fortran)
    return createStringError(Source.Name +
                             " is Fortran, which has no CUDA form; "
                             "use --emit-ptx when linking");
  ClangRun Run{parsingCommand(Source, Given, Tools), Source.Name};
  nameProduct(Run.Command, Product);
  if (std::optional<std::string> Ported = Run.port(Tools.ResourceDir))
    return std::move(*Ported);
  return make_error<AlreadyReported>();
}

static Expected<link::Unit> buildUnit(StringRef Name, Dialect From,
                                      const Options &Given, FrontEnd Generate) {
  link::Unit Compiled;
  Compiled.Source = Compiled.Origin = Name;
  link::PerTarget<std::vector<link::Symbol>> Symbols;
  Error Outcome = link::forEachTarget(Given.Targets, [&](Target For) -> Error {
    // First, since it registers the targets that Clang then looks up.
    link::Backend Machine(For);
    LLVMContext Context;
    ModuleOrError M = Generate(For, Context);
    if (!M)
      return M.takeError();
    link::noteCallSites(**M);
    // The lines were asked for only for that. Flang's do not suit a GPU.
    if (!Given.DebugInfo || (From == Dialect::Fortran && For == Target::Gpu))
      StripDebugInfo(**M);
    link::prepareForLinking(**M, From, Machine, levelFor(For, Given));
    Symbols[For] = link::listSymbols(**M);
    raw_string_ostream Bitcode(Compiled.Bitcode[For]);
    WriteBitcodeToFile(**M, Bitcode);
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

static Expected<link::Unit> compilePortedC(StringRef Name, StringRef Ported,
                                           const Options &Given,
                                           const Installation &Tools) {
  auto Generate = [&](Target For, LLVMContext &Context) -> ModuleOrError {
    std::string Messages;
    raw_string_ostream Stream(Messages);
    ClangRun Run{portedCCommand(For, Given, Tools), Name.str(), Ported,
                 &Stream};
    if (std::unique_ptr<Module> M = Run.compile(Context))
      return M;
    return createStringError("the ported form of " + Name +
                             " does not compile for the " + nameOf(For) +
                             " (--emit-cuda shows it):\n" +
                             StringRef(Messages).rtrim());
  };
  return buildUnit(Name, Dialect::PortedC, Given, Generate);
}

/// Both targets must see the same program, so both get the host's macros.
/// `Parse` is how the host would read the file.
static Expected<std::string> hostMacros(ClangRun Parse) {
  Parse.IsRepetition = true;
  if (std::optional<std::string> Macros = Parse.predefinitions())
    return std::move(*Macros);
  return make_error<AlreadyReported>();
}

/// Messages are shown for the first target, and for the other only if it alone
/// fails.
static Error runForTarget(ClangRun Run, Target For, const Options &Given,
                          function_ref<bool(const ClangRun &)> Step) {
  std::string Messages;
  raw_string_ostream Stream(Messages);
  Run.Command = cxxCommand(std::move(Run.Command), For, Given);
  Run.IsRepetition = For == Target::Gpu && Given.Targets.Cpu;
  if (Run.IsRepetition)
    Run.Messages = &Stream;
  if (Step(Run))
    return Error::success();
  if (!Run.IsRepetition)
    return make_error<AlreadyReported>();
  return createStringError(Run.File + " does not compile for the gpu:\n" +
                           StringRef(Messages).rtrim());
}

/// Clang copies assembly into the PTX unread. An empty statement is a barrier.
static Error refuseAssembly(const Module &M, StringRef File) {
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      if (const auto *Call = dyn_cast<CallBase>(&I);
          Call && Call->isInlineAsm() &&
          !cast<InlineAsm>(Call->getCalledOperand())
               ->getAsmString()
               .trim()
               .empty())
        return createStringError(
            File + ": the assembly in '" + demangle(F.getName()) +
            "' cannot be ported to a GPU; write it in C++, or undefine the "
            "macro that selects it, as with -U__x86_64__");
  return Error::success();
}

static Expected<link::Unit> compileCxx(const ClangRun &Parse, Dialect From,
                                       const Options &Given) {
  Expected<std::string> Macros = hostMacros(Parse);
  if (!Macros)
    return Macros.takeError();
  auto Generate = [&](Target For, LLVMContext &Context) -> ModuleOrError {
    std::unique_ptr<Module> M;
    if (Error Failure = runForTarget(Parse, For, Given, [&](auto &Run) {
          M = Run.compileLikeHost(Context, *Macros);
          return M != nullptr;
        }))
      return Failure;
    if (For == Target::Gpu)
      if (Error Failure = refuseAssembly(*M, Parse.File))
        return Failure;
    return M;
  };
  return buildUnit(Parse.File, From, Given, Generate);
}

Error precompile(const Input &Header, StringRef Product, const Options &Given,
                 const Installation &Tools) {
  ClangRun Parse{parsingCommand(Header, Given, Tools), Header.Name};
  nameProduct(Parse.Command, Product);
  // Clang's driver takes every run for one that writes nothing.
  append_values(Parse.Command, "-Xclang", "-o", "-Xclang", Product.str());
  Expected<std::string> Macros = hostMacros(Parse);
  if (!Macros)
    return Macros.takeError();
  return link::forEachTarget(Given.Targets, [&](Target For) {
    return runForTarget(Parse, For, Given, [&](auto &Run) {
      return Run.precompileLikeHost(*Macros);
    });
  });
}

static Expected<link::Unit> compileFortran(const Input &Source,
                                           const Options &Given,
                                           const Installation &Tools) {
  Expected<std::string> Bitcode = translateFortran(Source, Given, Tools);
  if (!Bitcode)
    return Bitcode.takeError();
  std::once_flag HasWarned;
  auto Generate = [&](Target For, LLVMContext &Context) -> ModuleOrError {
    ModuleOrError M = parseBitcodeFile({*Bitcode, Source.Name}, Context);
    if (!M)
      return M;
    std::call_once(HasWarned, [&] {
      for_each(link::describeLackingStatements(**M), warn);
    });
    if (Error Failure =
            link::adoptFortran(**M, link::Backend(For), levelFor(For, Given)))
      return Failure;
    return M;
  };
  return buildUnit(Source.Name, Dialect::Fortran, Given, Generate);
}

Expected<link::Unit> compile(const Input &Source, StringRef Product,
                             const Options &Given, const Installation &Tools) {
  if (Source.In == Language::Fortran)
    return compileFortran(Source, Given, Tools);
  bool IsPlainCxx = Source.In == Language::Cxx && Source.Is != Input::Ported;
  Expected<std::string> Text =
      IsPlainCxx ? readFile(Source.Name) : port(Source, Product, Given, Tools);
  if (!Text)
    return Text.takeError();

  Input Read = Source;
  StringRef Standard;
  if (Source.Is == Input::Ported) {
    Standard =
        StringRef(*Text).split(abi::PortedFromCxx).second.split('.').first;
    if (!Standard.empty())
      Read.In = Language::Cxx;
    else if (StringRef(*Text).contains(abi::PortedFromC))
      Read.In = Language::C;
  }
  if (Read.In == Language::C)
    return compilePortedC(Source.Name, *Text, Given, Tools);
  ClangRun Parse{parsingCommand(Read, Given, Tools, Standard), Source.Name};
  if (Source.Name == "-")
    Parse.Text = *Text;
  nameProduct(Parse.Command, Product);
  return compileCxx(Parse, IsPlainCxx ? Dialect::Cxx : Dialect::PortedCxx,
                    Given);
}

} // namespace mpi2gpu::driver
