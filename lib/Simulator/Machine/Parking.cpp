#include "Simulator/Machine/Parking.h"

#include "Simulator/Machine/Access.h"

#include <algorithm>
#include <thread>
#include <utility>

namespace mpi2gpu::sim {

using namespace std::chrono_literals;

/// While other threads run, a warp's parked lanes are retried after so many
/// turns, and after more for each thread whose host or clock must be checked.
constexpr size_t RetryPeriod = 256, TurnsPerOutsideWaiter = 8;
/// Before a deadlock is declared, each thread is retried at least so often, and
/// all of them together at least so often.
constexpr size_t FewestRetries = 2048, FewestRetriesInAll = 200'000;
/// Threads that wait for the host get no retries but one warp's now and then.
/// Once that has gone on for so long, all get a burst of so many.
constexpr auto LongStall = 50ms;
constexpr size_t RetriesInBurst = 1100;
/// Keeps bursts to a small part of the time.
constexpr auto RestPerRetry = 500ns;
/// A thread that polls more words than this is never parked.
constexpr size_t LongestLog = 1 << 15;

bool Observation::hasChanged() const {
  return loadAtomically(Stored, Bytes) != Seen;
}

bool Parking::Waiter::hasNews() const {
  return std::ranges::any_of(
      Polls, [](const Poll &Each) { return Each.Saw.hasChanged(); });
}

void Parking::Waiter::clearLog() {
  Polls.clear();
  ReadsClock = HasWritten = WaitsOutside = false;
}

Parking::Parking(std::span<Warp> Warps, Schedule &Queue)
    : Warps(Warps), Queue(Queue), Waiters(Warps.size() * WarpSize),
      Buckets(std::bit_ceil(Waiters.size() * 4)),
      BucketShift(64 - std::countr_zero(Buckets.size())) {}

bool Parking::sleep(Warp &W, unsigned Lane, const Instruction *At) {
  Waiter &Its = Waiters[W.FirstThread + Lane];
  uint64_t Trip = reinterpret_cast<uintptr_t>(At);
  for (const Poll &Each : Its.Polls)
    for (Word Part : {Each.Saw.Address, Each.Saw.Seen})
      Trip = std::rotl((Trip ^ Part) * HashFactor, 29);
  bool IsAlike = std::exchange(Its.LastTrip, Trip) == Trip;
  bool Repeats = IsAlike && (!Its.Polls.empty() || Its.ReadsClock);
  // Rounds of real work can read the same values too, but they publish some.
  bool IsInVain = IsAlike && !Its.isLogFull() && !Its.HasWritten;

  if (Repeats && !Its.isLogFull() && !Its.hasNews()) {
    park(W, Lane);
    return IsInVain;
  }
  if (Repeats && Its.isLogFull() && Its.LogCapacity < LongestLog)
    Its.LogCapacity *= 8;
  Its.clearLog();
  noteProgress();
  return IsInVain;
}

void Parking::park(Warp &W, unsigned Lane) {
  Waiter &Its = Waiters[W.FirstThread + Lane];
  Its.WaitsOutside = Its.ReadsClock;
  for (Poll &Each : Its.Polls) {
    Its.WaitsOutside |= Each.Saw.IsPinned;
    Poll *&First = bucketOf(Each.Saw.Stored).First;
    if (!First)
      First = Each.Previous = &Each;
    Poll *Last = First->Previous;
    Each.Previous = Last;
    Each.Next = First;
    Last->Next = First->Previous = &Each;
  }
  if (Its.WaitsOutside && !std::exchange(Its.IsListed, true))
    Outside.push_back(W.FirstThread + Lane);
  W.Runnable &= ~maskOf(Lane);
  W.Parked |= maskOf(Lane);
}

void Parking::wake(Warp &W, LaneMask Lanes) {
  for (unsigned Lane : LanesOf{Lanes}) {
    Waiter &Its = Waiters[W.FirstThread + Lane];
    for (Poll &Each : Its.Polls) {
      Each.Previous->Next = Each.Next;
      Each.Next->Previous = Each.Previous;
      Poll *&First = bucketOf(Each.Saw.Stored).First;
      if (First == &Each)
        First = Each.Next == &Each ? nullptr : Each.Next;
    }
    Its.clearLog();
  }
  W.Parked &= ~Lanes;
  Queue.resume(W, Lanes);
}

/// Lanes that have news together stay together.
void Parking::wakeWithNeighbours(unsigned Thread) {
  Warp &W = Warps[Thread / WarpSize];
  LaneMask Lanes = maskOf(Thread % WarpSize);
  for (unsigned Lane : LanesOf{W.Parked & ~Lanes})
    if (Waiters[W.FirstThread + Lane].hasNews())
      Lanes |= maskOf(Lane);
  wake(W, Lanes);
}

/// Waking one warp a turn spares the rest when the word is a lock, which the
/// first to wake takes again.
void Parking::wakeOneWritten() {
  while (!Written.empty()) {
    Bucket *Its = Written.front();
    Written.pop_front();
    for (Poll *Each = Its->First; Each;
         Each = Each->Next == Its->First ? nullptr : Each->Next) {
      if (Each->Saw.hasChanged()) {
        Written.push_back(Its);
        return wakeWithNeighbours(Each->Thread);
      }
    }
    Its->IsQueued = false;
  }
}

void Parking::wakeOutside() {
  std::erase_if(Outside, [&](uint32_t Thread) {
    Waiter &Its = Waiters[Thread];
    if (Its.WaitsOutside && (Its.ReadsClock || Its.hasNews()))
      wake(Warps[Thread / WarpSize], maskOf(Thread % WarpSize));
    Its.IsListed = Its.WaitsOutside;
    return !Its.IsListed;
  });
}

void Parking::retryOneWarp() {
  for (size_t Tries = 0; Tries != Warps.size(); ++Tries) {
    Warp &W = Warps[NextToRetry++ % Warps.size()];
    if (W.Parked)
      return wake(W, W.Parked);
  }
}

void Parking::tick() {
  wakeOneWritten();
  if (TurnsToRetry--)
    return;
  TurnsToRetry = RetryPeriod + Outside.size() * TurnsPerOutsideWaiter;
  wakeOutside();
  retryOneWarp();
}

/// Waits a small part of the time already spent waiting, so that a quick answer
/// is seen quickly and a slow one costs little.
void Parking::nap() {
  auto Now = std::chrono::steady_clock::now();
  auto Waited = Now - StalledSince;
  if (Waited > LongStall && Now > NextBurst) {
    BurstLeft = RetriesInBurst;
    NextBurst = Now + LongStall + countParked() * BurstLeft * RestPerRetry;
  }
  if (Waited < 50us) {
    std::this_thread::yield();
    return;
  }
  std::this_thread::sleep_for(
      std::min<std::chrono::nanoseconds>(Waited / 8, 1ms));
  retryOneWarp();
}

size_t Parking::countParked() const {
  size_t Count = 0;
  for (const Warp &W : Warps)
    Count += std::popcount(W.Parked);
  return Count;
}

void Parking::wakeAll() {
  for (Warp &W : Warps)
    wake(W, W.Parked);
}

bool Parking::retryAll() {
  size_t Retried = countParked();
  if (!Retried ||
      VainRetries >= std::max(FewestRetries * Retried, FewestRetriesInAll))
    return false;
  VainRetries += Retried;
  wakeAll();
  return true;
}

bool Parking::idle() {
  if (!std::exchange(IsStalled, true)) {
    StalledSince = std::chrono::steady_clock::now();
    VainRetries = 0;
  }
  if (std::ranges::none_of(Outside, [&](uint32_t Thread) {
        return Waiters[Thread].WaitsOutside;
      }))
    return retryAll();
  if (BurstLeft > 0) {
    --BurstLeft;
    wakeAll();
    return true;
  }
  nap();
  wakeOutside();
  return true;
}

} // namespace mpi2gpu::sim
