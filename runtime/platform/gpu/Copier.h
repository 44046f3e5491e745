// What the kernel's copiers run.

#ifndef MPI2GPU_PLATFORM_GPU_COPIER_H
#define MPI2GPU_PLATFORM_GPU_COPIER_H

#include "platform/Platform.h"

/// All lanes of a warp call this. It runs errands until `IsOver` is set and its
/// queue is empty.
extern "C" void
__mpi2gpu_serve_errands(const mpi2gpu::platform::Atomic<uint32_t> &IsOver);

#endif
