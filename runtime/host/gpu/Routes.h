// Lays the routes of abi/Transport.h between a process's GPUs, and from each of
// them to the host.

#ifndef MPI2GPU_HOST_GPU_ROUTES_H
#define MPI2GPU_HOST_GPU_ROUTES_H

#include "host/gpu/GpuDevice.h"

namespace mpi2gpu::host {

/// Has each GPU join the job, once all have allocated their memory.
void layRoutes(Job &Work, std::span<GpuDevice> Gpus, const CudaLibrary &Cuda);

} // namespace mpi2gpu::host

#endif
