#include "host/cpu/CpuDevice.h"

#include "abi/CpuDevice.h"
#include "host/Arithmetic.h"
#include "host/DryRun.h"
#include "host/cpu/Crash.h"
#include "host/cpu/Memory.h"
#include "host/cpu/Scheduler.h"
#include "host/network/Cores.h"
#include "host/network/Network.h"
#include "host/observe/Observer.h"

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

static uint32_t countWorkers(const Job &Work, uint32_t Ranks) {
  return std::min(Work.options().Workers.value_or(usableCores(Work.network())),
                  Ranks);
}

static RankMemory reserveMemory(const Job &Work, const abi::Program &Program,
                                const StartupData &Startup, uint32_t Ranks) {
  return {Ranks, Work.network() != nullptr,
          Startup.globalsStride(Program.CpuGlobals),
          Program.CpuGlobals.Alignment, Work.options()};
}

static char *reserveRecords(Reservation &Pages, uint64_t Bytes) {
  if (Bytes && !Pages.reserve(Bytes))
    throw LaunchError("there is no room for ", Size{Bytes},
                      " of records; lower --trace-size, or run fewer ranks");
  return Pages.data();
}

static void startRecording(Job &Work, const abi::Program &Program,
                           abi::Launch &Launch) {
  Recording Layout(Work.options(), Program.CpuCalls, Launch);
  static Reservation Ledger, Trace;
  Launch.Observed = Layout.layOut(reserveRecords(Ledger, Layout.ledgerBytes()),
                                  reserveRecords(Trace, Layout.traceBytes()));
  Work.observer().addDevice(Layout, Launch.Observed);
}

static void sendSummary(Job &Work, const abi::Program &Program,
                        const abi::Launch &Launch, const Stacks &RankStacks) {
  for (uint32_t Slot = 0; Slot != Launch.DeviceRankCount; ++Slot)
    Launch.Observed.Ranks[Slot].Stack.RankStack = RankStacks.deepestUse(Slot);
  Work.observer().sendSummary(
      Summary::of({Work.options(), Program.CpuCalls, Launch}, Launch.Observed,
                  Launch.ArenaSize, {.RankStack = RankStacks.size()}));
}

void rehearseOnCpu(Job &Work, const abi::Program &Program,
                   const StartupData &Startup) {
  printDryRun(Work, "cpu", [&](uint32_t Ranks) {
    RankMemory Memory = reserveMemory(Work, Program, Startup, Ranks);
    uint64_t Workers = countWorkers(Work, Ranks);
    uint64_t Globals = Startup.globalsStride(Program.CpuGlobals);
    uint64_t Stack = Memory.RankStacks.size(), Heap = Memory.Arena.size();
    return "CPU (sizes are of address space, which takes memory once it is "
           "touched)\n" +
           planLine("placement", "worker threads: ", Workers,
                    "; ranks: ", divideUp(Ranks, Workers), " a worker") +
           planLine("globals", eachAndInAll(Globals, Ranks * Globals)) +
           planLine("stack", eachAndInAll(Stack, Ranks * Stack)) +
           planLine("heap", eachAndInAll(Heap / Ranks, Heap));
  });
}

void runOnCpu(Job &Work, const abi::Program &Program,
              const StartupData &Startup) {
  Network *Net = Work.network();
  uint32_t Ranks = Work.share().RankCount;
  RankMemory Memory = reserveMemory(Work, Program, Startup, Ranks);

  abi::Launch &Launch = __mpi2gpu_cpu_launch;
  Launch.RankCount = Work.rankCount();
  Launch.FirstRank = Work.share().FirstRank;
  Launch.DeviceRankCount = Ranks;
  Launch.DeviceCount = 1;
  std::string Packed(Startup.size(), '\0');
  Startup.pack(Packed.data(), Program.CpuGlobals, Launch)
      .copy(Packed.data(), Packed.size());
  Launch.Globals = Memory.Globals;
  Launch.Arena = Memory.Arena.data();
  Launch.ArenaSize = Memory.Arena.size();
  if (std::string Warning = warnOfCommonBlocks(Ranks, Launch.GlobalsStride);
      !Warning.empty())
    Work.report(Warning);
  if (Work.options().isObserved())
    startRecording(Work, Program, Launch);
  if (Net)
    connect(*Net, Launch);

  reportCrashes(Work, Memory.RankStacks);
  Scheduler Workers(Work, Memory.RankStacks, Program,
                    countWorkers(Work, Ranks));
  Workers.start();
  while (!Workers.waitUntilEnded(20ms) && !Work.shouldStop()) {
  }
  if (Work.options().ShowsStatistics && Workers.haveAllEnded())
    sendSummary(Work, Program, Launch, Memory.RankStacks);
  Work.finish();
}

} // namespace mpi2gpu::host
