// Lookups take no lock. So a full table is replaced by a larger copy, and stays
// in place for those who are still reading it.

#include "acp/Segments.h"

#include "core/Progress.h"
#include "platform/Lock.h"

namespace mpi2gpu::acp::segments {
namespace {

using core::Acquire, core::Atomic, core::Relaxed, core::Release;

struct Entry {
  /// Null in a free slot.
  Atomic<char *> Memory;
  Atomic<size_t> Size;
  /// The next free slot, plus one.
  uint32_t NextFree;
  Origin From;
};

/// Followed by the entries.
struct Table {
  Table *Outgrown;
  size_t Capacity;

  Entry &operator[](size_t Slot) {
    return reinterpret_cast<Entry *>(this + 1)[Slot];
  }
};

/// The segments of one class.
struct Shelf {
  Atomic<Table *> Current;
  uint32_t Used;
  uint32_t FirstFree;
};

Shelf Shelves[GlobalAddress::Classes];
platform::Lock Guard;

} // namespace

static size_t firstOffsetOf(const char *Memory) {
  return uintptr_t(Memory) % sizeof(uint64_t);
}

[[gnu::noinline]] static Table *grow(Shelf &Place) {
  Table *Old = Place.Current.load(Relaxed);
  const size_t Capacity = Old ? 2 * Old->Capacity : 2;
  auto *New = static_cast<Table *>(
      platform::allocate(sizeof(Table) + Capacity * sizeof(Entry)));
  if (!New)
    return nullptr;
  *New = {Old, Capacity};
  const size_t Kept = Place.Used * sizeof(Entry);
  if (Old)
    platform::copy(New + 1, Old + 1, Kept);
  platform::clear(&(*New)[Place.Used], Capacity * sizeof(Entry) - Kept);
  Place.Current.store(New, Release);
  return New;
}

[[gnu::noinline]] acp_ga_t add(int Owner, char *Memory, size_t Size,
                               Origin From) {
  const size_t First = firstOffsetOf(Memory);
  const int Class = GlobalAddress::classFor(core::max(Size, First + Size));
  if (Class == GlobalAddress::Classes)
    return ACP_GA_NULL;
  Shelf &Place = platform::copyOf(Shelves, Owner)[Class];
  platform::LockGuard Locked(platform::copyOf(Guard, Owner));
  Table *Entries = Place.Current.load(Relaxed);
  uint32_t Slot = Place.FirstFree - 1;
  if (Place.FirstFree) {
    Place.FirstFree = (*Entries)[Slot].NextFree;
  } else {
    if (Place.Used == GlobalAddress::slotsOf(Class))
      return ACP_GA_NULL;
    if (!Entries || Place.Used == Entries->Capacity)
      Entries = grow(Place);
    if (!Entries)
      return ACP_GA_NULL;
    Slot = Place.Used++;
  }
  Entry &Made = (*Entries)[Slot];
  Made.From = From;
  Made.Size.store(Size, Relaxed);
  Made.Memory.store(Memory, Release);
  return GlobalAddress::of(Owner, Class, Slot) + First;
}

static Shelf &shelfOf(GlobalAddress At) {
  return platform::copyOf(Shelves, At.owner())[At.sizeClass()];
}

static Entry *entryOf(GlobalAddress At) {
  Table *Entries = shelfOf(At).Current.load(Acquire);
  return Entries && At.slot() < Entries->Capacity ? &(*Entries)[At.slot()]
                                                  : nullptr;
}

[[gnu::noinline]] char *remove(GlobalAddress Start, Origin From) {
  platform::LockGuard Locked(platform::copyOf(Guard, Start.owner()));
  Entry *Found = entryOf(Start);
  char *Memory = Found ? Found->Memory.load(Relaxed) : nullptr;
  if (!Memory || Found->From != From || Start.offset() != firstOffsetOf(Memory))
    return nullptr;
  Found->Memory.store(nullptr, Relaxed);
  Found->NextFree = shelfOf(Start).FirstFree;
  shelfOf(Start).FirstFree = Start.slot() + 1;
  return Memory;
}

[[gnu::noinline]] char *find(GlobalAddress First, size_t Size) {
  const Entry *Found = entryOf(First);
  char *Memory = Found ? Found->Memory.load(Acquire) : nullptr;
  if (!Memory)
    return nullptr;
  const size_t Offset = First.offset() - firstOffsetOf(Memory);
  const size_t Limit = Found->Size.load(Relaxed);
  return Offset <= Limit && Size <= Limit - Offset ? Memory + Offset : nullptr;
}

void clear() {
  for (Shelf &Place : Shelves) {
    Table *Entries = Place.Current.load(Relaxed);
    for (size_t Slot = 0; Slot < Place.Used; ++Slot)
      if ((*Entries)[Slot].From == Origin::Allocated)
        platform::release((*Entries)[Slot].Memory.load(Relaxed));
    while (Table *Last = Entries) {
      Entries = Last->Outgrown;
      platform::release(Last);
    }
    Place = {};
  }
}

} // namespace mpi2gpu::acp::segments
