// The table of --stats: time and bytes by call, and the peaks of heap and
// stack.

#ifndef MPI2GPU_HOST_OBSERVE_SUMMARY_H
#define MPI2GPU_HOST_OBSERVE_SUMMARY_H

#include "host/observe/Recording.h"

#include <map>

namespace mpi2gpu::host {

/// The largest value that any rank has, and the first rank that has it.
struct Largest {
  uint64_t Value = 0;
  uint32_t Rank = UINT32_MAX;
  /// What that rank had room for, if the value is a size.
  uint64_t Room = 0;

  void include(const Largest &Other);
};

/// These two can be added up in any order, and sent as bytes.
struct CallTotals {
  uint64_t Ranks = 0, Calls = 0, Bytes = 0;
  /// A million ranks would overflow a count of nanoseconds in five hours.
  double Seconds = 0;
  /// In nanoseconds.
  Largest Slowest;

  void include(const CallTotals &Other);
};

struct DeviceTotals {
  uint64_t Devices = 0;
  /// The ranks' lives, less their calls.
  CallTotals Outside;
  double LifeSeconds = 0;
  uint64_t HeapPeaks = 0, HeapRoom = 0, LargestHeapPeak = 0;
  Largest Stack, HardwareStack;

  void include(const DeviceTotals &Other);
};

struct Summary {
  /// Of a device whose ranks have ended. `Ledger` is in the host's memory, and
  /// `Room` says how large each rank's stacks are.
  static Summary of(const Recording &Layout, const abi::Observing &Ledger,
                    uint64_t ArenaSize, abi::StackPeaks Room);

  /// In several lines.
  std::string describe(DeviceKind Device) const;

  std::map<std::string, CallTotals> Calls;
  DeviceTotals Rest;
};

} // namespace mpi2gpu::host

#endif
