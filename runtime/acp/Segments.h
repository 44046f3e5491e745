// What global addresses stand for. Starter memory, registered memory and each
// block from `acp_malloc` are segments, which only their owner's table lists.
// So no rank knows anything of another, and every access is checked exactly.

#ifndef MPI2GPU_ACP_SEGMENTS_H
#define MPI2GPU_ACP_SEGMENTS_H

#include "core/Memory.h"

#include <acp.h>

namespace mpi2gpu::acp {

/// The fields of a global address, from the top:
///
///   | owner + 1: 23 bits | class: 3 | slot | offset: 8 + 4 * class |
///
/// The class follows from a segment's size, so that a rank can have very many
/// small segments or a few huge ones.
struct GlobalAddress {
  static constexpr int Classes = 8, PlaceBits = 38, OwnerShift = 41;

  static constexpr int offsetBits(int Class) { return 8 + 4 * Class; }
  static constexpr uint64_t slotsOf(int Class) {
    return uint64_t(1) << (PlaceBits - offsetBits(Class));
  }
  /// The smallest class whose offsets reach `End`, or `Classes` if none does.
  static int classFor(size_t End) {
    int Class = 0;
    while (Class < Classes && End >> offsetBits(Class))
      ++Class;
    return Class;
  }
  static acp_ga_t of(int Owner, int Class, uint64_t Slot) {
    return uint64_t(Owner + 1) << OwnerShift | uint64_t(Class) << PlaceBits |
           Slot << offsetBits(Class);
  }

  /// A rank of the job, unless the address is none.
  int owner() const { return int(Bits >> OwnerShift) - 1; }
  int sizeClass() const { return (Bits >> PlaceBits) % Classes; }
  uint64_t slot() const {
    return Bits >> offsetBits(sizeClass()) & (slotsOf(sizeClass()) - 1);
  }
  uint64_t offset() const {
    return Bits & ((uint64_t(1) << offsetBits(sizeClass())) - 1);
  }

  acp_ga_t Bits;
};

/// These work on the table of any near rank, and a courier may call them.
namespace segments {

enum class Origin : uint8_t { Starter, Registered, Allocated };

/// The address of the first byte, or null if the table has no room. It is
/// aligned like `Memory`, up to 8.
acp_ga_t add(int Owner, char *Memory, size_t Size, Origin From);

/// Returns the memory, or null unless a segment of that origin starts there.
char *remove(GlobalAddress Start, Origin From);

/// Null unless one segment holds all of the bytes.
char *find(GlobalAddress First, size_t Size);

/// Empties this rank's table, and releases what was allocated for it.
void clear();

} // namespace segments
} // namespace mpi2gpu::acp

#endif
