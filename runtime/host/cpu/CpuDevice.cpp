#include "host/cpu/CpuDevice.h"

#include "abi/CpuDevice.h"
#include "host/cpu/Crash.h"
#include "host/cpu/Memory.h"
#include "host/cpu/Scheduler.h"

#include <cstring>
#include <sched.h>
#include <thread>

using namespace std::chrono_literals;

mpi2gpu::abi::Launch __mpi2gpu_cpu_launch;

namespace mpi2gpu::host {

static uint32_t usableCores() {
  cpu_set_t Allowed;
  if (sched_getaffinity(0, sizeof Allowed, &Allowed) == 0)
    return CPU_COUNT(&Allowed);
  return std::max(std::thread::hardware_concurrency(), 1U);
}

void runOnCpu(Job &Work, const abi::Program &Program,
              const StartupData &Startup) {
  const JobOptions &Options = Work.options();
  uint32_t Ranks = Work.rankCount();
  checkRanksFit(Ranks);

  abi::Launch &Launch = __mpi2gpu_cpu_launch;
  Launch.RankCount = Launch.DeviceRankCount = Ranks;
  Launch.DeviceCount = 1;
  std::string Packed(Startup.size(), '\0');
  Startup.pack(Packed.data(), Program.CpuGlobals, Launch)
      .copy(Packed.data(), Packed.size());
  Launch.Globals =
      reserveGlobals(Ranks, Launch.GlobalsStride, Program.CpuGlobals.Alignment);
  Stacks RankStacks(Ranks, Options.StackSize);
  std::span<char> Arena = reserveArena(Ranks, Options.HeapSize);
  Launch.Arena = Arena.data();
  Launch.ArenaSize = Arena.size();

  reportCrashes(Work, RankStacks);
  Scheduler Workers(Work, RankStacks, Program.CpuEntry,
                    std::min(Options.Workers.value_or(usableCores()), Ranks));
  Workers.start();
  while (!Workers.waitUntilIdle(20ms) && !Work.shouldStop()) {
  }
  Work.finish();
}

} // namespace mpi2gpu::host
