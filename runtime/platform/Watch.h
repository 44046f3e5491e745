// Waking a rank only if it waits, for writers that are many and wakes that are
// seldom needed.

#ifndef MPI2GPU_PLATFORM_WATCH_H
#define MPI2GPU_PLATFORM_WATCH_H

#include "platform/Company.h"

namespace mpi2gpu::platform {

/// Its owner waits between `begin` and `end`. All zero bytes are a valid value.
class Watch {
public:
  void begin() {
    if constexpr (NeedsWaking) {
      IsKept.store(1, Relaxed);
      fence(Sequential);
    }
  }
  void end() {
    if constexpr (NeedsWaking)
      IsKept.store(0, Relaxed);
  }

  /// Follows a write that `Owner` may be waiting for.
  void alert(int Owner) const {
    if constexpr (NeedsWaking) {
      fence(Sequential);
      if (IsKept.load(Relaxed))
        wake(Owner);
    }
  }

private:
  Atomic<uint32_t> IsKept;
};

} // namespace mpi2gpu::platform

#endif
