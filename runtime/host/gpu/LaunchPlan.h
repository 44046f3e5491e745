// What a process will do with its GPUs, decided before anything is loaded. A
// launch carries the plan out, and --dry-run prints it.

#ifndef MPI2GPU_HOST_GPU_LAUNCHPLAN_H
#define MPI2GPU_HOST_GPU_LAUNCHPLAN_H

#include "host/gpu/MemoryPlan.h"

#include <functional>

namespace mpi2gpu::host {

/// What the program needs for each rank or courier.
struct RankNeeds {
  /// Its globals, and all else whose size is fixed.
  uint64_t GlobalsBytes;
  abi::StackNeeds Stack;
};

struct GpuPlan {
  /// Among the ranks of the process.
  Portion Ranks;
  uint32_t Couriers;
  Grid Threads;
  HardwareStackPlan HardwareStack;
  /// What the hardware stacks leave for `Memory`.
  uint64_t FreeBytes;
  MemoryPlan Memory;
};

struct LaunchPlanner {
  /// For the first GPUs: as many as were asked for, or else as few as hold the
  /// ranks. Throws a `LaunchError` that says what does not fit.
  std::vector<GpuPlan> plan(uint32_t Ranks) const;

  const JobOptions &Options;
  RankNeeds Needs;
  bool HasNetwork;
  /// How many GPUs the process may use, and what each is like. Finding that out
  /// takes long, so it is asked only of those that are needed.
  uint32_t GpuCount;
  std::function<GpuFacts(uint32_t Index)> FactsOf;
};

} // namespace mpi2gpu::host

#endif
