// The levels of the heap that ranks share: the whole arena, and in a big job
// the shards that stand between it and the ranks, each under a lock of its own.

#ifndef MPI2GPU_PLATFORM_ARENA_H
#define MPI2GPU_PLATFORM_ARENA_H

#include "platform/BlockPool.h"

namespace mpi2gpu::platform::arena {

/// From this number up, a block's `Owner` is no rank but a shared pool.
constexpr uint32_t FirstOwner = 1U << 31;

/// Returns null when the arena has no room.
Block *take(size_t Size);
void put(Block *Taken);
bool resize(Block *Taken, size_t Size);

/// The size of the span that a pool asks for, to serve a block of `Size`. Spans
/// grow with the pool, up to `Limit`, and equal blocks fill them exactly.
inline size_t spanSizeFor(const BlockPool &Pool, size_t Size, size_t Limit) {
  // Each span costs a lock, so one should hold the requests of a halo exchange.
  constexpr size_t Smallest = 1536;
  size_t Wanted = Smallest + Pool.held() / 2;
  size_t Count = (Wanted < Limit ? Wanted : Limit) / Size;
  return (Count ? Count : 1) * Size + BlockPool::SpanOverhead;
}

} // namespace mpi2gpu::platform::arena

#endif
