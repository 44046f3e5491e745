// Lays the routes of abi/Transport.h between a process's GPUs, and from each of
// them to the host.

#ifndef MPI2GPU_HOST_GPU_ROUTES_H
#define MPI2GPU_HOST_GPU_ROUTES_H

#include "host/gpu/GpuDevice.h"

namespace mpi2gpu::host {

/// How many each GPU has, if the process uses so many.
uint32_t countRoutes(const Job &Work, uint32_t Gpus);

/// Has each GPU join the job, once all have allocated their memory.
void layRoutes(Job &Work, std::span<GpuDevice> Gpus, const CudaLibrary &Cuda);

} // namespace mpi2gpu::host

#endif
