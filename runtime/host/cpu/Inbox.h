// How other threads wake a worker's ranks: they write the ranks' slots to a
// ring. The writers' state is on a line that the worker does not poll, so with
// few writers a wake-up waits for no other core.
//
// Writers never wait for room either. If they lap the worker, it sees so from
// an entry's serial number, and wakes all its ranks.

#ifndef MPI2GPU_HOST_CPU_INBOX_H
#define MPI2GPU_HOST_CPU_INBOX_H

#include "host/Spinning.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <mutex>
#include <vector>

namespace mpi2gpu::host {

class Inbox {
public:
  static constexpr uint32_t EveryRank = UINT32_MAX;

  /// With at least an entry for each rank, waking them all is constant work for
  /// each wake-up.
  explicit Inbox(uint32_t Ranks) : Ring(std::bit_ceil(std::max(Ranks, 512U))) {
    for (uint32_t Age = 0; Age < Ring.size(); ++Age)
      entryAt(-Age).store({-Age, 0}, std::memory_order_relaxed);
  }

  /// From any thread. Returns whether the worker must be roused.
  bool push(uint32_t Slot) {
    std::scoped_lock Locked(Guard);
    if (!IsListening)
      return false;
    ++Written;
    entryAt(Written).store({Written, Slot}, std::memory_order_release);
    return isAsleep();
  }
  bool isAsleep() const { return IsAsleep.load(std::memory_order_relaxed); }

  // The rest is for the worker.

  bool isEmpty() const { return !isFresh(next()); }

  /// Calls `Wake` with each slot, or with `EveryRank`.
  template <typename Function> void drain(Function Wake) {
    for (Entry Next; isFresh(Next = next()); Read = Next.Serial)
      Wake(Next.Serial == Read + 1 ? Next.Slot : EveryRank);
  }

  /// Wake-ups are dropped while the worker does not listen. What was done
  /// before a dropped one is visible once it listens again.
  void listen(bool Wanted) {
    std::scoped_lock Locked(Guard);
    IsListening = Wanted;
  }

  /// Fails if the inbox is not empty.
  bool beginSleep() {
    std::scoped_lock Locked(Guard);
    IsAsleep.store(Written == Read, std::memory_order_relaxed);
    return Written == Read;
  }
  void endSleep() { IsAsleep.store(false, std::memory_order_relaxed); }

private:
  struct alignas(8) Entry {
    uint32_t Serial;
    uint32_t Slot;
  };

  struct SpinLock {
    void lock() {
      for (uint32_t Attempt = 0;
           IsHeld.test_and_set(std::memory_order_acquire);)
        backOff(Attempt++);
    }
    void unlock() { IsHeld.clear(std::memory_order_release); }

    std::atomic_flag IsHeld;
  };

  std::atomic<Entry> &entryAt(uint32_t Serial) const {
    return Ring[Serial & (Ring.size() - 1)];
  }
  Entry next() const {
    return entryAt(Read + 1).load(std::memory_order_acquire);
  }
  /// An old entry is exactly one lap behind.
  bool isFresh(Entry Found) const {
    return Found.Serial != uint32_t(Read + 1 - Ring.size());
  }

  mutable std::vector<std::atomic<Entry>> Ring;
  alignas(64) SpinLock Guard;
  bool IsListening = true;
  std::atomic<bool> IsAsleep = false;
  uint32_t Written = 0;
  alignas(64) uint32_t Read = 0;
};

} // namespace mpi2gpu::host

#endif
