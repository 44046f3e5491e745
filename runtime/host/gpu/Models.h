// GPUs that --dry-run can plan for without having one.

#ifndef MPI2GPU_HOST_GPU_MODELS_H
#define MPI2GPU_HOST_GPU_MODELS_H

#include "host/gpu/Placement.h"

namespace mpi2gpu::host {

/// Ignores case. Throws a `LaunchError` that lists the models.
GpuFacts findGpuModel(std::string_view Name);

} // namespace mpi2gpu::host

#endif
