// Waiting. Messages need no help from a rank once it has posted them, but a
// nonblocking collective does, so every wait and poll above this file goes
// through it.

#ifndef MPI2GPU_CORE_PROGRESS_H
#define MPI2GPU_CORE_PROGRESS_H

#include "platform/Waiting.h"

namespace mpi2gpu::core {

using platform::Acquire;
using platform::AcquireRelease;
using platform::Atomic;
using platform::Relaxed;
using platform::Release;

/// The library call that this rank is in, or was last in, for messages.
extern const char *CurrentCall;

/// Advances the operations that this rank has under way; null if it has none.
extern void (*BackgroundWork)();

/// Says what this rank waits for, if the host asks. May be null.
extern void (*DescribeWait)(abi::Position &At);

/// Whoever makes `Ready` true must wake this rank. See also platform/Waiting.h.
template <typename Predicate> void await(Predicate Ready) {
  platform::waitForOthers([&] {
    if (BackgroundWork)
      BackgroundWork();
    return Ready();
  });
}

void awaitValueSlowly(const Atomic<uint32_t> &Word, uint32_t Value);

/// Waits until `Word` is `Value`, and acquires what was released with it.
inline void awaitValue(const Atomic<uint32_t> &Word, uint32_t Value) {
  if (Word.load(Acquire) != Value)
    awaitValueSlowly(Word, Value);
}

/// Begins every call that a program may make in a loop while it waits.
void poll();

} // namespace mpi2gpu::core

#endif
