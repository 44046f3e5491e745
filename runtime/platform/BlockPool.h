// Free memory of any size, which is split to serve a request and joined again
// when it comes back. Every level of the heap is one of these.
//
// A pool is given spans, and tiles each with blocks and an end mark:
//
//   | header, in use ... | header, free ... size | header, in use ... | end |
//
// A header says how far the next one is, and how far the one before is if that
// block is free, so both neighbours are found in constant time.

#ifndef MPI2GPU_PLATFORM_BLOCKPOOL_H
#define MPI2GPU_PLATFORM_BLOCKPOOL_H

#include "platform/Heap.h"

#include <stdint.h>

namespace mpi2gpu::platform {

/// The header of a block. Whoever holds the block may read `Size` and use
/// `Owner` and `Seal`, even while its pool works on the neighbours.
struct Block {
  enum Kind : uint8_t { InUse, Free, EndOfSpan };

  /// With the header. In an end mark, the size of all blocks of the span.
  uint64_t Size;
  uint32_t Owner;
  uint16_t Seal;
  Kind State;
  /// The size of the block before, in headers, if that is free, or else 0.
  /// From `LongUnits` up, the size is in that block's last word.
  uint8_t FreeUnitsBefore;

  static constexpr uint8_t LongUnits = UINT8_MAX;

  static Block *of(void *Content) { return static_cast<Block *>(Content) - 1; }
  void *content() { return this + 1; }
  Block *offsetBy(int64_t Bytes) {
    return reinterpret_cast<Block *>(reinterpret_cast<char *>(this) + Bytes);
  }
  Block *following() { return offsetBy(Size); }

  /// Links, kept in the content of a block that nobody uses.
  Block *&next() { return static_cast<Block **>(content())[0]; }
  Block **&linkToHere() { return static_cast<Block ***>(content())[1]; }
};
static_assert(sizeof(Block) == HeapAlignment);

constexpr size_t SmallestBlock = 2 * sizeof(Block);

/// Sizes include the header, and are multiples of its size. All zero bytes are
/// an empty pool. Not thread-safe.
class BlockPool {
public:
  /// What a span needs beyond the blocks that it is to hold.
  static constexpr size_t SpanOverhead = 2 * sizeof(Block);

  /// Takes over the content of `Span`.
  void add(Block *Span);

  /// Returns null if nothing fits. Unless `Thorough`, it may overlook a block
  /// that only just does.
  Block *take(size_t Size, bool Thorough = false);

  /// Returns a span that the pool gives up, or null. It keeps one empty span,
  /// so that taking and putting in turn does not go to the level above.
  Block *put(Block *Taken);

  /// Changes the size in place, if the following block allows.
  bool resize(Block *Taken, size_t Size);

  /// Gives up the empty span, if there is one.
  Block *takeEmptySpan();

  /// The size of all spans.
  size_t held() const { return Held; }

private:
  static constexpr unsigned BinCount = 64;
  static unsigned binOf(size_t Size);

  void link(Block *Unused);
  void unlink(Block *Unused);
  void trim(Block *Taken, size_t Size);

  size_t Held;
  /// The first block of the span that last became empty.
  Block *LastEmptied;
  /// A bit for each bin that may have blocks.
  uint64_t UsedBins;
  /// Lists of free blocks, two for each power of two.
  Block *Bins[BinCount];
};

} // namespace mpi2gpu::platform

#endif
