// Gathers what the ranks left unfinished at MPI_Finalize into one warning.

#ifndef MPI2GPU_HOST_LEFTOVERSUMMARY_H
#define MPI2GPU_HOST_LEFTOVERSUMMARY_H

#include "abi/Leftovers.h"

#include <set>
#include <string>
#include <string_view>

namespace mpi2gpu::host {

class LeftoverSummary {
public:
  /// Takes the request of `HostCall::ReportLeftovers`, and ignores a bad one.
  void add(uint32_t Rank, std::string_view Request);
  /// Empty if nothing was left.
  std::string describe() const;

private:
  struct Tally {
    uint64_t Count = 0;
    std::set<uint32_t> Ranks;
    /// That of the lowest rank, so that every run shows the same.
    std::string Example;
  };

  Tally Tallies[abi::Leftovers::SortCount];
};

} // namespace mpi2gpu::host

#endif
