// What the simulator counts, and how the host asks for that. These are exact
// counts for one schedule, and not times.

#ifndef MPI2GPU_ABI_PROFILE_H
#define MPI2GPU_ABI_PROFILE_H

#include <stdint.h>

namespace mpi2gpu::abi {

struct Counters {
  /// PTX instructions, each counted once for the lanes that ran it together.
  uint64_t WarpInstructions = 0;
  /// The same, counted for each active lane.
  uint64_t ThreadInstructions = 0;
  /// The warp instructions that accessed global or pinned memory, and the
  /// 32-byte sectors that each touched.
  uint64_t Requests = 0;
  uint64_t Sectors = 0;
  /// Read-modify-write operations, counted for each active lane.
  uint64_t Atomics = 0;
  /// What the requests asked for, summed over the lanes.
  uint64_t Bytes = 0;

  Counters &operator+=(const Counters &More) {
    WarpInstructions += More.WarpInstructions;
    ThreadInstructions += More.ThreadInstructions;
    Requests += More.Requests;
    Sectors += More.Sectors;
    Atomics += More.Atomics;
    Bytes += More.Bytes;
    return *this;
  }
};

struct Statistics {
  Counters Work;
  /// Trips round a wait loop that saw just what the trip before them saw, and
  /// made no strong store.
  Counters Polling;

  Statistics &operator+=(const Statistics &More) {
    Work += More.Work;
    Polling += More.Polling;
    return *this;
  }
};

/// Asks for statistics by function. Names are demangled, and both functions are
/// called on the simulator's thread.
struct Profiler {
  /// Whether a function is also charged for all that it calls.
  bool (*IncludesCallees)(const char *Function);
  /// Called for each function that ran, before its kernel is seen to end.
  void (*Receive)(Profiler &Self, const char *Function, const Statistics &Its);
};

/// Applies to the launches that follow. NVIDIA's driver has no such symbol.
using SetProfiler = void(Profiler *);
inline constexpr char SetProfilerName[] = "mpi2gpuSetProfiler";

} // namespace mpi2gpu::abi

#endif
