#include "core/Region.h"

#include "core/Spread.h"

namespace mpi2gpu::core {
namespace {

constexpr Agenda Business{Agenda::Window};

struct AttachmentQuery {
  SegmentControl *Control;
  AddressRange Memory;
};

} // namespace

/// The attached memory from the piece in which `Memory` starts, joined as far
/// as needed. The caller holds the guard.
[[gnu::noinline]] static AddressRange findAttached(const SegmentControl &Theirs,
                                                   AddressRange Memory) {
  const SortedVector<AddressRange> &Pieces = *Theirs.Attached;
  size_t Next = Pieces.countBelow(Memory.First + 1);
  if (Next == 0)
    return {UINTPTR_MAX, 0};
  AddressRange Joined = Pieces[Next - 1];
  while (Joined.End < Memory.End && Next < Pieces.size() &&
         Pieces[Next].First == Joined.End)
    Joined.End = Pieces[Next++].End;
  return Joined;
}

static void serveAttachment(const far::Packet &Request) {
  const auto [Control, Memory] = Request.Given.as<AttachmentQuery>();
  Control->AttachedGuard.lock();
  const bool Holds = findAttached(*Control, Memory).holds(Memory);
  Control->AttachedGuard.unlock();
  far::answer(Request, Holds);
}

void Region::open(Team &All, void *Base, size_t Size, uint32_t Unit) {
  if (All.isSpread()) {
    openGlobalMemory();
    AccessLock::open();
    far::offer(far::Service::Attachment, serveAttachment);
  }
  Own = allocateArray<SegmentControl>(1);
  *Own = {.Attached = &Attached};
  Segments = gatherTable(
      All, Business,
      Segment{static_cast<char *>(Base), Size, Unit, platform::rank(), Own});
}

void Region::close(Team &All) {
  complete();
  All.meet(Business);
  platform::release(Own);
  if (All.near().index() == 0)
    platform::release(Segments);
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
  const Segment &Theirs = Segments[Member];
  if (!platform::isNear(Theirs.Owner))
    return far::ask(
        Theirs.Owner, far::Service::Attachment,
        far::Arguments::of(AttachmentQuery{Theirs.Control, Memory}));
  SegmentControl &Control = *Theirs.Control;
  if (Remembered.Owner == &Theirs && Remembered.Memory.holds(Memory) &&
      Remembered.Version == Control.Version.load(Relaxed))
    return true;

  platform::LockGuard Guard(Control.AttachedGuard);
  Remembered = {&Theirs, Control.Version.load(Relaxed),
                findAttached(Control, Memory)};
  return Remembered.Memory.holds(Memory);
}

} // namespace mpi2gpu::core
