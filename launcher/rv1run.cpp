// rv1run: checks the options, puts them in the environment, and becomes the
// program, which holds the runtime. For several processes, it runs mpirun.

#include "CommandLine/Help.h"
#include "Executable.h"
#include "Mpirun.h"
#include "Supervisor.h"
#include "host/JobOptions.h"
#include "host/Launcher.h"
#include "host/Text.h"

#include <CLI/CLI.hpp>
#include <cstring>
#include <filesystem>
#include <fstream>

using namespace mpi2gpu;
using namespace mpi2gpu::host;
using namespace mpi2gpu::launcher;

static void setOption(const JobOption &Option, const std::string &Value) {
  JobOptions Checked;
  Option.parse(Checked, Option.Flag, Value);
  setenv(Option.Variable, Value.c_str(), /*replace=*/1);
}

/// Returns the variable's name.
static std::string exportVariable(const std::string &Setting) {
  size_t Equals = Setting.find('=');
  if (Equals == 0 || Setting.empty())
    throw LaunchError("'", Setting, "' is not valid for -x; give NAME=VALUE");
  if (Equals != std::string::npos)
    setenv(Setting.substr(0, Equals).c_str(), &Setting[Equals + 1], 1);
  return Setting.substr(0, Equals);
}

static void declareOptions(CLI::App &Parser, std::set<std::string> &Exported) {
  for (const JobOption &Option : jobOptions()) {
    std::string Names = Option.Flag;
    if (Names == "-np")
      Names = "-n,--np";
    auto Set = [&](const std::string &Value) { setOption(Option, Value); };
    if (Names == "--host")
      Parser.add_option_function<std::string>(Names, Set, Option.Help)
          ->type_name(Option.ValueName)
          ->join(',');
    else if (Option.ValueName)
      Parser.add_option_function<std::string>(Names, Set, Option.Help)
          ->type_name(Option.ValueName)
          ->take_last();
    else
      Parser.add_flag_callback(Names, [Set] { Set("1"); }, Option.Help);
  }
  Parser.add_option("-x", "set a variable for the ranks")
      ->type_name("NAME=VALUE")
      ->take_all()
      ->each([&](const std::string &Setting) {
        Exported.insert(exportVariable(Setting));
      });
  // Scripts written for mpirun pass these, which ask for what we do anyway.
  Parser.add_flag("--oversubscribe,--allow-run-as-root")->group("");
  Parser.set_version_flag("--version", "rv1run " MPI2GPU_VERSION);
  Parser.footer("Options are also variables, such as MPI2GPU_STACK_SIZE. See "
                "man rv1run.");
  HelpPage{"rv1run -np N [OPTIONS] PROGRAM [ARGUMENTS]",
           {"--np", "--device", "--host", "--stack-size", "--heap-size",
            "--timeout", "--dry-run", "--stats", "-x", "--help-all"}}
      .attachTo(Parser);
}

