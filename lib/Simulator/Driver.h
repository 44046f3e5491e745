// The simulator's stand-in for libcuda: the calls of abi/CudaDriver.h and
// abi/Profile.h, which are all that the library exports. The rest is for tests
// that link it statically.

#ifndef MPI2GPU_SIMULATOR_DRIVER_H
#define MPI2GPU_SIMULATOR_DRIVER_H

#include "abi/CudaDriver.h"
#include "abi/Profile.h"

namespace mpi2gpu::cuda {

#define MPI2GPU_DECLARE_CALL(Name, Symbol, Parameters)                         \
  extern "C" [[gnu::visibility("default")]] Result Symbol Parameters;
MPI2GPU_CUDA_DRIVER_CALLS(MPI2GPU_DECLARE_CALL)
#undef MPI2GPU_DECLARE_CALL

} // namespace mpi2gpu::cuda

namespace mpi2gpu::sim {

extern "C" [[gnu::visibility("default")]] abi::SetProfiler mpi2gpuSetProfiler;

/// Goes back to how things were before `cuInit`, as a new process would.
void resetDriver();

/// Of the last kernel that ended in the current context.
abi::Statistics lastStatistics();

} // namespace mpi2gpu::sim

#endif
