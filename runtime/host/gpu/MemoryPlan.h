// How a GPU's memory is divided between stacks, globals and the heap.

#ifndef MPI2GPU_HOST_GPU_MEMORYPLAN_H
#define MPI2GPU_HOST_GPU_MEMORYPLAN_H

#include "abi/Program.h"
#include "host/gpu/Placement.h"

namespace mpi2gpu::host {

struct HardwareStackPlan {
  uint64_t Size;
  /// The depth at which a recursive function reports an overflow.
  uint64_t RecursionLimit;
};

/// `KnownBytes` is the need that the driver sees, which leaves out recursion.
/// Throws a `LaunchError` if no thread can have so much.
HardwareStackPlan planHardwareStack(abi::StackNeeds Needs, uint64_t KnownBytes,
                                    const JobOptions &Options, GpuShape Gpu,
                                    uint64_t FreeBytes);

struct MemoryPlan {
  uint64_t StackSize;
  uint64_t ArenaSize;
};

/// Throws a `LaunchError` that shows what takes the room.
MemoryPlan planMemory(uint32_t Ranks, uint64_t GlobalsStride,
                      abi::StackNeeds Needs, const JobOptions &Options,
                      uint64_t FreeBytes, uint32_t Couriers = 0);

/// The `FreeBytes` of the final plan. It is that of the first one, unless
/// loading the program took more than such a plan leaves for it.
uint64_t freeAfterLoading(uint64_t PlannedBytes, uint64_t FreeBytes);

} // namespace mpi2gpu::host

#endif
