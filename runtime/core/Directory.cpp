#include "core/Directory.h"

#include "core/SortedVector.h"
#include "core/far/Devices.h"

namespace mpi2gpu::core::directory {
namespace {

constexpr int ShelfLength = 16;

struct Slot {
  Atomic<Listing *> Entry;
  /// Whether a far rank may remember the entry.
  Atomic<uint32_t> IsKnownAfar;
};

struct Inquiry {
  int Owner;
  Key Name;
  /// No question, but the news that a listing is gone.
  bool IsWithdrawal;
};

struct Memo {
  uint64_t OwnerAndName;
  Listing Entry;

  uint64_t key() const { return OwnerAndName; }
};

} // namespace

/// A shelf of slots exists once one of them has been used.
static Atomic<Slot *> Shelves[(1 << 8 * sizeof(Key)) / ShelfLength];

/// Counts those on other devices, each of which outdates all memos here.
MPI2GPU_SHARED static Atomic<uint32_t> Withdrawals;
static uint32_t WithdrawalsSeen;
[[clang::no_destroy]] static SortedVector<Memo> Memos;

static Slot *slotOf(int Owner, Key Name) {
  Slot *Shelf =
      platform::copyOf(Shelves, Owner)[Name / ShelfLength].load(Acquire);
  return Shelf ? Shelf + Name % ShelfLength : nullptr;
}

static Listing *findNear(int Owner, Key Name) {
  const Slot *Place = slotOf(Owner, Name);
  return Place ? Place->Entry.load(Acquire) : nullptr;
}

Listing *findOwn(Key Name) { return findNear(platform::rank(), Name); }

void publish(Key Name, Listing &Entry) {
  if (!slotOf(platform::rank(), Name)) {
    Slot *Shelf = allocateArray<Slot>(ShelfLength);
    platform::clear(Shelf, ShelfLength * sizeof(Slot));
    Shelves[Name / ShelfLength].store(Shelf, Release);
  }
  slotOf(platform::rank(), Name)->Entry.store(&Entry, Release);
}

void withdraw(Key Name) {
  Slot &Place = *slotOf(platform::rank(), Name);
  Place.Entry.store(nullptr, Relaxed);
  if (!Place.IsKnownAfar.exchange(0, AcquireRelease))
    return;
  const abi::Launch &Launch = platform::launch();
  for (uint32_t Device = 0; Device < Launch.DeviceCount; ++Device)
    if (Device != Launch.ThisDevice)
      far::request(far::device(Device).FirstRank, far::Service::Directory,
                   far::Arguments::of(Inquiry{.IsWithdrawal = true}));
  far::confirm();
}

[[gnu::noinline]] static bool findFar(int Owner, Key Name, Listing &Found) {
  if (const uint32_t Now = Withdrawals.load(Relaxed); Now != WithdrawalsSeen) {
    WithdrawalsSeen = Now;
    Memos.clear();
  }
  const uint64_t Wanted = uint64_t(Owner) << 32 | Name;
  if (const Memo *Known = Memos.find(Wanted)) {
    Found = Known->Entry;
    return true;
  }
  Listing Answer;
  far::request(Owner, far::Service::Directory,
               far::Arguments::of(Inquiry{Owner, Name}), {},
               Buffer::of(Answer));
  if (!Answer.Base)
    return false;
  Memos.insert({Wanted, Answer});
  Found = Answer;
  return true;
}

bool find(int Owner, Key Name, Listing &Found) {
  if (!platform::isNear(Owner))
    return findFar(Owner, Name, Found);
  const Listing *Entry = findNear(Owner, Name);
  if (Entry)
    Found = *Entry;
  return Entry;
}

static void serveInquiry(const far::Packet &Request) {
  const auto [Owner, Name, IsWithdrawal] = Request.Given.as<Inquiry>();
  if (IsWithdrawal) {
    Withdrawals.fetchAdd(1, Relaxed);
    return;
  }
  // The mark comes first, so that a withdrawal either sees it or is seen.
  if (Slot *Place = slotOf(Owner, Name))
    Place->IsKnownAfar.exchange(1, AcquireRelease);
  const Listing *Entry = findNear(Owner, Name);
  far::Parcel &Answer = far::makeAnswer(Request, sizeof(Listing));
  *reinterpret_cast<Listing *>(Answer.Payload.Address) =
      Entry ? *Entry : Listing{};
  far::submit(Answer);
}

void open() { far::offer(far::Service::Directory, serveInquiry); }

} // namespace mpi2gpu::core::directory
