// The `gpu` and `sim` devices: a process's ranks are the threads of one
// cooperative grid on each of its GPUs.

#ifndef MPI2GPU_HOST_GPU_GPUJOB_H
#define MPI2GPU_HOST_GPU_GPUJOB_H

#include "host/Job.h"
#include "host/StartupData.h"
#include "host/gpu/CudaLibrary.h"

namespace mpi2gpu::host {

/// Throws a `LaunchError`, or ends with `Job::finish`.
[[noreturn]] void runOnGpu(Job &Work, const abi::Program &Program,
                           const StartupData &Startup, const CudaLibrary &Cuda);

} // namespace mpi2gpu::host

#endif
