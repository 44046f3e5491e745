#include "Mpirun.h"

#include "host/JobOptions.h"
#include "host/Launcher.h"
#include "host/Text.h"

#include <algorithm>
#include <filesystem>
#include <unistd.h>

namespace mpi2gpu::launcher {

using host::concat;
using host::LaunchError;

static constexpr char PathVariable[] = "MPI2GPU_LAUNCH_PATH";

static std::string wordVariable(size_t Index) {
  return concat("MPI2GPU_LAUNCH_WORD_", Index);
}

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

/// The list is on the command lines of Open MPI's daemons, so it has no values,
/// and no name that a remote shell would trip over.
static std::string listVariables(const std::set<std::string> &Exported) {
  std::string List;
  for (char **Entry = environ; *Entry; ++Entry) {
    std::string_view Setting = *Entry;
    std::string Name(Setting.substr(0, Setting.find('=')));
    bool Plain =
        !Name.empty() && std::ranges::all_of(Name, [](unsigned char C) {
          return isalnum(C) || C == '_' || C == '.';
        });
    if (Plain && (Exported.contains(Name) || !describesThisHost(Name)))
      List += concat(List.empty() ? "" : ";", Name);
  }
  return List;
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
  setenv(PathVariable, Path.c_str(), /*replace=*/1);
  for (size_t Index = 0; Index < Words.size(); ++Index)
    setenv(wordVariable(Index).c_str(), Words[Index].c_str(), /*replace=*/1);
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
               listVariables(Exported)};
  std::string Self = std::filesystem::read_symlink("/proc/self/exe");
  // Only a command for each entry keeps the processes in the entries' order.
  for (const Host &Each : Hosts)
    Line.insert(Line.end(), {"-np", "1", "--host", Each.Name, Self, ":"});
  Line.pop_back();
  return Line;
}

void resumeLaunch() {
  auto Take = [](const std::string &Name) {
    const char *Set = getenv(Name.c_str());
    auto Value = Set ? std::optional<std::string>(Set) : std::nullopt;
    unsetenv(Name.c_str());
    return Value;
  };
  std::optional<std::string> Path = Take(PathVariable);
  Command Words;
  while (std::optional<std::string> Word = Take(wordVariable(Words.size())))
    Words.push_back(*Word);
  if (!Path || Words.empty())
    return;
  try {
    become(*Path, Words);
  } catch (const LaunchError &Failure) {
    char Name[256] = {};
    gethostname(Name, sizeof Name - 1);
    throw LaunchError("host ", Name, ": ", Failure.what(),
                      "; every host needs the program at the same path");
  }
}

} // namespace mpi2gpu::launcher
