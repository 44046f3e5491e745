// Waits that depend on other ranks, and so may never end. The host can tell
// when all ranks are in one, and can ask each where it is.

#ifndef MPI2GPU_PLATFORM_WAITING_H
#define MPI2GPU_PLATFORM_WAITING_H

#include "abi/Whereabouts.h"

#ifdef __NVPTX__
#include "platform/gpu/RollCall.h"
#else
#include "platform/cpu/RollCall.h"
#endif

/// Defined by the core: adds to the rank and state what only it knows. It
/// writes nothing else, and never waits.
extern "C" void __mpi2gpu_locate_rank(mpi2gpu::abi::Whereabouts &Found);

namespace mpi2gpu::platform {

/// Like `waitUntil`. If `Ready` returns false but has changed anything that a
/// rank could be waiting for, itself included, it must call `noteProgress`.
template <typename Predicate> void waitForOthers(Predicate Ready) {
  target::waitForOthers(Ready);
}

inline void noteProgress() { target::noteProgress(); }

/// For a call that a program may poll, which is no wait.
inline void notePoll() { target::notePoll(); }

} // namespace mpi2gpu::platform

#endif
