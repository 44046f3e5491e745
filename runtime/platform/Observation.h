// Records what a rank does, for --stats and --trace (abi/Observation.h).

#ifndef MPI2GPU_PLATFORM_OBSERVATION_H
#define MPI2GPU_PLATFORM_OBSERVATION_H

#include "abi/Observation.h"
#include "platform/Platform.h"

namespace mpi2gpu::observation {

/// Nothing else here may be called unless this holds.
inline bool isOn() { return platform::launch().Observed.Ranks; }

void beginRank();
void endRank();

/// Each target has these two.
void watchStack();
abi::StackPeaks stackPeaks();

/// The caller holds the arena's lock.
void countHeap(int64_t Bytes);

/// Whether this rank's calls go into the trace.
inline bool isTraced() {
  const abi::Observing &Observed = platform::launch().Observed;
  return platform::target::slot() - Observed.FirstTraced < Observed.TracedCount;
}

/// For a text that may change or be freed.
abi::TextId recordText(const char *Text);

/// Adds a call that has not ended to the trace. Returns its ordinal.
uint64_t traceCall(uint32_t Call, abi::TextId Communicator, int32_t Peer,
                   int32_t Tag, uint64_t Bytes, uint64_t Begun);

/// `Ordinal` is 0 for a call that is not traced.
void endCall(uint32_t Call, uint64_t Ordinal, uint64_t Begun, uint64_t Bytes);

} // namespace mpi2gpu::observation

#endif
