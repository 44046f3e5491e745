// The memory in which the ranks of one device record what they do.

#ifndef MPI2GPU_HOST_OBSERVE_RECORDING_H
#define MPI2GPU_HOST_OBSERVE_RECORDING_H

#include "abi/Launch.h"
#include "abi/Observation.h"
#include "abi/Program.h"
#include "host/JobOptions.h"

namespace mpi2gpu::host {

/// It has two parts, which the device allocates as zero: the ledger in its own
/// memory, and the trace where the host can always read it.
class Recording {
public:
  /// `Launch` says which ranks the device has. Throws a `LaunchError`.
  Recording(const JobOptions &Options, abi::ObservedCalls Calls,
            const abi::Launch &Launch);

  /// What the ledger takes for each rank: nothing, unless the job is observed.
  static uint64_t bytesPerRank(const JobOptions &Options,
                               abi::ObservedCalls Calls);

  uint64_t ledgerBytes() const;
  /// Zero if none of the ranks is traced.
  uint64_t traceBytes() const;
  /// For the ranks, and for the host to read a copy of the ledger.
  abi::Observing layOut(char *Ledger, char *Trace) const;

  std::span<const char *const> CallNames;
  uint32_t FirstRank;
  uint32_t RankCount;

private:
  /// Without its addresses.
  abi::Observing Shape{};
};

/// The ranks that are traced, of the whole job. Throws a `LaunchError`.
RankRange tracedRanks(const JobOptions &Options);
/// How many calls each of those keeps. Throws a `LaunchError`.
uint32_t tracedCallsPerRank(const JobOptions &Options);

} // namespace mpi2gpu::host

#endif
