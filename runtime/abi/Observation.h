// What ranks record for --stats and --trace. The host provides the memory, all
// zero, and names it in `Launch::Observed`.
//
// A rank writes only its own records, with plain stores. The trace lies in
// pinned memory, which the host can read even after a GPU has faulted.

#ifndef MPI2GPU_ABI_OBSERVATION_H
#define MPI2GPU_ABI_OBSERVATION_H

#include <stdint.h>

namespace mpi2gpu::abi {

/// Followed by the name of an MPI function: a function of the same type that
/// calls and records it, and the constant that holds its number in
/// `ObservedCalls`. The runtime has the first, and the link step adds the
/// other.
inline constexpr char ObservedPrefix[] = "__mpi2gpu_observed_";
inline constexpr char CallNumberPrefix[] = "__mpi2gpu_number_of_";
/// Holds all that those functions use, which the simulator's counts leave out.
inline constexpr char ObservationNamespace[] = "mpi2gpu::observation::";

/// A rank's calls of one function.
struct CallTally {
  uint64_t Calls;
  uint64_t Nanoseconds;
  uint64_t Bytes;
};

/// The most that a GPU rank has had on its stacks.
struct StackPeaks {
  uint64_t RankStack;
  /// As far as recursion has gone.
  uint64_t HardwareStack;
};

/// Times are those of the device's clock.
struct RankRecord {
  uint64_t Started;
  uint64_t Ended;
  uint64_t TracedCalls;
  StackPeaks Stack;
};

/// What has been drawn from a device's arena.
struct HeapRecord {
  uint64_t Held;
  uint64_t Peak;
};

/// One more than an index into `TraceHeader::Texts`, or one of these two.
using TextId = uint16_t;
constexpr TextId NoText = 0, LostText = UINT16_MAX;

struct TraceEvent {
  static constexpr int32_t Nothing = INT32_MIN, Any = INT32_MIN + 1;

  /// Counts the rank's calls from 1.
  uint64_t Ordinal;
  uint64_t Begun;
  /// Zero until the call returns.
  uint64_t Ended;
  uint64_t Bytes;
  int32_t Peer;
  int32_t Tag;
  uint16_t Call;
  TextId Site;
  TextId Communicator;
};

struct TraceHeader {
  static constexpr uint32_t TextCount = 4096;
  /// With the terminator: a file's name and a line.
  static constexpr uint32_t TextBytes = 272;

  /// The host's clock less the device's, once `KnowsClock` is set.
  int64_t ClockOffset;
  uint64_t KnowsClock;
  char Texts[TextCount][TextBytes];
};

} // namespace mpi2gpu::abi

#endif
