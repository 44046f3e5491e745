// How the host learns that nothing on its GPUs will ever move again.
//
// While a kernel runs, the host can reach only pinned memory. It calls a round
// by writing its number there, and one thread relays that to device memory.
// Every rank, courier and copier has a word for its answer. One that has waited
// long answers each round, but only once it has tested its condition again
// after it saw the round. The answer names its *stretch*: a number that changes
// with each new wait, and whenever the thread does any work within a wait.
//
// The host calls a round only when all have answered the last, or ended. If two
// rounds in a row show the same stretches, then
//
//  - no thread has written anything since its first answer;
//  - what it wrote before was released with that answer, and acquired by all
//    with the second round;
//  - so each has found its condition false on memory that is final. No packet
//    or errand is on its way, for a courier or a copier would have found it.
//
// Time plays no part. A rank that computes, sleeps, polls or calls the host
// does not answer, and the round stays open for as long as that takes.

#ifndef MPI2GPU_ABI_ROLLCALL_H
#define MPI2GPU_ABI_ROLLCALL_H

#include <stdint.h>

namespace mpi2gpu::abi {

/// In pinned memory, and all zero at first. The answers follow it: those of the
/// slots, then those of the copiers.
struct RollCall {
  /// A wait is long from this attempt on, which is after about a millisecond.
  static constexpr uint32_t LongWait = 1024;
  /// The last answer of a thread.
  static constexpr uint64_t Ended = UINT64_MAX;

  static constexpr uint64_t answer(uint32_t Round, uint32_t Stretch) {
    return uint64_t{Round + 1} << 32 | Stretch;
  }
  uint64_t *answers() { return reinterpret_cast<uint64_t *>(this + 1); }

  alignas(64) uint32_t Round;
  /// While it is not zero, each rank that waits or polls says once where it is
  /// (abi/Whereabouts.h).
  uint32_t Survey;
  /// The last `Survey` that the GPU has seen.
  alignas(64) uint32_t RelayedSurvey;
};

} // namespace mpi2gpu::abi

#endif
