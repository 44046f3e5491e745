// Which GPU a rank runs on, and which of its threads become ranks, couriers and
// copiers.

#ifndef MPI2GPU_HOST_GPU_PLACEMENT_H
#define MPI2GPU_HOST_GPU_PLACEMENT_H

#include "abi/Launch.h"
#include "host/Arithmetic.h"
#include "host/JobOptions.h"

namespace mpi2gpu::host {

/// The GPUs of one of a host's processes. If there are too few it gets another
/// process's, which the network then refuses by name.
Portion divideGpus(uint32_t Visible, uint32_t Processes, uint32_t Index);

struct GpuShape {
  uint32_t Multiprocessors;
  uint32_t ThreadsPerMultiprocessor;
  uint32_t RegistersPerMultiprocessor;
  uint32_t BlocksPerMultiprocessor;

  uint64_t threads() const {
    return uint64_t{Multiprocessors} * ThreadsPerMultiprocessor;
  }
};

/// All that a plan depends on.
struct GpuFacts {
  std::string Name;
  GpuShape Shape;
  /// Before the program is loaded.
  uint64_t FreeBytes;
};

struct Grid {
  uint32_t ThreadsPerBlock;
  abi::Placement Place;
  /// The most registers a thread may have if all blocks are to be resident.
  uint32_t RegisterCap;

  uint32_t blocks() const { return Place.RankBlocks + Place.ServiceBlocks; }
  /// Among the GPU's ranks. Nothing for a thread that is no rank.
  std::optional<uint32_t> rankOf(uint32_t Block, uint32_t Thread) const;
};

/// Spreads the ranks over multiprocessors first, then warps, then lanes, since
/// lanes that diverge take turns. Copiers are left out if they would take
/// the room of ranks. Throws a `LaunchError` if the rest does not fit.
Grid placeRanks(uint32_t Ranks, const JobOptions &Options, GpuShape Gpu,
                uint32_t Couriers = 0);

/// For `GpuLaunch::ShortestErrand`.
uint64_t shortestErrand(uint32_t Ranks, uint32_t Copiers);

} // namespace mpi2gpu::host

#endif
