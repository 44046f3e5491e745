// mpi2gpu-rewrite: ports files, or a whole compilation database, to .cu files.

#include "Driver/Compile.h"
#include "Driver/Driver.h"
#include "Driver/Files.h"

#include "clang/Tooling/ArgumentsAdjusters.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using clang::tooling::CompileCommand;

namespace mpi2gpu::driver {
namespace {

constexpr StringLiteral Help =
    R"(usage: mpi2gpu-rewrite [-p BUILD] [-o DIR] [FILE...] [-- FLAGS]

Ports C and C++ files to CUDA C++, which mpi2gpu compiles.

  -p BUILD   take each file's flags from BUILD/compile_commands.json;
             with no FILE, port every source file in it
  -o DIR     write FILE.cu under DIR, in the sources' own tree of folders
             (default: the current folder; '-' is stdout)
  -- FLAGS   compiler flags, after those of the database
)";

struct Request {
  std::string Database;
  std::string OutputDir = ".";
  Arguments Files;
  Arguments Flags;
  std::string Query;
};

} // namespace

static std::string absolute(StringRef Path, StringRef Folder = "") {
  SmallString<128> Whole(Path);
  if (!Folder.empty())
    sys::path::make_absolute(Folder, Whole);
  consumeError(errorCodeToError(sys::fs::make_absolute(Whole)));
  sys::path::remove_dots(Whole, /*remove_dot_dot=*/true);
  return Whole.str().str();
}

static Expected<Request> parseRequest(ArrayRef<const char *> Words) {
  Request Asked;
  while (!Words.empty()) {
    StringRef Word = Words.consume_front();
    if (Word == "--") {
      Asked.Flags.assign(Words.begin(), Words.end());
      break;
    }
    if (Word == "--help" || Word == "--version")
      Asked.Query = Word;
    else if (!Word.starts_with("-"))
      Asked.Files.push_back(Word.str());
    else if (Word != "-p" && Word != "-o")
      return createStringError("unknown option '" + Word +
                               "'; compiler flags go after '--'");
    else if (Words.empty())
      return createStringError(Word + " needs a folder after it");
    else
      (Word == "-p" ? Asked.Database : Asked.OutputDir) = Words.consume_front();
  }
  return Asked;
}

static Expected<std::vector<CompileCommand>>
findCommands(const Request &Asked) {
  std::vector<CompileCommand> Commands;
  if (Asked.Database.empty()) {
    for (const std::string &File : Asked.Files)
      Commands.emplace_back(absolute("."), File, Arguments{"cc", File}, "");
    return Commands;
  }

  std::string Path = Asked.Database, Problem;
  if (sys::fs::is_directory(Path))
    Path += "/compile_commands.json";
  auto Database = clang::tooling::JSONCompilationDatabase::loadFromFile(
      Path, Problem, clang::tooling::JSONCommandLineSyntax::Gnu);
  if (!Database)
    return createStringError(
        "cannot use " + Path + ": " + Problem +
        "; CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
  if (Asked.Files.empty())
    return Database->getAllCompileCommands();
  for (const std::string &File : Asked.Files) {
    std::vector<CompileCommand> Found =
        Database->getCompileCommands(absolute(File));
    if (Found.empty())
      return createStringError(Twine(File) + " is not in " + Path +
                               "; give its flags after '--', without -p");
    Commands.push_back(Found.front());
  }
  return Commands;
}

static std::string sourceOf(const CompileCommand &Command) {
  return absolute(Command.Filename, Command.Directory);
}

/// With its trailing slash.
static std::string commonFolder(ArrayRef<CompileCommand> Commands) {
  std::string Folder = sourceOf(Commands.front());
  do
    Folder.resize(Folder.rfind('/', Folder.size() - 2) + 1);
  while (!all_of(Commands, [&](const CompileCommand &Command) {
    return sourceOf(Command).starts_with(Folder);
  }));
  return Folder;
}

static Error portOne(const CompileCommand &Command, const Arguments &Flags,
                     StringRef Output, const Installation &Tools) {
  if (std::error_code Code = sys::fs::set_current_path(Command.Directory))
    return createFileError(Command.Directory, Code);
  Arguments Words = clang::tooling::getClangStripDependencyFileAdjuster()(
      Command.CommandLine, Command.Filename);
  // -x concerns only the files after it.
  Words.insert(Words.end() - (Words.back() == Command.Filename), Flags.begin(),
               Flags.end());
  StringRef Compiler = sys::path::filename(Words.front());
  bool Cxx = Compiler.contains("++") || Compiler.contains("cxx");
  Expected<Options> Given = parseOptions(
      map_to_vector(drop_begin(Words),
                    [](const std::string &W) { return W.c_str(); }),
      Cxx ? Language::Cxx : Language::C);
  if (!Given)
    return Given.takeError();
  auto Source = find_if(Given->Inputs, [&](const Input &Named) {
    return Named.Is == Input::Source &&
           absolute(Named.Name) == sourceOf(Command);
  });
  if (Source == Given->Inputs.end())
    return createStringError(
        Command.Filename + " is not C or C++, which is all that mpi2gpu ports");

  Expected<std::string> Ported = port(*Source, "", *Given, Tools);
  if (!Ported)
    return Ported.takeError();
  if (StringRef Folder = sys::path::parent_path(Output); !Folder.empty())
    if (std::error_code Code = sys::fs::create_directories(Folder))
      return createFileError(Folder, Code);
  return writeFile(Output, *Ported);
}

static Error run(ArrayRef<const char *> CommandLine) {
  Expected<Request> Asked = parseRequest(CommandLine.drop_front());
  if (!Asked)
    return Asked.takeError();
  if (!Asked->Query.empty()) {
    outs() << (Asked->Query == "--help"
                   ? Help.str()
                   : "mpi2gpu-rewrite " + Installation::version().str() + '\n');
    return Error::success();
  }
  Expected<std::vector<CompileCommand>> Commands = findCommands(*Asked);
  if (!Commands)
    return Commands.takeError();
  if (Commands->empty())
    return createStringError("nothing to port; see mpi2gpu-rewrite --help");

  Installation Tools = Installation::find(CommandLine.front());
  std::string Root = commonFolder(*Commands);
  std::string OutputDir = absolute(Asked->OutputDir);
  bool ToStdout = Asked->OutputDir == "-";
  StringMap<std::string> SourceOfOutput;
  Error All = Error::success();
  for (const CompileCommand &Command : *Commands) {
    std::string Source = sourceOf(Command);
    SmallString<128> Output{OutputDir, "/", Source.substr(Root.size())};
    if (!ToStdout)
      sys::path::replace_extension(Output, "cu");
    auto [Earlier, IsNew] = SourceOfOutput.try_emplace(Output, Source);
    if (IsNew)
      All = joinErrors(
          std::move(All),
          portOne(Command, Asked->Flags, ToStdout ? "-" : Output.str(), Tools));
    else if (Earlier->second == Source)
      note(Command.Filename + " is compiled more than once; it is ported with "
                              "the flags of the first time");
    else
      All = joinErrors(
          std::move(All),
          createStringError(Twine(Source) + " and " + Earlier->second +
                            " would both be ported to " + Output +
                            "; port one of them alone, with another -o"));
  }
  return All;
}

int runRewriter(ArrayRef<const char *> CommandLine) {
  return reportErrors(run(CommandLine));
}

} // namespace mpi2gpu::driver
