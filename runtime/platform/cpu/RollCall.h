// The scheduler of fibers sees for itself which ranks wait, and what wakes
// them.

#ifndef MPI2GPU_PLATFORM_CPU_ROLLCALL_H
#define MPI2GPU_PLATFORM_CPU_ROLLCALL_H

#include "platform/Platform.h"

namespace mpi2gpu::platform::target {

template <typename Predicate> void waitForOthers(Predicate Ready) {
  waitUntil(Ready);
}

inline void noteProgress() {}
inline void notePoll() {}

} // namespace mpi2gpu::platform::target

#endif