/// The spellings of Open MPI's and MPICH's launchers.
static std::string respell(const std::string &Word) {
  static const std::map<std::string, std::string> Ours = {
      {"-np", "--np"},
      {"-H", "--host"},
      {"-host", "--host"},
      {"-hosts", "--host"},
      {"-hostfile", "--hostfile"},
      {"-machinefile", "--hostfile"},
      {"--machinefile", "--hostfile"},
      {"-f", "--hostfile"}};
  auto Found = Ours.find(Word);
  return Found == Ours.end() ? Word : Found->second;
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
    Own.push_back(respell(Word));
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

static void offerLibrary(const char *Variable, const char *Name) {
  std::filesystem::path Library =
      std::filesystem::read_symlink("/proc/self/exe").parent_path() /
      "../lib/mpi2gpu" / Name;
  if (std::filesystem::exists(Library))
    setenv(Variable, Library.c_str(), /*replace=*/0);
}

static std::string readHostFile(const std::string &Path) {
  std::ifstream File(Path, std::ios::binary);
  std::string Text(4 << 20, '\0');
  Text.resize(File.read(Text.data(), Text.size()).gcount());
  if (!File.eof())
    throw LaunchError("cannot read the hostfile '", Path,
                      "': ", File ? "it is too long" : strerror(errno));
  return Text;
}

static std::vector<Host> namedHosts(const JobOptions &Options) {
  if (!Options.Hosts.empty() && !Options.HostFile.empty())
    throw LaunchError("give --host or --hostfile, not both");
  if (!Options.Hosts.empty())
    return parseHostList(Options.Hosts);
  if (!Options.HostFile.empty())
    return parseHostFile(readHostFile(Options.HostFile), Options.HostFile);
  return {};
}

static std::vector<Host> allocatedHosts() {
  const char *Nodes = getenv("SLURM_JOB_NODELIST");
  return Nodes ? parseNodeList(Nodes) : std::vector<Host>();
}

static void checkOptionsAreKnownTo(const Executable &Program) {
  for (const JobOption &Option : jobOptions())
    if (Program.Format && *Program.Format < Option.Since && Option.isGiven())
      throw LaunchError("the program was linked by a release of mpi2gpu that "
                        "has no ",
                        Option.Flag, " (", Option.Variable,
                        "); link it again, or leave that out");
}

static int launch(const Command &Words, const std::set<std::string> &Exported) {
  JobOptions Options = JobOptions::fromEnvironment();
  std::vector<Host> Hosts = namedHosts(Options);
  bool Named = !Hosts.empty();
  if (std::optional<uint64_t> Total = totalRanks(Hosts);
      !Options.Ranks && Total > 0U) {
    setOption(jobOptions().front(), std::to_string(*Total));
    Options.Ranks = *Total;
  }
  if (!Options.Ranks)
    throw LaunchError("say how many ranks to run, with -np N");
  unsetenv("MPI2GPU_HOST");
  unsetenv("MPI2GPU_HOSTFILE");

  Executable Program = findExecutable(Words);
  checkOptionsAreKnownTo(Program);
  if (Options.IsDryRun && Program.IsIndirect)
    throw LaunchError("--dry-run would have to run '", Words.front(),
                      "'; name the program that mpi2gpu linked");
  offerLibrary(SimulatorVariable, SimulatorLibrary);
  offerLibrary(TransportVariable, TransportLibrary);
  if (Named && launchedProcesses() > 1)
    throw LaunchError("the processes have been started already, by mpirun or "
                      "srun; leave out either that, or --host and --hostfile");
  if (!Named && Program.joinsOthers() && launchedProcesses() == 0)
    Hosts = allocatedHosts();
  Hosts = divideRanks(Hosts, *Options.Ranks);
  if (Hosts.empty() || (Hosts.size() == 1 && (!Named || Hosts[0].isLocal())))
    become(Program.Path, Words);

  if (findMpirun().empty()) {
    constexpr char Remedy[] =
        "install Open MPI and hwloc (Debian: libopenmpi-dev openmpi-bin "
        "libhwloc-dev), and build mpi2gpu again";
    if (Named)
      throw LaunchError("this mpi2gpu cannot start several processes; ",
                        Remedy);
    fprintf(stderr, "rv1run: the job uses only this node; for the others, %s\n",
            Remedy);
    become(Program.Path, Words);
  }
  if (!Program.joinsOthers() && Hosts.size() > 1)
    throw LaunchError("the program was linked by a release of mpi2gpu whose "
                      "jobs have one process; link it again, or leave out "
                      "--host and --hostfile");
  return supervise(prepareMpirun(Hosts, Program.Path, Words, Exported), Hosts,
                   std::chrono::seconds(Options.HostTimeout));
}

static int run(Command Words) {
  resumeLaunch();
  CLI::App Parser("Runs a program built by mpi2gpu, in place of mpirun.",
                  "rv1run");
  std::set<std::string> Exported;
  declareOptions(Parser, Exported);
  try {
    Parser.parse(takeOwnWords(Parser, Words));
  } catch (const CLI::Success &Answered) {
    Parser.exit(Answered);
    if (fflush(stdout) != 0 || ferror(stdout))
      throw LaunchError("cannot write to stdout: ", strerror(errno));
    return 0;
  }
  if (Words.empty())
    throw LaunchError("no program to run; the usage is "
                      "'rv1run -np N [OPTIONS] PROGRAM [ARGUMENTS]'");
  return launch(Words, Exported);
}

int main(int Count, char **Words) {
  try {
    return run({Words + 1, Words + Count});
  } catch (const std::exception &Failure) {
    fprintf(stderr, "rv1run: %s\n", Failure.what());
    return 1;
  }
}
