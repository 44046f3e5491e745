// The copy kernel. Each copier is a warp with a queue of its own, and
// neighbours lie in different blocks. An errand goes to any one of them, so
// many short ones spread over all. A long one fans out from there as a tree,
// each lane inviting one more copier:
//
//   first copier ─▶ the next 32 ─▶ 32 more for each of those
//
// Those that come claim a warp's worth of shares at a time. So an invitation
// that finds a queue full can be dropped, and no copier ever waits for another.

#include "platform/gpu/Copier.h"

#include "platform/Errand.h"
#include "platform/gpu/RollCall.h"

namespace mpi2gpu::platform {
namespace {

using target::WarpSize;

/// Many threads add errands, and its copier takes them in order.
class alignas(32) Queue {
public:
  void push(Errand &Work) {
    uint32_t Ticket = Added.fetchAdd(1, Relaxed);
    waitUntil([&] { return hasRoomFor(Ticket); });
    Entries[Ticket % Capacity].store(&Work, Release);
  }

  bool tryPush(Errand &Work) {
    uint32_t Ticket = Added.load(Relaxed);
    do {
      if (!hasRoomFor(Ticket))
        return false;
    } while (!Added.compareExchange(Ticket, Ticket + 1, Relaxed));
    Entries[Ticket % Capacity].store(&Work, Release);
    return true;
  }

  /// For its own copier, which cannot wait for room.
  void keep(Errand &Work) {
    Work.Next = Kept;
    Kept = &Work;
  }

  uint32_t taken() const { return Taken.load(Relaxed); }

  /// Null if there is none.
  Errand *take() {
    if (Errand *Work = Kept) {
      Kept = Work->Next;
      return Work;
    }
    uint32_t Ticket = Taken.load(Relaxed);
    Errand *Work = Entries[Ticket % Capacity].load(Acquire);
    if (Work) {
      Entries[Ticket % Capacity].store(nullptr, Relaxed);
      Taken.store(Ticket + 1, Release);
    }
    return Work;
  }

private:
  static constexpr uint32_t Capacity = 8;

  bool hasRoomFor(uint32_t Ticket) const {
    return Ticket - Taken.load(Acquire) < Capacity;
  }

  Atomic<uint32_t> Added, Taken;
  Errand *Kept;
  Atomic<Errand *> Entries[Capacity];
};

} // namespace

MPI2GPU_SHARED static Queue Queues[abi::Placement::MostCopiers];
/// Counts the copiers that errands have asked for, so that they take turns.
MPI2GPU_SHARED static Atomic<uint32_t> NextCopier;

static uint32_t copiers() { return launch().Gpu.Place.Copiers; }
static uint32_t thisCopier() {
  return target::serviceWarp() - launch().RouteCount;
}
static bool isCopier() {
  return !target::isRankBlock() && target::serviceWarp() >= launch().RouteCount;
}

[[gnu::noinline]] void delegate(Errand &Work) {
  // A few rounds of loads, which take about as long as an invitation.
  constexpr size_t BytesPerWarp = 8 << 10;
  size_t Wanted = Work.Bytes ? (Work.Bytes - 1) / BytesPerWarp + 1 : 1;
  Work.Warps = Wanted < copiers() ? Wanted : copiers();
  Work.FirstCopier = NextCopier.fetchAdd(Work.Warps, Relaxed) % copiers();
  Work.WarpsClaimed.store(0, Relaxed);
  Work.CopiersBusy.store(1, Relaxed);
  if (!isCopier()) {
    Queues[Work.FirstCopier].push(Work);
  } else if (!Queues[Work.FirstCopier].tryPush(Work)) {
    Work.FirstCopier = thisCopier();
    Queues[thisCopier()].keep(Work);
  }
}

/// Gives every lane the first one's value.
static uint32_t fromFirstLane(uint32_t Value) {
  return __nvvm_shfl_sync_idx_i32(~0U, Value, 0, WarpSize - 1);
}

/// Null once the work is over.
static Errand *awaitErrand(const Atomic<uint32_t> &IsOver) {
  Errand *Work = nullptr;
  if (target::lane() == 0) {
    Queue &Own = Queues[thisCopier()];
    target::IdleCopier Self(thisCopier(), Own.taken());
    waitUntil([&] {
      bool IsLastLook = IsOver.load(Acquire);
      Work = Own.take();
      if (Work || IsLastLook)
        return true;
      Self.attend();
      return false;
    });
    if (!Work)
      Self.leave();
  }
  target::syncWarp();
  auto Bits = reinterpret_cast<uint64_t>(Work);
  return reinterpret_cast<Errand *>(uint64_t{fromFirstLane(Bits >> 32)} << 32 |
                                    fromFirstLane(Bits));
}

static void inviteOthers(Errand &Work) {
  uint32_t Place = (thisCopier() + copiers() - Work.FirstCopier) % copiers();
  uint32_t Child = Place * WarpSize + 1 + target::lane();
  if (Child >= Work.Warps)
    return;
  Work.CopiersBusy.fetchAdd(1, Relaxed);
  if (!Queues[(Work.FirstCopier + Child) % copiers()].tryPush(Work))
    Work.CopiersBusy.fetchSub(1, Relaxed);
}

static void doShares(Errand &Work) {
  uint32_t Warps = Work.Warps;
  for (uint32_t Round = 0;; ++Round) {
    uint32_t Claimed = Round;
    if (Warps > 1 && target::lane() == 0)
      Claimed = Work.WarpsClaimed.fetchAdd(1, Relaxed);
    Claimed = fromFirstLane(Claimed);
    if (Claimed >= Warps)
      return;
    Work.Share(Work, Claimed * WarpSize + target::lane(), Warps * WarpSize);
  }
}

static void leave(Errand &Work) {
  target::syncWarp();
  if (target::lane() != 0)
    return;
  // Once the count is zero, the errand's owner may reuse it.
  auto *Then = Work.Then;
  if (Work.CopiersBusy.fetchSub(1, AcquireRelease) == 1 && Then)
    Then(Work);
}

} // namespace mpi2gpu::platform

using namespace mpi2gpu::platform;

[[gnu::noinline]] void __mpi2gpu_serve_errands(const Atomic<uint32_t> &IsOver) {
  while (Errand *Work = awaitErrand(IsOver)) {
    inviteOthers(*Work);
    doShares(*Work);
    leave(*Work);
  }
}
