// Mutual exclusion between the ranks of a device.

#ifndef MPI2GPU_PLATFORM_LOCK_H
#define MPI2GPU_PLATFORM_LOCK_H

#include "platform/Platform.h"

namespace mpi2gpu::platform {

/// For short sections that never wait for another rank. Zero is unlocked.
class Lock {
public:
  void lock() {
    while (Held.exchange(1, Acquire))
      for (uint32_t Attempt = 0; Held.load(Relaxed); ++Attempt)
        target::backOff(Attempt);
  }
  void unlock() { Held.store(0, Release); }

private:
  Atomic<uint32_t> Held;
};

class LockGuard {
public:
  explicit LockGuard(Lock &Guarded) : Guarded(Guarded) { Guarded.lock(); }
  ~LockGuard() { Guarded.unlock(); }
  LockGuard(const LockGuard &) = delete;
  LockGuard &operator=(const LockGuard &) = delete;

private:
  Lock &Guarded;
};

} // namespace mpi2gpu::platform

#endif
