// Which GPU threads the ranks become.

#ifndef MPI2GPU_HOST_GPU_PLACEMENT_H
#define MPI2GPU_HOST_GPU_PLACEMENT_H

#include "abi/Launch.h"
#include "host/JobOptions.h"

namespace mpi2gpu::host {

struct GpuShape {
  uint32_t Multiprocessors;
  uint32_t ThreadsPerMultiprocessor;
  uint32_t RegistersPerMultiprocessor;

  uint64_t threads() const {
    return uint64_t{Multiprocessors} * ThreadsPerMultiprocessor;
  }
};

struct Grid {
  uint32_t Blocks;
  uint32_t ThreadsPerBlock;
  abi::Placement Place;
  /// The most registers a thread may have if all blocks are to be resident.
  uint32_t RegisterCap;

  /// Nothing for a thread that is no rank.
  std::optional<uint32_t> rankOf(uint32_t Block, uint32_t Thread) const;
};

/// Spreads the ranks over multiprocessors first, then warps, then lanes, since
/// lanes that diverge take turns. Throws a `LaunchError` if they do not fit.
Grid placeRanks(uint32_t Ranks, const JobOptions &Options, GpuShape Gpu);

} // namespace mpi2gpu::host

#endif
