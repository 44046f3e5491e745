#include "platform/Arena.h"

#include "platform/Lock.h"
#include "platform/Observation.h"

namespace mpi2gpu::platform::arena {
namespace {

struct alignas(64) SharedPool {
  Lock Guard;
  BlockPool Blocks;
};

constexpr uint32_t RanksPerShard = 64;
constexpr uint32_t MostShards = 1024;
constexpr uint32_t Root = MostShards;

/// Smaller blocks keep their pages, as they are likely to be used again soon.
constexpr size_t SmallestDiscarded = 32 << 20;

/// A shard's lock is taken before the root's.
MPI2GPU_SHARED SharedPool Pools[MostShards + 1];

} // namespace

static uint32_t shardCount() {
  uint32_t Count = launch().DeviceRankCount / RanksPerShard;
  return Count < MostShards ? Count : MostShards;
}

/// What leaves the root is in use, whichever level holds it.
static void count(uint32_t Pool, int64_t Bytes) {
  if (observation::isOn() && Pool == Root)
    observation::countHeap(Bytes);
}

static Block *ownedBy(uint32_t Pool, Block *Taken) {
  if (Taken)
    Taken->Owner = FirstOwner + Pool;
  return Taken;
}

[[gnu::noinline]] static Block *takeFrom(uint32_t Pool, size_t Size,
                                         bool Thorough) {
  LockGuard Guard(Pools[Pool].Guard);
  BlockPool &Blocks = Pools[Pool].Blocks;
  if (Pool == Root && !Blocks.held()) {
    auto *Whole = reinterpret_cast<Block *>(launch().Arena);
    Whole->Size = launch().ArenaSize & -sizeof(Block);
    Blocks.add(Whole);
  }
  Block *Taken = Blocks.take(Size, Thorough);
  if (Taken)
    count(Pool, Taken->Size);
  return ownedBy(Pool, Taken);
}

/// The lock is held while the shard grows, so one rank does that for all.
static Block *takeFromShard(uint32_t Shard, size_t Size, size_t SpanLimit) {
  LockGuard Guard(Pools[Shard].Guard);
  BlockPool &Blocks = Pools[Shard].Blocks;
  for (;;) {
    if (Block *Taken = Blocks.take(Size))
      return ownedBy(Shard, Taken);
    Block *Span = takeFrom(Root, spanSizeFor(Blocks, Size, SpanLimit), false);
    if (!Span)
      return nullptr;
    Blocks.add(Span);
  }
}

/// The last resort: what other shards hold in reserve.
static Block *scavenge(size_t Size) {
  for (uint32_t Shard = 0; Shard < shardCount(); ++Shard) {
    if (Block *Taken = takeFrom(Shard, Size, true))
      return Taken;
    Pools[Shard].Guard.lock();
    Block *Span = Pools[Shard].Blocks.takeEmptySpan();
    Pools[Shard].Guard.unlock();
    put(Span);
  }
  return takeFrom(Root, Size, true);
}

[[gnu::noinline, clang::minsize]] Block *take(size_t Size) {
  Block *Taken = nullptr;
  if (uint32_t Shards = shardCount()) {
    // The shards' newest spans are at most a sixteenth of the arena. Only a
    // block of more than a rank's even share goes past them.
    size_t SpanLimit = launch().ArenaSize / 16 / Shards;
    if (Size <= SpanLimit / 4)
      Taken = takeFromShard(target::slot() % Shards, Size, SpanLimit);
  }
  if (!Taken)
    Taken = takeFrom(Root, Size, false);
  return Taken ? Taken : scavenge(Size);
}

[[gnu::noinline, clang::minsize]] void put(Block *Taken) {
  while (Taken) {
    if (Taken->Size >= SmallestDiscarded)
      discard(Taken->content(), Taken->Size - sizeof(Block));
    SharedPool &Pool = Pools[Taken->Owner - FirstOwner];
    LockGuard Guard(Pool.Guard);
    count(Taken->Owner - FirstOwner, -Taken->Size);
    Taken = Pool.Blocks.put(Taken);
  }
}

[[gnu::noinline, clang::minsize]] bool resize(Block *Taken, size_t Size) {
  if (Taken->Size >= Size + SmallestDiscarded)
    discard(Taken->offsetBy(Size), Taken->Size - Size);
  SharedPool &Pool = Pools[Taken->Owner - FirstOwner];
  LockGuard Guard(Pool.Guard);
  const size_t Before = Taken->Size;
  const bool IsResized = Pool.Blocks.resize(Taken, Size);
  count(Taken->Owner - FirstOwner, Taken->Size - Before);
  return IsResized;
}

} // namespace mpi2gpu::platform::arena
