// The heap. All ranks of a device draw on one arena, in shares as unequal as
// they like, and any of them can reach and release any block.

#ifndef MPI2GPU_PLATFORM_HEAP_H
#define MPI2GPU_PLATFORM_HEAP_H

#include <stddef.h>

namespace mpi2gpu::platform {

constexpr size_t HeapAlignment = 16;

/// Returns null when the arena has no room. `Alignment` is a power of two.
[[gnu::malloc]] void *allocate(size_t Size, size_t Alignment = HeapAlignment);

/// Like `realloc`. Returns null, and leaves the block, when there is no room.
void *reallocate(void *Content, size_t Size);

/// Takes null, or a block of any rank, also of one that has ended.
void release(void *Content);

/// How many bytes the block has room for: at least as many as were asked for.
size_t usableSize(void *Content);

} // namespace mpi2gpu::platform

#endif
