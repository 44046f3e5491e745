// Names the COMMON block that takes most of a rank's globals.

#ifndef MPI2GPU_HOST_LARGESTBLOCK_H
#define MPI2GPU_HOST_LARGESTBLOCK_H

/// The link step writes it for programs that have such blocks.
extern "C" [[gnu::weak]] const char __mpi2gpu_largest_block[];

namespace mpi2gpu::host {

/// The end of a message, or nothing.
inline const char *largestBlock() {
  return __mpi2gpu_largest_block ? __mpi2gpu_largest_block : "";
}

} // namespace mpi2gpu::host

#endif
