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

#include "core/AccessLock.h"

namespace mpi2gpu::core {
namespace {

using Mode = AccessLock::Mode;

constexpr uint64_t Holder = 1, Waiter = uint64_t(1) << 31, Holders = Waiter - 1;
constexpr int TurnsGivenWay = 64;

int sideOf(Mode How) { return How != Mode::Shared; }
uint64_t onSide(int Side, uint64_t Field) { return Field << 32 * Side; }

uint64_t rivalsOf(Mode How) {
  return How == Mode::Exclusive ? onSide(0, Holders) | onSide(1, Holders)
                                : onSide(!sideOf(How), Holders);
}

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

[[gnu::noinline]] void AccessLock::lock(Mode How) {
  const int Side = sideOf(How);
  uint64_t Seen = State.load(Relaxed);
  for (int Turn = 0; Turn < TurnsGivenWay && Seen & onSide(!Side, Waiter) &&
                     !(Seen & rivalsOf(How));
       ++Turn) {
    poll();
    Seen = State.load(Relaxed);
  }
  if (!(Seen & (rivalsOf(How) | onSide(Side, Waiter)))) {
    if (!(State.fetchAdd(onSide(Side, Holder), Acquire) & rivalsOf(How)))
      return;
    unlock(How);
  }
  waitInQueue(How);
}

[[gnu::noinline]] void AccessLock::unlock(Mode How) {
  const int Side = sideOf(How);
  const uint64_t Before = State.fetchSub(onSide(Side, Holder), AcquireRelease);
  if ((Before & onSide(Side, Holders)) != onSide(Side, Holder))
    return;
  if (Before & onSide(!Side, Waiter))
    platform::wake(Queues[!Side].First.load(Relaxed) - 1);
  if (Before & onSide(Side, Waiter))
    platform::wake(Queues[Side].First.load(Relaxed) - 1);
}

} // namespace mpi2gpu::core
