// The locks behind atomic updates. AtomicUpdate.cpp says why they retire.

#ifndef MPI2GPU_CORE_PAGELOCK_H
#define MPI2GPU_CORE_PAGELOCK_H

#include "core/Progress.h"

namespace mpi2gpu::core {

/// One lock covers the elements that start in a page of this size.
constexpr size_t PageSize = 4096;

class PageLock {
public:
  static PageLock &of(const char *Address) { return pick<32>(Address); }
  /// A lock of another set, which is taken first and never retired.
  static PageLock &outerOf(const char *Address) { return pick<8>(Address); }

  void retire() {
    if (!(State.load(Acquire) & Retired))
      change(Retired, /*UnlessRetired=*/true);
  }
  bool lockUnlessRetired() { return change(Held, /*UnlessRetired=*/true); }
  bool lockOrRetire() {
    uint32_t Seen = State.load(Relaxed);
    if (Seen == 0 && State.compareExchange(Seen, Held, Acquire))
      return true;
    retire();
    return false;
  }
  void lock() { change(Held, /*UnlessRetired=*/false); }
  void unlock() { State.store(State.load(Relaxed) & ~Held, Release); }

private:
  enum : uint32_t { Held = 1, Retired = 2 };

  /// Pages are hashed over the locks of all ranks, so there are enough for any
  /// size of job.
  template <size_t LocksPerRank> static PageLock &pick(const char *Address) {
    static PageLock Locks[LocksPerRank];
    const uint64_t Page = uintptr_t(Address) / PageSize;
    const uint64_t Hash = Page * 0x9e3779b97f4a7c15 >> 32;
    const int Keeper = platform::launch().FirstRank +
                       (Hash * platform::launch().DeviceRankCount >> 32);
    return platform::copyOf(Locks, Keeper)[Page % LocksPerRank];
  }

  /// Sets `Flag` at a moment when the lock is not held.
  [[gnu::noinline]] bool change(uint32_t Flag, bool UnlessRetired) {
    for (uint32_t Attempt = 0;; platform::backOff(Attempt++)) {
      uint32_t Seen = State.load(Acquire);
      if (UnlessRetired && Seen & Retired)
        return false;
      if (!(Seen & Held) &&
          State.compareExchange(Seen, Seen | Flag, AcquireRelease))
        return true;
    }
  }

  Atomic<uint32_t> State;
};

} // namespace mpi2gpu::core

#endif
