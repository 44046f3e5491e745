#include "host/cpu/CpuDevice.h"

#include "abi/CpuDevice.h"
#include "host/cpu/Crash.h"
#include "host/cpu/Memory.h"
#include "host/cpu/Scheduler.h"
#include "host/network/Cores.h"
#include "host/network/Network.h"

using namespace std::chrono_literals;

mpi2gpu::abi::Launch __mpi2gpu_cpu_launch;

namespace mpi2gpu::host {

/// Tells the ranks of the other processes, and of the route to them.
static void connect(Network &Net, abi::Launch &Launch) {
  static abi::Ring Out, In;
  static abi::Route Route{&Out, &In, abi::Reach::Host};
  Endpoint Own{Launch.FirstRank, Launch.Globals, Route, "", Launch.ArenaSize};
  // Ranks may still run while the process exits, so the table is never freed.
  const auto &Table =
      *new DeviceTable(Net.connect({&Own, 1}, Launch.GlobalsStride));
  Launch.ThisDevice = Table.FirstOwn;
  Launch.DeviceCount = Table.Devices.size() - 1;
  Launch.Devices = Table.Devices.data();
  Launch.Routes = &Route;
  Launch.RouteCount = 1;
}

static uint32_t usableCores(const Network *Net) {
  cpu_set_t Allowed = allowedCpus();
  uint32_t Sharers = Net ? Net->roster().CoreSharers : 1;
  return std::max(CPU_COUNT(&Allowed) / Sharers, 1U);
}

void runOnCpu(Job &Work, const abi::Program &Program,
              const StartupData &Startup) {
  const JobOptions &Options = Work.options();
  Network *Net = Work.network();
  uint32_t Ranks = Work.share().RankCount;
  checkRanksFit(Ranks);

  abi::Launch &Launch = __mpi2gpu_cpu_launch;
  Launch.RankCount = Work.rankCount();
  Launch.FirstRank = Work.share().FirstRank;
  Launch.DeviceRankCount = Ranks;
  Launch.DeviceCount = 1;
  std::string Packed(Startup.size(), '\0');
  Startup.pack(Packed.data(), Program.CpuGlobals, Launch)
      .copy(Packed.data(), Packed.size());
  Launch.Globals =
      reserveGlobals(Ranks + (Net != nullptr), Launch.GlobalsStride,
                     Program.CpuGlobals.Alignment);
  if (std::string Warning = warnOfCommonBlocks(Ranks, Launch.GlobalsStride);
      !Warning.empty())
    Work.report(Warning);
  Stacks RankStacks(Ranks, Options.StackSize);
  std::span<char> Arena = reserveArena(Ranks, Options.HeapSize);
  Launch.Arena = Arena.data();
  Launch.ArenaSize = Arena.size();
  if (Net)
    connect(*Net, Launch);

  reportCrashes(Work, RankStacks);
  Scheduler Workers(
      Work, RankStacks, Program,
      std::min(Options.Workers.value_or(usableCores(Net)), Ranks));
  Workers.start();
  while (!Workers.waitUntilIdle(20ms) && !Work.shouldStop()) {
  }
  Work.finish();
}

} // namespace mpi2gpu::host
