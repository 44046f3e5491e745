// Turns what the ranks of a device have traced into the events of Chrome's
// trace format, which Perfetto reads. The device is a process there, and each
// rank a thread.

#ifndef MPI2GPU_HOST_OBSERVE_TIMELINE_H
#define MPI2GPU_HOST_OBSERVE_TIMELINE_H

#include "host/observe/Recording.h"

#include <functional>

namespace mpi2gpu::host {

struct TraceTotals {
  uint64_t Kept = 0;
  /// Calls that later ones have overwritten, and texts that found no room.
  uint64_t Dropped = 0, LostTexts = 0;

  void include(const TraceTotals &Other);
};

struct Timeline {
  /// Ranks may still be writing, or have overwritten the trace, so nothing in
  /// it is trusted. `Write` gets each event as a JSON object.
  TraceTotals write(const std::function<void(std::string)> &Write) const;

  Recording Layout;
  abi::Observing Traced;
  std::string Title;
  /// By the host's clock, in nanoseconds: time 0 of the trace, and the end of
  /// the calls that never returned.
  int64_t Origin, End;
};

} // namespace mpi2gpu::host

#endif
