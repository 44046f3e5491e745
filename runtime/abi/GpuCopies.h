// What a GPU's `memcpy`, `memmove` and `memset` ask of the platform layer. They
// are linked after everything else, so the link step keeps these by name.

#ifndef MPI2GPU_ABI_GPUCOPIES_H
#define MPI2GPU_ABI_GPUCOPIES_H

#include <stddef.h>

namespace mpi2gpu::abi {

/// Nothing shorter is ever handed to the copiers.
constexpr size_t ShortestErrand = 1024;

} // namespace mpi2gpu::abi

/// Each has the copiers do the work and waits for them, or returns false at
/// once if the caller had better do it.
extern "C" {
bool __mpi2gpu_gpu_copy(void *To, const void *From, size_t Size);
/// For ranges that overlap.
bool __mpi2gpu_gpu_move(void *To, const void *From, size_t Size);
bool __mpi2gpu_gpu_fill(void *To, int Byte, size_t Size);
}

#endif
