#include "host/gpu/GpuDryRun.h"

#include "host/Arithmetic.h"
#include "host/DryRun.h"
#include "host/gpu/Models.h"

namespace mpi2gpu::host {

static std::string describeThreads(const GpuPlan &Plan, GpuShape Gpu) {
  const Grid &Threads = Plan.Threads;
  const abi::Placement &Place = Threads.Place;
  uint64_t Resident =
      divideUp(Threads.blocks(), Gpu.Multiprocessors) * Threads.ThreadsPerBlock;
  return planLine("placement", Place.RankBlocks, " x ", Threads.ThreadsPerBlock,
                  " threads; ranks: ", Place.RanksPerBlock, " a block, ",
                  Place.RanksPerWarp, " a warp") +
         planLine("services", Place.ServiceBlocks, " x ",
                  Threads.ThreadsPerBlock, " threads; copiers: ", Place.Copiers,
                  ", couriers: ", Plan.Couriers) +
         planLine("registers", "at most ", Threads.RegisterCap,
                  " a thread, with ", Resident, " of a multiprocessor's ",
                  Gpu.ThreadsPerMultiprocessor, " threads resident");
}

static std::string describeMemory(const GpuPlan &Plan, GpuShape Gpu,
                                  RankNeeds Needs) {
  uint64_t Slots = Plan.Ranks.Count + Plan.Couriers;
  auto [Stack, Arena] = Plan.Memory;
  const abi::StackNeeds &Calls = Needs.Stack;
  return planLine("globals", eachAndInAll(Needs.GlobalsBytes,
                                          Slots * Needs.GlobalsBytes)) +
         planLine("stack", eachAndInAll(Stack, Slots * Stack),
                  "; the deepest calls need ", Size{Calls.RankStack},
                  Calls.Recursive ? ", and recursion more"
                  : Calls.Dynamic ? ", and variable-length arrays more"
                                  : "") +
         planLine("hardware stack", Size{Plan.HardwareStack.Size},
                  " a thread, ", Size{Gpu.threads() * Plan.HardwareStack.Size},
                  " for all that the GPU could hold") +
         planLine("heap", eachAndInAll(Arena / Plan.Ranks.Count, Arena));
}

void rehearseOnGpus(Job &Work, std::string_view Device,
                    const LaunchPlanner &Planner) {
  // A GPU that cannot be opened must not be taken for ranks that do not fit.
  std::vector<GpuFacts> Gpus;
  while (Gpus.size() != Planner.GpuCount)
    Gpus.push_back(Planner.FactsOf(Gpus.size()));

  printDryRun(Work, Device, [&](uint32_t Ranks) {
    std::string Text;
    for (uint32_t Index = 0; const GpuPlan &Plan : Planner.plan(Ranks)) {
      const GpuFacts &Gpu = Gpus[Index];
      uint32_t First = Work.share().FirstRank + Plan.Ranks.First;
      Text += concat("GPU ", Index++, " (", Gpu.Name, ", ",
                     Gpu.Shape.Multiprocessors, " multiprocessors, ",
                     Size{Gpu.FreeBytes}, " free): ranks ", First, " to ",
                     First + Plan.Ranks.Count - 1, "\n",
                     describeThreads(Plan, Gpu.Shape),
                     describeMemory(Plan, Gpu.Shape, Planner.Needs));
    }
    return Text;
  });
}

void rehearseOnModel(Job &Work, RankNeeds Needs) {
  const JobOptions &Options = Work.options();
  GpuFacts Model = findGpuModel(Options.GpuModel);
  rehearseOnGpus(Work, "a model of the " + Model.Name,
                 {Options, Needs, Work.network() != nullptr,
                  Options.Devices.value_or(1),
                  [&](uint32_t) { return Model; }});
}

} // namespace mpi2gpu::host
