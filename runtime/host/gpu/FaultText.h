// Puts the driver's account of a fault in terms of ranks.

#ifndef MPI2GPU_HOST_GPU_FAULTTEXT_H
#define MPI2GPU_HOST_GPU_FAULTTEXT_H

#include "host/gpu/Placement.h"

#include <span>
#include <string>
#include <string_view>

namespace mpi2gpu::host {

/// What runs on one GPU of the process.
struct Crew {
  Grid Threads;
  uint32_t FirstRank = 0;
  uint32_t Couriers = 0;
};

/// The simulator calls a thread "block B, thread T", after "GPU G, " if there
/// are several, and follows that with a colon if the fault is that thread's.
/// NVIDIA's driver names no thread. `Gpu` is the name of the one that stopped.
std::string describeFault(std::string_view Explanation,
                          std::span<const Crew> Crews, std::string_view Gpu);

} // namespace mpi2gpu::host

#endif
