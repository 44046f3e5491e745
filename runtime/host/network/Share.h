// The part of a job that one of its processes runs.

#ifndef MPI2GPU_HOST_NETWORK_SHARE_H
#define MPI2GPU_HOST_NETWORK_SHARE_H

#include <cstdint>

namespace mpi2gpu::host {

struct Share {
  uint32_t FirstRank = 0;
  uint32_t RankCount = 1;
  /// The processes that must divide the visible GPUs, being on this host with
  /// the same `CUDA_VISIBLE_DEVICES`, and which of them this one is.
  uint32_t GpuSharers = 1;
  uint32_t GpuSharer = 0;
};

} // namespace mpi2gpu::host

#endif
