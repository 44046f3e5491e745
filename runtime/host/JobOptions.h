// The description of a job. rv1run passes it to the executable in environment
// variables, which is also how srun or a user can start one directly.

#ifndef MPI2GPU_HOST_JOBOPTIONS_H
#define MPI2GPU_HOST_JOBOPTIONS_H

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mpi2gpu::host {

enum class DeviceKind { Auto, Gpu, Sim, Cpu };

const char *nameOf(DeviceKind Kind);

struct RankRange {
  uint32_t First, Last;

  uint32_t size() const { return Last - First + 1; }
};

struct JobOptions {
  /// Throws a `LaunchError` that names the variable with the bad value.
  static JobOptions fromEnvironment();

  std::optional<uint32_t> Ranks;
  std::optional<DeviceKind> Device;
  std::optional<uint32_t> ThreadsPerBlock;
  std::optional<uint32_t> BlocksPerDevice;
  /// GPUs for each process.
  std::optional<uint32_t> Devices;
  bool AvoidsPeerAccess = false;
  std::optional<uint32_t> Workers;
  /// For each rank.
  std::optional<uint64_t> StackSize;
  std::optional<uint64_t> HeapSize;
  bool TagOutput = false;
  /// In seconds.
  std::optional<double> Timeout;

  bool IsDryRun = false;
  /// What a dry run plans for. If empty, the device that is there.
  std::string GpuModel;
  bool ShowsStatistics = false;
  std::string TraceFile;
  std::optional<RankRange> TracedRanks;
  /// In the whole job, before it becomes text.
  uint64_t TraceSize = 16 << 20;

  bool isObserved() const { return ShowsStatistics || !TraceFile.empty(); }

  /// For rv1run, which starts the processes.
  std::string Hosts;
  std::string HostFile;
  /// The ranks of each process. If empty, they divide the job equally.
  std::vector<uint32_t> ProcessRanks;
  /// In seconds, with 0 for never.
  uint32_t HostTimeout = 6;
};

struct JobOption {
  const char *Flag;
  const char *Variable;
  /// Null for a switch.
  const char *ValueName;
  const char *Help;
  void (*Store)(JobOptions &, std::string_view Value);
  /// The first executable format that knows it. Earlier ones would ignore it.
  uint64_t Since = 1;

  /// Whether the environment asks for it.
  bool isGiven() const;

  /// `Source` is the flag or the variable, for the `LaunchError`.
  void parse(JobOptions &Into, std::string_view Source,
             std::string_view Value) const;
};

std::span<const JobOption> jobOptions();

inline constexpr char ProcessRanksVariable[] = "MPI2GPU_PROCESS_RANKS";

/// Lets the launcher supply its own simulator to an executable built elsewhere.
inline constexpr char SimulatorVariable[] = "MPI2GPU_SIM_LIBRARY";
inline constexpr char SimulatorLibrary[] = "libmpi2gpu-sim.so";

} // namespace mpi2gpu::host

#endif
