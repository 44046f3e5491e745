// Global memory (GlobalMemory.h) whose owner may wait until any of it changes.
// These operations wake an owner that does. An aligned number of up to 8 bytes
// moves in one access, so that it may be polled.

#ifndef MPI2GPU_CORE_WATCHEDMEMORY_H
#define MPI2GPU_CORE_WATCHEDMEMORY_H

#include "core/GlobalMemory.h"
#include "platform/Watch.h"

namespace mpi2gpu::core::watched {

/// Like `openGlobalMemory`, which it includes.
void open();

void put(int Owner, char *Target, const void *Source, size_t Size);
void get(void *Target, int Owner, const char *Source, size_t Size);

/// Returns the word's former value. What was released with that is acquired.
uint64_t fetchAndUpdate(const WordUpdate &How, int Owner, char *Target);
/// The same without an answer to wait for.
void update(const WordUpdate &How, int Owner, char *Target);

/// Says that a near rank's memory may from now on change by plain stores, which
/// wake nobody. That rank then polls when it waits.
void expose(int Owner);

namespace detail {
extern platform::Watch Watch;
extern Atomic<uint32_t> IsExposed;
} // namespace detail

/// Waits until `Ready`, which reads this rank's memory with `loadAtOnce`.
template <typename Predicate> void await(Predicate Ready) {
  if (!Ready()) {
    detail::Watch.begin();
    core::await([&] { return Ready() || detail::IsExposed.load(Relaxed); });
    detail::Watch.end();
    while (!Ready())
      poll();
  }
  platform::fence(Acquire);
}

} // namespace mpi2gpu::core::watched

#endif
