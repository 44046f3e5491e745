#include "Mpirun.h"

#include "PackedWords.h"
#include "host/HostName.h"
#include "host/JobOptions.h"
#include "host/Launcher.h"
#include "host/Text.h"

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <map>
#include <sys/mman.h>
#include <unistd.h>

namespace mpi2gpu::launcher {

using host::concat;
using host::LaunchError;

static constexpr char CommandList[] = "MPI2GPU_LAUNCH_COMMAND_";
static constexpr char SettingsList[] = "MPI2GPU_LAUNCH_SETTINGS_";

static bool describesThisHost(std::string_view Name) {
  constexpr std::string_view Prefixes[] = {"OMPI_",
                                           "OPAL_",
                                           "PMI",
                                           "PRTE_",
                                           "SLURM",
                                           "SSH_",
                                           "XDG_",
                                           "HOSTNAME",
                                           "DISPLAY",
                                           "TMPDIR",
                                           "CUDA_VISIBLE_DEVICES",
                                           "GPU_DEVICE_ORDINAL"};
  return std::ranges::any_of(Prefixes, [&](std::string_view Prefix) {
    return Name.starts_with(Prefix);
  });
}

/// The names of the variables that go to the hosts. They may stand on the
/// command lines of Open MPI's daemons, so none would trip a remote shell.
static Command sentVariables(const std::set<std::string> &Exported) {
  Command Names;
  for (char **Entry = environ; *Entry; ++Entry) {
    std::string_view Setting = *Entry;
    std::string Name(Setting.substr(0, Setting.find('=')));
    bool Plain =
        !Name.empty() && Name.size() < Setting.size() &&
        std::ranges::all_of(
            Name,
            [](unsigned char C) { return isalnum(C) || C == '_' || C == '.'; });
    if (Plain && (Exported.contains(Name) || !describesThisHost(Name)))
      Names.push_back(Name);
  }
  return Names;
}

/// Returns the list for mpirun, which drops a variable with `=` in its value.
static std::string sendVariables(const std::set<std::string> &Exported) {
  Command Settings;
  for (const std::string &Name : sentVariables(Exported))
    if (const char *Value = getenv(Name.c_str()); strchr(Value, '='))
      Settings.insert(Settings.end(), {Name, Value});
  packWords(SettingsList, Settings);
  std::string List;
  for (const std::string &Name : sentVariables(Exported))
    List += concat(List.empty() ? "" : ";", Name);
  return List;
}

static bool hasUser(const Host &Entry) {
  return Entry.Name.find('@') != std::string::npos;
}

/// Returns the path of a file that lasts as long as this process.
static std::string writeHostFile(const std::string &Name) {
  int File = memfd_create("hostfile", MFD_CLOEXEC);
  if (File < 0 || dprintf(File, "%s\n", Name.c_str()) < 0)
    throw LaunchError("cannot write a hostfile for mpirun: ", strerror(errno),
                      "; name the users in ~/.ssh/config instead");
  return concat("/proc/", getpid(), "/fd/", File);
}

/// Only a command for each entry keeps the processes in the entries' order.
/// mpirun takes a user's name only from a hostfile, and reads none if any
/// command has --host.
static void addEntries(Command &Line, const std::vector<Host> &Hosts) {
  std::string Self = std::filesystem::read_symlink("/proc/self/exe");
  bool HasUsers = std::ranges::any_of(Hosts, hasUser);
  // A daemon that starts others would not know their users.
  if (HasUsers)
    Line.insert(Line.end(), {"--mca", "plm_rsh_no_tree_spawn", "1"});
  std::map<std::string, std::string> Files;
  for (const Host &Each : Hosts) {
    if (HasUsers && !Files.contains(Each.Name))
      Files[Each.Name] = writeHostFile(Each.Name);
    Line.insert(Line.end(),
                {"-np", "1", HasUsers ? "--hostfile" : "--host",
                 HasUsers ? Files[Each.Name] : Each.Name, Self, ":"});
  }
  Line.pop_back();
}

std::string findMpirun() {
  const char *Named = getenv("MPI2GPU_MPIRUN");
  return Named ? Named : MPI2GPU_MPIRUN;
}

Command prepareMpirun(const std::vector<Host> &Hosts, const std::string &Path,
                      const Command &Words,
                      const std::set<std::string> &Exported) {
  std::string Counts;
  for (const Host &Each : Hosts)
    Counts += concat(Counts.empty() ? "" : ",", *Each.Ranks);
  setenv(host::ProcessRanksVariable, Counts.c_str(), /*replace=*/1);
  setenv(host::SupervisedVariable, "1", /*replace=*/1);
  Command Sent = Words;
  Sent.insert(Sent.begin(), Path);
  packWords(CommandList, Sent);
  // Open MPI would otherwise insist on an ssh that it never uses.
  if (std::ranges::all_of(Hosts, &Host::isLocal))
    setenv("OMPI_MCA_plm", "isolated", /*replace=*/0);
  // An OpenCL driver that hwloc loads into mpirun may unblock its signals, and
  // Ctrl-C would then lose the job's last output.
  setenv("HWLOC_COMPONENTS", "-opencl", /*replace=*/0);

  // Each process divides the cores of its host with the others itself.
  Command Line{findMpirun(),
               "--allow-run-as-root",
               "--oversubscribe",
               "--bind-to",
               "none",
               "--mca",
               "mca_base_env_list",
               sendVariables(Exported)};
  addEntries(Line, Hosts);
  return Line;
}

void resumeLaunch() {
  Command Words = unpackWords(CommandList),
          Settings = unpackWords(SettingsList);
  if (Words.size() < 2)
    return;
  for (size_t Index = 0; Index + 1 < Settings.size(); Index += 2)
    setenv(Settings[Index].c_str(), Settings[Index + 1].c_str(), /*replace=*/1);
  try {
    become(Words.front(), {Words.begin() + 1, Words.end()});
  } catch (const LaunchError &Failure) {
    throw LaunchError("host ", host::hostName(), ": ", Failure.what(),
                      "; every host needs the program at the same path");
  }
}

} // namespace mpi2gpu::launcher
