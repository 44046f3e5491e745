// Clang's own table says which options exist and what values they take. This
// file sorts them by the step that needs them.

#include "Driver/Options.h"

#include "Driver/Files.h"
#include "Driver/LinkerOptions.h"

#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace clang::options;

namespace mpi2gpu::driver {
namespace {

/// These do nothing useful for code that is linked whole and runs in ranks.
constexpr StringLiteral IgnoredPrefixes[] = {"-fPIC",
                                             "-fpic",
                                             "-fPIE",
                                             "-fpie",
                                             "-fno-PIC",
                                             "-fno-pic",
                                             "-fno-PIE",
                                             "-fno-pie",
                                             "-pie",
                                             "-no-pie",
                                             "-static",
                                             "-mcmodel",
                                             "-flto",
                                             "-fno-lto",
                                             "-fuse-ld",
                                             "-fuse-linker-plugin",
                                             "-ffat-lto",
                                             "-fvisibility",
                                             "-fstack-protector",
                                             "-fstack-clash",
                                             "-fcf-protection",
                                             "-fexceptions",
                                             "-fopenmp-simd",
                                             "-fno-openmp",
                                             "-fmath-errno",
                                             "-fplt",
                                             "-fno-plt",
                                             "-pipe",
                                             "-m64",
                                             "-rdynamic",
                                             "-save-temps",
                                             "-stdlib",
                                             "-nostdlib",
                                             "-nostartfiles",
                                             "-nodefaultlibs"};

/// These need a run-time library that ranks do not have.
constexpr StringLiteral InstrumentingPrefixes[] = {
    "-fsanitize", "-fprofile", "-ftest-coverage",       "--coverage",
    "-coverage",  "-pg",       "-finstrument-functions"};

/// These would change the layout of data, or the calls that the runtime makes.
constexpr StringLiteral RefusedPrefixes[] = {
    "-m32",     "-mx32",   "-mlong-double-80", "-mlong-double-128",
    "--target", "-target", "-fshort-wchar",    "-fopenacc"};

/// These tell how to read the source, and mean nothing or something else for
/// ported text.
constexpr StringLiteral ParsingPrefixes[] = {
    "-fgnu89-inline",    "-fno-gnu89-inline", "-fsyntax",
    "-fdiagnostics",     "-fno-diagnostics",  "-fcolor",
    "-fno-color",        "-fmessage-length",  "-ferror-limit",
    "-fmax-errors",      "-fpermissive",      "-ftrigraphs",
    "-fstrict-aliasing", "-fno-asm",          "-fno-gnu-keywords",
    "-finput-charset",   "-fpreprocessed"};

class Parser {
public:
  explicit Parser(Language Driver) : Driver(Driver) {}
  Expected<Options> parse(ArrayRef<const char *> CommandLine);

private:
  Expected<bool> parseOwn(StringRef Word);
  Error parseStandard(const opt::Arg &A, const opt::ArgList &All);
  void sortByStep(const opt::Arg &A, const Arguments &Words);
  Error addInput(StringRef Path);
  void stopAfter(Action Step) { Result.Stop = std::min(Result.Stop, Step); }

