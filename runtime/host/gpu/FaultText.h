// Puts the driver's account of a fault in terms of ranks.

#ifndef MPI2GPU_HOST_GPU_FAULTTEXT_H
#define MPI2GPU_HOST_GPU_FAULTTEXT_H

#include "host/gpu/Placement.h"

#include <string>
#include <string_view>

namespace mpi2gpu::host {

/// The simulator calls a thread "block B, thread T", and follows that with a
/// colon if the fault is that thread's. NVIDIA's driver names no thread.
std::string describeFault(std::string_view Explanation, const Grid &Threads);

} // namespace mpi2gpu::host

#endif
