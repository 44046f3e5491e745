// The ranks of a process, when none can run until a packet comes.

#ifndef MPI2GPU_HOST_WATCH_STANDSTILL_H
#define MPI2GPU_HOST_WATCH_STANDSTILL_H

#include <cstdint>

namespace mpi2gpu::host {

struct Standstill {
  /// Those that have not ended.
  uint32_t Waiting = 0;
  /// Grows whenever a packet moves.
  uint64_t Events = 0;
  int64_t SentLessReceived = 0;

  bool operator==(const Standstill &) const = default;
};

} // namespace mpi2gpu::host

#endif
