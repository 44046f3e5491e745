// rv1run: checks the options, puts them in the environment, and becomes the
// program, which holds the runtime.

#include "Executable.h"
#include "host/JobOptions.h"
#include "host/Text.h"

#include <CLI/CLI.hpp>
#include <cstring>
#include <filesystem>
#include <unistd.h>

using namespace mpi2gpu;
using namespace mpi2gpu::host;

static void setOption(const JobOption &Option, const std::string &Value) {
  JobOptions Checked;
  Option.parse(Checked, Option.Flag, Value);
  setenv(Option.Variable, Value.c_str(), /*replace=*/1);
}

/// Ranks get the whole environment, so a bare name needs nothing done.
static void exportVariable(const std::string &Setting) {
  size_t Equals = Setting.find('=');
  if (Equals == 0 || Setting.empty())
    throw LaunchError("'", Setting, "' is not valid for -x; give NAME=VALUE");
  if (Equals != std::string::npos)
    setenv(Setting.substr(0, Equals).c_str(), &Setting[Equals + 1], 1);
}

static void declareOptions(CLI::App &Parser) {
  for (const JobOption &Option : jobOptions()) {
    std::string Names = Option.Flag;
    if (Names == "-np")
      Names = "-n,--np";
    auto Set = [&](const std::string &Value) { setOption(Option, Value); };
    if (Option.ValueName)
      Parser.add_option_function<std::string>(Names, Set, Option.Help)
          ->type_name(Option.ValueName)
          ->take_last();
    else
      Parser.add_flag_callback(Names, [Set] { Set("1"); }, Option.Help);
  }
  Parser.add_option("-x", "set a variable for the ranks")
      ->type_name("NAME=VALUE")
      ->take_all()
      ->each(exportVariable);
  // Scripts written for mpirun pass these, which ask for what we do anyway.
  Parser.add_flag("--oversubscribe,--allow-run-as-root")->group("");
  Parser.set_version_flag("--version", "rv1run " MPI2GPU_VERSION);
  Parser.footer("Each option is also a variable: MPI2GPU_NP, MPI2GPU_DEVICE, "
                "MPI2GPU_STACK_SIZE, ...");
  Parser.get_formatter()->label("OPTIONS", "OPTIONS] PROGRAM [ARGUMENTS");
}

/// Our options end at the program. CLI11 wants them reversed, and has no single
/// dash before a long name.
static std::vector<std::string> takeOwnWords(const CLI::App &Parser,
                                             std::vector<std::string> &Words) {
  std::vector<std::string> Own;
  auto Next = Words.begin();
  while (Next != Words.end() && Next->starts_with('-')) {
    std::string Word = *Next++;
    if (Word == "--")
      break;
    Own.push_back(Word == "-np" ? "--np" : Word);
    const CLI::Option *Known = Parser.get_option_no_throw(Own.back());
    if (!Known && !Parser.get_option_no_throw(Word.substr(0, Word.find('='))))
      throw LaunchError("unknown option '", Word, "'; see rv1run --help");
    if (!Known || Known->get_items_expected_min() == 0)
      continue;
    if (Next == Words.end())
      throw LaunchError(Word, " needs a value after it");
    Own.push_back(*Next++);
  }
  Words.erase(Words.begin(), Next);
  return {Own.rbegin(), Own.rend()};
}

static void offerSimulator() {
  std::filesystem::path Library =
      std::filesystem::read_symlink("/proc/self/exe").parent_path() /
      "../lib/mpi2gpu" / SimulatorLibrary;
  if (std::filesystem::exists(Library))
    setenv(SimulatorVariable, Library.c_str(), /*replace=*/0);
}

static int run(std::vector<std::string> Command) {
  CLI::App Parser("Runs a program built by mpi2gpu, in place of mpirun.",
                  "rv1run");
  declareOptions(Parser);
  try {
    Parser.parse(takeOwnWords(Parser, Command));
  } catch (const CLI::Success &Answered) {
    return Parser.exit(Answered);
  }
  if (Command.empty())
    throw LaunchError("no program to run; the usage is "
                      "'rv1run -np N [OPTIONS] PROGRAM [ARGUMENTS]'");
  if (!JobOptions::fromEnvironment().Ranks)
    throw LaunchError("say how many ranks to run, with -np N");

  std::string Path = launcher::findExecutable(Command);
  offerSimulator();
  std::vector<char *> Words(Command.size() + 1);
  std::ranges::transform(Command, Words.begin(),
                         [](std::string &Word) { return Word.data(); });
  execv(Path.c_str(), Words.data());
  throw LaunchError("cannot start '", Command.front(), "': ", strerror(errno));
}

int main(int Count, char **Words) {
  try {
    return run({Words + 1, Words + Count});
  } catch (const std::exception &Failure) {
    fprintf(stderr, "rv1run: %s\n", Failure.what());
    return 1;
  }
}
