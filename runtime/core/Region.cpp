#include "core/Region.h"

namespace mpi2gpu::core {

constexpr Agenda Business{Agenda::Window};

void Region::open(Team &All, void *Base, size_t Size, uint32_t Unit) {
  Segment *Table = nullptr;
  if (All.index() == 0) {
    Table = allocateArray<Segment>(All.size() + 1);
    *Table = {};
  }
  Segments = All.share(Business, 0, Table) + 1;
  Own = &Segments[All.index()];
  *Own = {.Base = static_cast<char *>(Base),
          .Size = Size,
          .Unit = Unit,
          .Attached = &Attached};
  All.meet(Business);
}

void Region::close(Team &All) {
  All.meet(Business);
  if (All.index() == 0)
    platform::release(Segments - 1);
}

bool Region::attach(AddressRange Memory) {
  // Empty attachments may share an address, and come before one that is not.
  const bool IsEmpty = Memory.First == Memory.End;
  const size_t Place = Attached.countBelow(Memory.First + !IsEmpty);
  if ((Place > 0 && Attached[Place - 1].End > Memory.First) ||
      (Place < Attached.size() && Attached[Place].First < Memory.End))
    return false;
  platform::LockGuard Guard(Own->AttachedGuard);
  Attached.insert(Place, Memory);
  return true;
}

bool Region::detach(uintptr_t First) {
  AddressRange *Found = Attached.find(First);
  if (!Found)
    return false;
  platform::LockGuard Guard(Own->AttachedGuard);
  Attached.erase(Found);
  Own->Version.fetchAdd(1, Relaxed);
  return true;
}

bool Region::isAttached(int Member, AddressRange Memory) {
  Segment &Theirs = Segments[Member];
  if (Remembered.Owner == &Theirs && Remembered.Memory.holds(Memory) &&
      Remembered.Version == Theirs.Version.load(Relaxed))
    return true;

  platform::LockGuard Guard(Theirs.AttachedGuard);
  const SortedVector<AddressRange> &Pieces = *Theirs.Attached;
  size_t Next = Pieces.countBelow(Memory.First + 1);
  if (Next == 0)
    return false;
  AddressRange Joined = Pieces[Next - 1];
  while (Joined.End < Memory.End && Next < Pieces.size() &&
         Pieces[Next].First == Joined.End)
    Joined.End = Pieces[Next++].End;
  Remembered = {&Theirs, Theirs.Version.load(Relaxed), Joined};
  return Joined.holds(Memory);
}

} // namespace mpi2gpu::core
