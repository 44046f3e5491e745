#include "host/gpu/LaunchPlan.h"

#include "host/Text.h"

#include <algorithm>

namespace mpi2gpu::host {

static GpuPlan planGpu(const LaunchPlanner &For, const GpuFacts &Gpu,
                       Portion Ranks, uint32_t Couriers) {
  GpuPlan Plan{Ranks, Couriers};
  Plan.Threads = placeRanks(Ranks.Count, For.Options, Gpu.Shape, Couriers);
  Plan.HardwareStack = planHardwareStack(For.Needs.Stack, /*KnownBytes=*/0,
                                         For.Options, Gpu.Shape, Gpu.FreeBytes);
  uint64_t HardwareStacks = Gpu.Shape.threads() * Plan.HardwareStack.Size;
  Plan.FreeBytes = Gpu.FreeBytes - std::min(Gpu.FreeBytes, HardwareStacks);
  Plan.Memory = planMemory(Ranks.Count, For.Needs.GlobalsBytes, For.Needs.Stack,
                           For.Options, Plan.FreeBytes, Couriers);
  return Plan;
}

std::vector<GpuPlan> LaunchPlanner::plan(uint32_t Ranks) const {
  uint32_t Most = std::min(GpuCount, Ranks);
  std::vector<GpuFacts> Gpus;
  for (uint32_t Count = Options.Devices ? Most : 1;; ++Count) {
    while (Gpus.size() != Count)
      Gpus.push_back(FactsOf(Gpus.size()));
    try {
      std::vector<GpuPlan> Plans;
      Plans.reserve(Count);
      for (const GpuFacts &Gpu : Gpus)
        Plans.push_back(planGpu(*this, Gpu,
                                divideEqually(Ranks, Count, Plans.size()),
                                Count - 1 + HasNetwork));
      return Plans;
    } catch (const LaunchError &Misfit) {
      if (Most == 1)
        throw;
      if (Count == Most)
        throw LaunchError("on each of ", Count, " GPUs, ", Misfit.what());
    }
  }
}

} // namespace mpi2gpu::host
