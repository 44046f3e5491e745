// A rank's own levels of the heap, which need no atomics. A request goes to the
// first of these that can serve it:
//
//   1. the cache: small blocks as they were released, in a list for each size;
//   2. the rank's pool, whose spans start small and grow with its use;
//   3. the arena (Arena.h), for those spans and for big blocks.
//
// Another rank releases a big block straight to the arena, and a small one to a
// lock-free list that its owner empties when the cache has nothing.

#include "platform/Heap.h"

#include "platform/Arena.h"
#include "platform/Company.h"
#include "platform/Report.h"

namespace mpi2gpu::platform {
namespace {

constexpr size_t LargestCached = 512 + sizeof(Block);
constexpr size_t CacheLists = LargestCached / sizeof(Block) - 1;

/// The `Owner` of a header that only leads to the real one, `Size` bytes back.
constexpr uint32_t AlignedWithin = UINT32_MAX;

struct RankHeap {
  /// How many more bytes the cache may take.
  size_t CacheRoom;
  Block *Cache[CacheLists];
  /// Bounds a span and the cache, so that idle memory is a small part of a
  /// rank's even share. It is 0 until the first allocation.
  size_t ReserveLimit;
  bool CacheIsOpen;
  BlockPool Pool;
};

RankHeap Heap;
Atomic<Block *> ReleasedByOthers;

} // namespace

/// Long blocks are whole cache lines. Two of a power of two would otherwise lie
/// one header apart within their pages, where AMD's string copy is three times
/// slower.
static size_t blockSizeFor(size_t Size) {
  size_t Unit = Size >= 4096 ? 64 : sizeof(Block);
  return Size ? (Size + sizeof(Block) + Unit - 1) & -Unit : SmallestBlock;
}

static Block *&cacheFor(size_t BlockSize) {
  return Heap.Cache[(BlockSize - SmallestBlock) / sizeof(Block)];
}

/// What `Seal` is while the program holds the block. Releasing inverts it.
static uint16_t sealOf(const Block *Header) {
  return reinterpret_cast<uintptr_t>(Header) / sizeof(Block) ^ 0xA5C3;
}

static void *handOut(Block *Taken) {
  Taken->Seal = sealOf(Taken);
  return Taken->content();
}

static bool mayBeHeader(const Block *Header) {
  uintptr_t Offset = reinterpret_cast<uintptr_t>(Header) -
                     reinterpret_cast<uintptr_t>(launch().Arena);
  return Offset < launch().ArenaSize && Offset % sizeof(Block) == 0;
}

[[noreturn, gnu::cold, gnu::noinline]] static void refuse(Block *Header) {
  bool Twice = mayBeHeader(Header) && Header->Seal == uint16_t(~sealOf(Header));
  abortJob(134, "cannot free %p: %s", Header->content(),
           Twice ? "it has been freed already"
                 : "it is not from malloc, or the bytes before it were "
                   "overwritten");
}

static Block *checkedHeaderOf(void *Content) {
  Block *Header = Block::of(Content);
  if (!mayBeHeader(Header) || Header->Seal != sealOf(Header))
    refuse(Header);
  return Header;
}

static bool putInCache(Block *Mine) {
  size_t Size = Mine->Size;
  if (Size > LargestCached || Size > Heap.CacheRoom)
    return false;
  Heap.CacheRoom -= Size;
  Mine->next() = cacheFor(Size);
  cacheFor(Size) = Mine;
  return true;
}

static Block *takeFromCache(size_t Size) {
  Block *Cached = Size <= LargestCached ? cacheFor(Size) : nullptr;
  if (Cached) {
    cacheFor(Size) = Cached->next();
    Heap.CacheRoom += Size;
  }
  return Cached;
}

static void putInPool(Block *Mine) {
  if (Block *Span = Heap.Pool.put(Mine))
    arena::put(Span);
}

/// Lets the cached blocks join their neighbours. The cache then stays empty
/// until the next allocation, so that a rank that releases everything in one go
/// is left holding no span.
[[gnu::noinline, clang::minsize]] static void closeCache() {
  for (Block *&List : Heap.Cache) {
    while (Block *Cached = List) {
      List = Cached->next();
      putInPool(Cached);
    }
  }
  Heap.CacheRoom = 0;
  Heap.CacheIsOpen = false;
}

[[gnu::noinline]] static void putOwn(Block *Mine) {
  if (putInCache(Mine))
    return;
  if (Mine->Size <= LargestCached && Heap.CacheIsOpen)
    closeCache();
  putInPool(Mine);
}

[[gnu::noinline, gnu::cold]] static void openCache() {
  if (!Heap.ReserveLimit) {
    constexpr size_t Least = 4 << 10;
    constexpr size_t Most = 1 << 20;
    size_t Part = launch().ArenaSize / 16 / launch().DeviceRankCount;
    Heap.ReserveLimit = Part < Least ? Least : Part > Most ? Most : Part;
  }
  Heap.CacheRoom = Heap.ReserveLimit;
  Heap.CacheIsOpen = true;
}

static bool isBig(size_t Size) { return Size > Heap.ReserveLimit / 4; }

/// Serves what the pool cannot as it stands.
[[gnu::noinline, clang::minsize]] static Block *takeMore(size_t Size) {
  if (isBig(Size))
    if (Block *Big = arena::take(Size))
      return Big;
  closeCache();
  for (;;) {
    if (Block *Mine = Heap.Pool.take(Size)) {
      Mine->Owner = rank();
      return Mine;
    }
    Block *Span = isBig(Size) ? nullptr
                              : arena::take(arena::spanSizeFor(
                                    Heap.Pool, Size, Heap.ReserveLimit));
    if (!Span)
      break;
    Heap.Pool.add(Span);
  }
  arena::put(Heap.Pool.takeEmptySpan());
  return arena::take(Size);
}

static Block *takeUncached(size_t Size) {
  if (!Heap.CacheIsOpen)
    openCache();
  if (ReleasedByOthers.load(Relaxed)) {
    for (Block *List = ReleasedByOthers.exchange(nullptr, Acquire); List;) {
      Block *Mine = List;
      List = List->next();
      putOwn(Mine);
    }
    if (Block *Cached = takeFromCache(Size))
      return Cached;
  }
  Block *Mine = isBig(Size) ? nullptr : Heap.Pool.take(Size);
  if (!Mine)
    return takeMore(Size);
  Mine->Owner = rank();
  return Mine;
}

[[gnu::noinline]] static void *allocateUncached(size_t Size, size_t Alignment) {
  if (Size > launch().ArenaSize || Alignment > launch().ArenaSize)
    return nullptr;
  size_t Padding = Alignment > HeapAlignment ? Alignment - HeapAlignment : 0;
  // Ranks get the arena's locks one by one.
  const Company With = Company::now();
  Block *Taken = takeUncached(blockSizeFor(Size) + Padding);
  With.rejoin();
  if (!Taken)
    return nullptr;
  if (size_t Skipped =
          -reinterpret_cast<uintptr_t>(Taken->content()) & Padding) {
    Taken->Seal = 0;
    Taken = Taken->offsetBy(Skipped);
    Taken->Size = Skipped;
    Taken->Owner = AlignedWithin;
  }
  return handOut(Taken);
}

[[gnu::noinline]] void *allocate(size_t Size, size_t Alignment) {
  if (Size <= LargestCached - sizeof(Block) && Alignment <= HeapAlignment)
    if (Block *Cached = takeFromCache(blockSizeFor(Size)))
      return handOut(Cached);
  return allocateUncached(Size, Alignment);
}

static Block *realHeaderOf(Block *Header) {
  return Header->Owner == AlignedWithin
             ? Header->offsetBy(-static_cast<int64_t>(Header->Size))
             : Header;
}

[[gnu::noinline]] static void releaseUncached(Block *Header) {
  Block *Taken = realHeaderOf(Header);
  if (Taken->Owner == uint32_t(rank()))
    return putOwn(Taken);
  if (Taken->Owner >= arena::FirstOwner)
    return arena::put(Taken);
  Atomic<Block *> &List = copyOf(ReleasedByOthers, Taken->Owner);
  Block *First = List.load(Relaxed);
  do
    Taken->next() = First;
  while (!List.compareExchange(First, Taken, Release));
}

[[gnu::noinline]] void release(void *Content) {
  if (!Content)
    return;
  Block *Header = checkedHeaderOf(Content);
  Header->Seal = ~sealOf(Header);
  if (Header->Owner == uint32_t(rank()) && putInCache(Header))
    return;
  const Company With = Company::now();
  releaseUncached(Header);
  With.rejoin();
}

size_t usableSize(void *Content) {
  return reinterpret_cast<char *>(
             realHeaderOf(checkedHeaderOf(Content))->following()) -
         static_cast<char *>(Content);
}

static bool resizeInPlace(Block *Header, size_t Size) {
  if (Header->Owner == uint32_t(rank()))
    return !isBig(Size) && Heap.Pool.resize(Header, Size);
  return Header->Owner >= arena::FirstOwner && Header->Owner != AlignedWithin &&
         arena::resize(Header, Size);
}

[[gnu::noinline]] void *reallocate(void *Content, size_t Size) {
  if (!Content)
    return allocate(Size);
  size_t OldSize = usableSize(Content);
  if (Size <= launch().ArenaSize &&
      resizeInPlace(Block::of(Content), blockSizeFor(Size)))
    return Content;
  void *Moved = allocate(Size);
  if (!Moved)
    return Size <= OldSize ? Content : nullptr;
  copy(Moved, Content, Size < OldSize ? Size : OldSize);
  release(Content);
  return Moved;
}

} // namespace mpi2gpu::platform
