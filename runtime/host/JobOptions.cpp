#include "host/JobOptions.h"

#include "host/Text.h"
#include "host/WholeNumber.h"
#include "host/gpu/Models.h"
#include "plan/planner/Planner.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <ranges>

namespace mpi2gpu::host {

static uint64_t parseNumber(std::string_view Text, uint64_t Least,
                            uint64_t Most) {
  if (std::optional<uint64_t> Value = readWholeNumber(Text, Least, Most))
    return *Value;
  throw LaunchError("give a whole number from ", Least, " to ", Most);
}

/// 4096, 64k, 64KB, 64KiB and 1.5G. Units are powers of 1024.
static uint64_t parseSize(std::string_view Text) {
  double Value = 0;
  auto [End, Failure] = std::from_chars(Text.begin(), Text.end(), Value,
                                        std::chars_format::fixed);
  std::string Unit(End, Text.end());
  for (char &Letter : Unit)
    Letter = static_cast<char>(tolower(Letter));
  size_t Power = std::string_view("kmgt").find(Unit[0]) + 1;
  if (Power > 0)
    Unit.erase(0, Unit.ends_with("ib") ? 2 : 1);
  Value = std::ldexp(Value, 10 * static_cast<int>(Power));
  if (Failure != std::errc() || !(Unit.empty() || Unit == "b") ||
      !(Value >= 1 && Value <= 0x1p50))
    throw LaunchError("give a size from 1 to 1024T, such as 512K, 64M or 2G");
  return static_cast<uint64_t>(Value);
}

static double parseSeconds(std::string_view Text) {
  double Value = 0;
  auto [End, Failure] = std::from_chars(Text.begin(), Text.end(), Value,
                                        std::chars_format::fixed);
  if (Failure != std::errc() || End != Text.end() ||
      !(Value > 0 && Value <= 1e9))
    throw LaunchError("give a number of seconds above 0, such as 60 or 0.5");
  return Value;
}

/// 7, or 0-99.
static RankRange parseRanks(std::string_view Text) {
  size_t Dash = Text.find('-');
  uint32_t First = parseNumber(Text.substr(0, Dash), 0, INT32_MAX);
  if (Dash == Text.npos)
    return {First, First};
  return {First,
          uint32_t(parseNumber(Text.substr(Dash + 1), First, INT32_MAX))};
}

const char *nameOf(DeviceKind Kind) {
  constexpr const char *Names[] = {"auto", "gpu", "sim", "cpu"};
  return Names[static_cast<size_t>(Kind)];
}

static DeviceKind parseDevice(std::string_view Text) {
  using enum DeviceKind;
  for (DeviceKind Kind : {Auto, Gpu, Sim, Cpu})
    if (Text == nameOf(Kind))
      return Kind;
  throw LaunchError("choose auto, gpu, sim or cpu");
}

static void checkPlan(std::string_view Text) {
  const std::string Override(Text);
  if (const char *Mistake = plan::findMistake(Override.c_str()))
    throw LaunchError("'", std::string_view(Mistake, strcspn(Mistake, ",")),
                      "' names no algorithm; mpi2gpu-plan lists them");
}

static constexpr JobOption Table[] = {
    {"-np", "MPI2GPU_NP", "N", "the number of ranks",
     [](JobOptions &Job, std::string_view Value) {
       Job.Ranks = parseNumber(Value, 1, INT32_MAX);
     }},
    {"--device", "MPI2GPU_DEVICE", "NAME",
     "auto (the GPU if there is one), gpu, sim or cpu",
     [](JobOptions &Job, std::string_view Value) {
       Job.Device = parseDevice(Value);
     }},
    {"--threads-per-block", "MPI2GPU_THREADS_PER_BLOCK", "T",
     "gpu, sim: pack the ranks into blocks of T threads",
     [](JobOptions &Job, std::string_view Value) {
       Job.ThreadsPerBlock = parseNumber(Value, 1, 1024);
     }},
    {"--blocks-per-device", "MPI2GPU_BLOCKS_PER_DEVICE", "B",
     "gpu, sim: divide the ranks among B blocks",
     [](JobOptions &Job, std::string_view Value) {
       Job.BlocksPerDevice = parseNumber(Value, 1, INT32_MAX);
     }},
    {"--devices", "MPI2GPU_DEVICES", "D",
     "gpu, sim: GPUs for each process (default: as few as hold its ranks)",
     [](JobOptions &Job, std::string_view Value) {
       Job.Devices = parseNumber(Value, 1, 64);
     }},
    {"--no-peer-access", "MPI2GPU_NO_PEER_ACCESS", nullptr,
     "gpu, sim: GPUs talk through the host's memory",
     [](JobOptions &Job, std::string_view Value) {
       Job.AvoidsPeerAccess = parseNumber(Value, 0, 1);
     }},
    {"--host", "MPI2GPU_HOST", "A,B[:RANKS]", "run one process for each entry",
     [](JobOptions &Job, std::string_view Value) { Job.Hosts = Value; }},
    {"--hostfile", "MPI2GPU_HOSTFILE", "FILE", "the same, with an entry a line",
     [](JobOptions &Job, std::string_view Value) { Job.HostFile = Value; }},
    {"--host-timeout", "MPI2GPU_HOST_TIMEOUT", "SECONDS",
     "give up on a silent host (default: 6; 0: never)",
     [](JobOptions &Job, std::string_view Value) {
       Job.HostTimeout = parseNumber(Value, 0, 86400);
     }},
    {"--workers", "MPI2GPU_WORKERS", "W",
     "cpu: threads that run ranks (default: one a core)",
     [](JobOptions &Job, std::string_view Value) {
       Job.Workers = parseNumber(Value, 1, 4096);
     }},
    {"--stack-size", "MPI2GPU_STACK_SIZE", "SIZE",
     "each rank's stack, such as 64K",
     [](JobOptions &Job, std::string_view Value) {
       Job.StackSize = parseSize(Value);
     }},
    {"--heap-size", "MPI2GPU_HEAP_SIZE", "SIZE",
     "the heap for each rank; ranks draw on the total",
     [](JobOptions &Job, std::string_view Value) {
       Job.HeapSize = parseSize(Value);
     }},
    {"--tag-output", "MPI2GPU_TAG_OUTPUT", nullptr,
     "put the rank's number before each line",
     [](JobOptions &Job, std::string_view Value) {
       Job.TagOutput = parseNumber(Value, 0, 1);
     }},
    {"--timeout", "MPI2GPU_TIMEOUT", "SECONDS",
     "print where every rank is and end the job after so long",
     [](JobOptions &Job, std::string_view Value) {
       Job.Timeout = parseSeconds(Value);
     },
     /*Since=*/3},
    // The ranks read this one themselves.
    {"--plan", plan::OverrideVariable, "LIST",
     "algorithms for collectives, such as ring or alltoall=bruck",
     [](JobOptions &, std::string_view Value) { checkPlan(Value); }},
    {"--dry-run", "MPI2GPU_DRY_RUN", nullptr,
     "print the placement and the most ranks that fit, and run nothing",
     [](JobOptions &Job, std::string_view Value) {
       Job.IsDryRun = parseNumber(Value, 0, 1);
     },
     /*Since=*/3},
    {"--gpu-model", "MPI2GPU_GPU_MODEL", "NAME",
     "with --dry-run: plan for a V100, A100, H100 or the like",
     [](JobOptions &Job, std::string_view Value) {
       Job.GpuModel = findGpuModel(Value).Name;
     },
     /*Since=*/3},
    {"--stats", "MPI2GPU_STATS", nullptr,
     "print time and bytes by MPI call, and peak heap and stack",
     [](JobOptions &Job, std::string_view Value) {
       Job.ShowsStatistics = parseNumber(Value, 0, 1);
     }},
    {"--trace", "MPI2GPU_TRACE", "FILE",
     "write a timeline of MPI calls, which Perfetto opens",
     [](JobOptions &Job, std::string_view Value) {
       if (Value.empty())
         throw LaunchError("name a file, such as trace.json");
       Job.TraceFile = Value;
     },
     /*Since=*/3},
    {"--trace-ranks", "MPI2GPU_TRACE_RANKS", "FIRST-LAST",
     "the ranks in the trace (default: 0-1023)",
     [](JobOptions &Job, std::string_view Value) {
       Job.TracedRanks = parseRanks(Value);
     },
     /*Since=*/3},
    {"--trace-size", "MPI2GPU_TRACE_SIZE", "SIZE",
     "memory for the trace, which keeps the last calls (default: 16M)",
     [](JobOptions &Job, std::string_view Value) {
       Job.TraceSize = parseSize(Value);
     },
     /*Since=*/3},
    // The simulator reads this one itself.
    {"--sim-seed", "MPI2GPU_SIM_SEED", "S",
     "sim: chooses the order in which threads run",
     [](JobOptions &, std::string_view Value) {
       parseNumber(Value, 0, UINT64_MAX);
     }},
};

/// rv1run works it out from the hosts, so it has no flag.
static constexpr JobOption RanksOfProcesses{
    nullptr, ProcessRanksVariable, nullptr, nullptr,
    [](JobOptions &Job, std::string_view Value) {
      for (auto Count : std::views::split(Value, ','))
        Job.ProcessRanks.push_back(
            parseNumber({Count.begin(), Count.end()}, 1, INT32_MAX));
    }};

std::span<const JobOption> jobOptions() { return Table; }

bool JobOption::isGiven() const {
  const char *Value = getenv(Variable);
  return Value && *Value && (ValueName || strcmp(Value, "0") != 0);
}

void JobOption::parse(JobOptions &Into, std::string_view Source,
                      std::string_view Value) const {
  try {
    Store(Into, Value);
  } catch (const LaunchError &Remedy) {
    throw LaunchError("'", Value, "' is not valid for ", Source, "; ",
                      Remedy.what());
  }
}

static void checkTogether(const JobOptions &Options) {
  if (!Options.GpuModel.empty() && !Options.IsDryRun)
    throw LaunchError("nothing can run on a --gpu-model; add --dry-run");
  if (!Options.GpuModel.empty() &&
      (Options.Device == DeviceKind::Cpu || Options.Device == DeviceKind::Sim))
    throw LaunchError(
        "--gpu-model plans for a GPU; leave out that or --device");
}

JobOptions JobOptions::fromEnvironment() {
  JobOptions Options;
  auto Read = [&](const JobOption &Option) {
    if (const char *Value = getenv(Option.Variable); Value && *Value)
      Option.parse(Options, Option.Variable, Value);
  };
  std::ranges::for_each(Table, Read);
  Read(RanksOfProcesses);
  checkTogether(Options);
  return Options;
}

} // namespace mpi2gpu::host
