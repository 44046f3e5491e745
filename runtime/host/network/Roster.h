// The processes of a job: where each is, and which ranks it runs.

#ifndef MPI2GPU_HOST_NETWORK_ROSTER_H
#define MPI2GPU_HOST_NETWORK_ROSTER_H

#include "host/JobOptions.h"
#include "host/network/Share.h"
#include "host/network/Wire.h"

#include <string>
#include <thread>
#include <vector>

namespace mpi2gpu::host {

/// Returns the `Own` of every process.
template <typename T>
std::vector<T> gatherFromAll(Wire &Link, std::span<const T> Own) {
  std::vector<T> All(Link.processCount() * Own.size());
  Wire::Transfer Started =
      Link.gather(Own.data(), Own.size_bytes(), All.data());
  while (!Link.hasEnded(Started, nullptr))
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  return All;
}

class Roster {
public:
  /// All processes construct theirs together.
  Roster(Wire &Link, const JobOptions &Options);

  /// Throws a `LaunchError`, in all processes alike, if the options do not give
  /// each of them some ranks of one job.
  void check() const;

  uint32_t rankCount() const { return FirstRanks.back(); }
  const Share &share() const { return Own; }
  const char *hostOf(uint32_t Process) const { return Members[Process].Host; }
  /// Such as "the process of ranks 4 to 7 on host b".
  std::string describe(uint32_t Process) const;

  /// The processes of this host that may use the same cores, and which of them
  /// this one is.
  uint32_t CoreSharers = 0;
  uint32_t CoreSharer = 0;

private:
  struct Member {
    char Host[72];
    uint64_t CoresHash;
    uint64_t GpusHash;
    uint32_t JobRanks;
  };

  std::vector<Member> Members;
  /// With an entry after the last.
  std::vector<uint32_t> FirstRanks{0};
  Share Own;
};

} // namespace mpi2gpu::host

#endif
