// What a launch did. These are exact counts for one schedule, and not times.

#ifndef MPI2GPU_SIMULATOR_MACHINE_COUNTERS_H
#define MPI2GPU_SIMULATOR_MACHINE_COUNTERS_H

#include <cstdint>

namespace mpi2gpu::sim {

struct Counters {
  /// PTX instructions, each counted once for the lanes that ran it together.
  uint64_t WarpInstructions = 0;
  /// The same, counted for each active lane.
  uint64_t ThreadInstructions = 0;
  /// For each access to global or pinned memory, the sectors that it touched.
  uint64_t Sectors = 0;
  /// Read-modify-write operations, counted for each active lane.
  uint64_t Atomics = 0;
  /// What the accesses that `Sectors` counts asked for, summed over the lanes.
  uint64_t Bytes = 0;

  Counters &operator+=(const Counters &More) {
    WarpInstructions += More.WarpInstructions;
    ThreadInstructions += More.ThreadInstructions;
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
};

} // namespace mpi2gpu::sim

#endif
