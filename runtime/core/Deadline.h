// Waits that give up.

#ifndef MPI2GPU_CORE_DEADLINE_H
#define MPI2GPU_CORE_DEADLINE_H

#include "core/Memory.h"
#include "core/Progress.h"

namespace mpi2gpu::core {

/// The time that one or several waits may take together. It runs from the first
/// pause, so a call that need not wait never reads the clock.
class Deadline {
public:
  static constexpr uint64_t Never = UINT64_MAX;

  explicit Deadline(uint64_t Nanoseconds) : Allowed(Nanoseconds) {}

  bool isNever() const { return Allowed == Never; }

  /// Like `core::await`, but returns whether `Ready` came true in time. Even
  /// with no time at all, other ranks get a turn before it fails.
  template <typename Predicate> bool await(Predicate Ready) {
    if (isNever()) {
      core::await(Ready);
      return true;
    }
    for (bool HasTime = true; !Ready(); HasTime = pause())
      if (!HasTime)
        return false;
    return true;
  }

private:
  /// Nothing wakes a sleeper early. So it polls at first, and then sleeps for a
  /// small part of what it has waited. Returns whether there is time left.
  [[gnu::noinline]] bool pause() {
    constexpr uint64_t LongestPolling = 200'000, LongestSleep = 1'000'000;
    poll();
    if (Allowed == 0)
      return false;
    const uint64_t Now = platform::clock();
    Start = min(Start, Now);
    const uint64_t Waited = Now - Start;
    if (Waited >= Allowed)
      return false;
    if (Waited > LongestPolling)
      platform::sleepFor(min(min(Waited / 8, LongestSleep), Allowed - Waited));
    return true;
  }

  uint64_t Allowed;
  uint64_t Start = UINT64_MAX;
};

} // namespace mpi2gpu::core

#endif