  Language Driver;
  Options Result;
  LinkerOptions Linker{Result};
  /// The value of the last -x.
  StringRef NamedLanguage = "none";
};

} // namespace

static bool startsWithAny(StringRef Word, ArrayRef<StringLiteral> Prefixes) {
  return any_of(Prefixes, [&](StringRef P) { return Word.starts_with(P); });
}

Expected<bool> Parser::parseOwn(StringRef Word) {
  if (Word == "--emit-cuda") {
    stopAfter(Action::EmitCuda);
  } else if (Word == "--emit-ptx") {
    stopAfter(Action::EmitPtx);
  } else if (Word.consume_front("--targets=")) {
    Result.Targets = {};
    Result.TargetsWereNamed = true;
    for (StringRef Name : split(Word, ',')) {
      if (Name != "cpu" && Name != "gpu")
        return createStringError("unknown target '" + Name +
                                 "'; use --targets=cpu, gpu or cpu,gpu");
      (Name == "cpu" ? Result.Targets.Cpu : Result.Targets.Gpu) = true;
    }
  } else if (Word.consume_front("--gpu-arch=")) {
    for (StringRef Name : split(Word, ',')) {
      StringRef Digits = Name;
      unsigned Number = 0;
      if (!Digits.consume_front("sm_") || Digits.getAsInteger(10, Number) ||
          Number < 70)
        return createStringError("unknown GPU architecture '" + Name +
                                 "'; name sm_70 or a later one, as in "
                                 "--gpu-arch=sm_80,sm_90");
      Result.GpuArchitectures.push_back(Name.str());
    }
  } else if (Word == "--targets" || Word == "--gpu-arch") {
    return createStringError(Word + " takes its value after '=', as in " +
                             "--targets=cpu,gpu or --gpu-arch=sm_90");
  } else if (Word.starts_with("--showme") || Word.starts_with("-showme") ||
             is_contained({"-show", "--help", "-help", "--version"}, Word)) {
    Result.Query = Word;
  } else {
    return Result.Fortran.take(Word);
  }
  return true;
}

/// The language of a file as -x would name it.
static StringRef languageByName(StringRef Path, Language Driver) {
  bool Cxx = Driver == Language::Cxx;
  StringRef Own = Cxx ? "c++" : "c";
  return StringSwitch<StringRef>(sys::path::extension(Path))
      .Cases({".c", ".h"}, Own)
      .Case(".i", Cxx ? "c++-cpp-output" : "cpp-output")
      .Cases({".cc", ".cp", ".cpp", ".CPP", ".cxx", ".c++", ".C"}, "c++")
      .Cases({".hh", ".hpp", ".hxx", ".H"}, "c++")
      .Case(".ii", "c++-cpp-output")
      .Case(".cu", "cuda")
      .Cases({".f", ".for", ".f90", ".f95", ".f03", ".f08"}, "f95")
      .Cases({".F", ".FOR", ".fpp", ".F90", ".F95", ".F03", ".F08"}, "f95")
      .Cases({".s", ".S"}, "assembly")
      .Default(Path == "-" ? Own : "none");
}

bool isNamedLikeSource(StringRef Path) {
  return is_contained({"c", "c++", "f95"}, languageByName(Path, Language::C));
}

Error Parser::addInput(StringRef Path) {
  StringRef Named =
      NamedLanguage == "none" ? languageByName(Path, Driver) : NamedLanguage;
  using Sort = std::pair<Input::Kind, Language>;
  auto Found =
      StringSwitch<std::optional<Sort>>(Named)
          .Cases({"c", "c-header"}, Sort(Input::Source, Language::C))
          .Cases({"c++", "c++-header"}, Sort(Input::Source, Language::Cxx))
          .Case("cpp-output", Sort(Input::Preprocessed, Language::C))
          .Case("c++-cpp-output", Sort(Input::Preprocessed, Language::Cxx))
          .Cases({"f95", "f95-cpp-input"},
                 Sort(Input::Source, Language::Fortran))
          .Case("cuda", Sort(Input::Ported,
                             Driver == Language::Cxx ? Driver : Language::C))
          .Case("none", Sort(Input::Binary, Driver))
          .Default(std::nullopt);
  if (!Found)
    return createStringError(
        Path + " is " + Named +
        ", and mpi2gpu takes only C, C++ and Fortran; if it is one "
        "of those, put '-x c', '-x c++' or '-x f95' before it");
  Result.Inputs.push_back(
      {.Is = Found->first,
       .Name = Path.str(),
       .WholeArchive = Linker.takesWholeArchives(),
       .In = Found->second,
       .NamedAs = NamedLanguage == "none" ? "" : Named.str()});
  return Error::success();
}

static unsigned optimizationLevel(StringRef Word) {
  return StringSwitch<unsigned>(Word)
      .Case("-O0", 0)
      .Cases({"-O", "-O1", "-Og"}, 1)
      .Cases({"-O2", "-Os", "-Oz"}, 2)
      .Default(3);
}

void Parser::sortByStep(const opt::Arg &A, const Arguments &Words) {
  const opt::Option &O = A.getOption();
  StringRef Word = Words.front();
  auto &[Cpu, Gpu] = Result.CodeGeneration;
  if (O.matches(OPT_O_Group)) {
    Result.Level = optimizationLevel(Word);
    Result.Parsing.push_back("-O" + utostr(*Result.Level));
    if (O.matches(OPT_Ofast))
      for (Arguments *For : {&Result.Parsing, &Cpu, &Gpu})
        For->push_back("-ffast-math");
  } else if (O.matches(OPT_DebugInfo_Group)) {
    if (O.matches(OPT_g_Group))
      Result.DebugInfo = !O.matches(OPT_g0);
    if (!Word.starts_with("-gsplit"))
      append_range(Cpu, Words);
  } else if (O.matches(OPT_m_Group)) {
    // Not for parsing: its macros would select intrinsics that a GPU lacks.
    append_range(Cpu, Words);
  } else if (O.matches(OPT_Link_Group)) {
    append_range(Result.NativeLink, Words);
  } else {
    append_range(Result.Parsing, Words);
    if ((O.matches(OPT_f_Group) || O.matches(OPT_f_clang_Group)) &&
        !startsWithAny(Word, ParsingPrefixes))
      for (Arguments *For : {&Cpu, &Gpu})
        append_range(*For, Words);
  }
}

static Error unknownOption(StringRef Word) {
  std::string Nearest;
  if (clang::getDriverOptTable().findNearest(Word, Nearest,
                                             opt::Visibility(ClangOption)) <= 1)
    return createStringError("unknown option '" + Word + "'; did you mean '" +
                             Nearest + "'?");
  return createStringError("unknown option '" + Word + "'; see mpi2gpu --help");
}

Error Parser::parseStandard(const opt::Arg &A, const opt::ArgList &All) {
  opt::ArgStringList Rendered;
  A.render(All, Rendered);
  Arguments Words(Rendered.begin(), Rendered.end());
  StringRef Word = Words.front();

  switch (A.getOption().getID()) {
  case OPT_INPUT:
    return addInput(A.getValue());
  case OPT_UNKNOWN:
    // GCC has hundreds of optimisation switches that Clang lacks.
    if (!Word.starts_with("-f"))
      return unknownOption(Word);
    warn("ignoring the unknown option '" + Word + "'");
    break;
  case OPT_S:
    return createStringError("-S is not supported; use --emit-cuda to see the "
                             "ported source, or --emit-ptx when linking");
  case OPT_o:
    Result.Output = A.getValue();
    break;
  case OPT_x:
    NamedLanguage = A.getValue();
    break;
  case OPT_std_EQ:
    (StringRef(A.getValue()).contains("++") ? Result.CxxStandard
                                            : Result.CStandard) = A.getValue();
    break;
  case OPT_M:
  case OPT_MM:
    Result.Parsing.push_back(Word.str());
    [[fallthrough]];
  case OPT_E:
    stopAfter(Action::Preprocess);
    break;
  case OPT_fsyntax_only:
    stopAfter(Action::CheckSyntax);
    break;
  case OPT_c:
    stopAfter(Action::Compile);
    break;
  case OPT_r:
    stopAfter(Action::LinkRelocatable);
    break;
  case OPT_shared:
    stopAfter(Action::LinkShared);
    break;
  case OPT_v:
    Result.Verbose = true;
    break;
  case OPT_fopenmp:
  case OPT_fopenmp_EQ:
    Result.OpenMP = true;
    break;
  case OPT_I:
  case OPT_isystem:
    // It is a native compiler's own folder. The host's libc must not hide ours.
    if (StringRef(A.getValue()).rtrim('/') != "/usr/include")
      append_range(Result.Parsing, Words);
    break;
  case OPT_l:
    Linker.addLibrary(A.getValue());
    break;
  case OPT_L:
    Result.LibraryPaths.emplace_back(A.getValue());
    break;
  case OPT_u:
    Result.RequiredSymbols.emplace_back(A.getValue());
    break;
  case OPT_Wl_COMMA:
  case OPT_Xlinker:
    for (const char *Value : A.getValues())
      if (Error Failure = Linker.addWord(Value))
        return Failure;
    break;
  default:
    if (Word.starts_with("-print-") || Word.starts_with("--print-") ||
        Word == "-dumpversion" || Word == "-dumpmachine")
      Result.Query = Word;
    else if (startsWithAny(Word, RefusedPrefixes))
      return createStringError("'" + Word +
                               "' cannot work on every device; leave it out");
    else if (startsWithAny(Word, InstrumentingPrefixes))
      warn("ignoring '" + Word + "': ranks have no run-time library for it");
    else if (!startsWithAny(Word, IgnoredPrefixes))
      sortByStep(A, Words);
  }
  return Error::success();
}

/// Of the options that answer one question, only the last counts.
static bool isOverridden(const opt::Arg &A, const opt::ArgList &All) {
  auto Among = [&](auto... Rivals) {
    return (A.getOption().matches(Rivals) || ...) &&
           &A != All.getLastArgNoClaim(Rivals...);
  };
  return Among(OPT_O_Group) || Among(OPT_fexceptions, OPT_fno_exceptions) ||
         Among(OPT_fopenmp, OPT_fopenmp_EQ, OPT_fno_openmp);
}

Expected<Options> Parser::parse(ArrayRef<const char *> CommandLine) {
  BumpPtrAllocator Storage;
  SmallVector<const char *> Expanded(CommandLine);
  if (Error Failure = cl::ExpansionContext(Storage, cl::TokenizeGNUCommandLine)
                          .expandResponseFiles(Expanded))
    return Failure;

  SmallVector<const char *> Standard;
  StringRef Previous;
  for (const char *Word : Expanded) {
    bool IsOwn = false;
    if (std::exchange(Previous, Word) != "-Xlinker")
      if (Error Failure = parseOwn(Word).moveInto(IsOwn))
        return Failure;
    if (!IsOwn)
      Standard.push_back(Word);
  }

  unsigned MissingIndex, MissingCount;
  opt::InputArgList All = clang::getDriverOptTable().ParseArgs(
      Standard, MissingIndex, MissingCount, opt::Visibility(ClangOption));
  if (MissingCount)
    return createStringError(Twine(Standard[MissingIndex]) +
                             " needs a value after it");
  for (const opt::Arg *A : All)
    if (!isOverridden(*A, All))
      if (Error Failure = parseStandard(*A, All))
        return Failure;

  bool WantsGpu =
      Result.Stop == Action::EmitPtx || !Result.GpuArchitectures.empty();
  if (WantsGpu && !Result.Targets.Gpu)
    return createStringError("--emit-ptx and --gpu-arch need the gpu target; "
                             "leave out --targets=cpu");
  if (Result.Stop == Action::EmitPtx)
    Result.Targets.Cpu = false;
  return std::move(Result);
}

Expected<Options> parseOptions(ArrayRef<const char *> CommandLine,
                               Language Driver) {
  return Parser(Driver).parse(CommandLine);
}

} // namespace mpi2gpu::driver
