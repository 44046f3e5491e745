// The lock has two sides: `Shared`, and the other modes. Each has half of the
// state, with a count of its holders and a flag that says someone waits.
//
// A rank that meets no one takes the lock with one addition. Any other joins
// its side's queue, which is linked through the ranks' own globals. Only the
// first of a queue watches the state, so an unlock wakes two ranks at most.
//
// Neither side comes strictly first. If sharers always did, those that poll
// under the lock would starve the writer that they wait for. If a waiting
// writer did, a sharer that waits for another sharer would hang. So a newcomer
// gives way to the other side's waiter, but only for a while.
//
// A far rank cannot queue. It has the courier try until that succeeds, and is
// counted meanwhile, so that newcomers give way to it too.

#include "core/AccessLock.h"

#include "core/far/Requests.h"

namespace mpi2gpu::core {
namespace {

using Mode = AccessLock::Mode;

constexpr uint64_t Holder = 1, Waiter = uint64_t(1) << 31, Holders = Waiter - 1;
constexpr int TurnsGivenWay = 64;
constexpr uint32_t FarTurnsGivenWay = 8;
/// Between two tries of a far rank, in microseconds.
constexpr uint32_t LongestPause = 200;

int sideOf(Mode How) { return How != Mode::Shared; }
uint64_t onSide(int Side, uint64_t Field) { return Field << 32 * Side; }

uint64_t rivalsOf(Mode How) {
  return How == Mode::Exclusive ? onSide(0, Holders) | onSide(1, Holders)
                                : onSide(!sideOf(How), Holders);
}

struct FarRequest {
  AccessLock *At;
  Mode How;
  bool Unlocks;
  /// How many tries have failed.
  uint32_t Attempt;
};

/// A rank waits for one lock at a time.
struct {
  Atomic<uint32_t> Next;
  Atomic<uint32_t> IsFirst;
} Place;

} // namespace

[[gnu::noinline]] void AccessLock::waitInQueue(Mode How) {
  const int Side = sideOf(How);
  const uint32_t Self = platform::rank() + 1;
  Queue &Line = Queues[Side];
  Place.Next.store(0, Relaxed);
  Place.IsFirst.store(0, Relaxed);
  if (uint32_t Previous = Line.Last.exchange(Self, AcquireRelease)) {
    platform::copyOf(Place, Previous - 1).Next.store(Self, Release);
    platform::wake(Previous - 1);
    awaitValueSlowly(Place.IsFirst, 1);
  }

  Line.First.store(Self, Relaxed);
  State.fetchAdd(onSide(Side, Waiter), AcquireRelease);
  await([&] {
    for (uint64_t Seen = State.load(Relaxed); !(Seen & rivalsOf(How));)
      if (State.compareExchange(
              Seen, Seen - onSide(Side, Waiter) + onSide(Side, Holder),
              AcquireRelease))
        return true;
    return false;
  });

  if (uint32_t Last = Self; Line.Last.compareExchange(Last, 0, AcquireRelease))
    return;
  uint32_t Next;
  await([&] { return (Next = Place.Next.load(Acquire)) != 0; });
  platform::copyOf(Place, Next - 1).IsFirst.store(1, Release);
  platform::wake(Next - 1);
}

/// Whether the other side waits, and could have the lock but for this rank.
bool AccessLock::shouldGiveWay(Mode How) const {
  const int Other = !sideOf(How);
  const uint64_t Seen = State.load(Relaxed);
  return !(Seen & rivalsOf(How)) &&
         (Seen & onSide(Other, Waiter) || FarWaiters[Other].load(Relaxed));
}

[[gnu::noinline]] void AccessLock::lockNear(Mode How) {
  const int Side = sideOf(How);
  for (int Turn = 0; Turn < TurnsGivenWay && shouldGiveWay(How); ++Turn)
    poll();
  if (!(State.load(Relaxed) & (rivalsOf(How) | onSide(Side, Waiter)))) {
    if (!(State.fetchAdd(onSide(Side, Holder), Acquire) & rivalsOf(How)))
      return;
    unlockNear(How);
  }
  waitInQueue(How);
}

[[gnu::noinline]] void AccessLock::unlockNear(Mode How) {
  const int Side = sideOf(How);
  const uint64_t Before = State.fetchSub(onSide(Side, Holder), AcquireRelease);
  if ((Before & onSide(Side, Holders)) != onSide(Side, Holder))
    return;
  if (Before & onSide(!Side, Waiter))
    platform::wake(Queues[!Side].First.load(Relaxed) - 1);
  if (Before & onSide(Side, Waiter))
    platform::wake(Queues[Side].First.load(Relaxed) - 1);
}

void AccessLock::serve(const far::Packet &Request) {
  const auto [At, How, Unlocks, Attempt] = Request.Given.as<FarRequest>();
  if (Unlocks)
    return At->unlockNear(How);
  const int Side = sideOf(How);
  bool IsTaken = false;
  if (Attempt >= FarTurnsGivenWay || !At->shouldGiveWay(How))
    for (uint64_t Seen = At->State.load(Relaxed);
         !IsTaken && !(Seen & rivalsOf(How));)
      IsTaken = At->State.compareExchange(Seen, Seen + onSide(Side, Holder),
                                          AcquireRelease);
  if (Attempt == 0 && !IsTaken)
    At->FarWaiters[Side].fetchAdd(1, Relaxed);
  if (Attempt > 0 && IsTaken)
    At->FarWaiters[Side].fetchSub(1, Relaxed);
  far::answer(Request, IsTaken);
}

void AccessLock::open() { far::offer(far::Service::Lock, serve); }

void AccessLock::lock(int Owner, AccessLock *At, Mode How) {
  if (platform::isNear(Owner))
    return At->lockNear(How);
  for (uint32_t Attempt = 0;
       !far::ask(Owner, far::Service::Lock,
                 far::Arguments::of(FarRequest{At, How, false, Attempt}));
       Attempt += Attempt < LongestPause)
    platform::sleepFor(Attempt * 1000);
}

void AccessLock::unlock(int Owner, AccessLock *At, Mode How) {
  if (platform::isNear(Owner))
    return At->unlockNear(How);
  far::request(Owner, far::Service::Lock,
               far::Arguments::of(FarRequest{At, How, true}));
}

} // namespace mpi2gpu::core
