// Where a job's processes run, and how many ranks each gets.

#ifndef MPI2GPU_LAUNCHER_HOSTS_H
#define MPI2GPU_LAUNCHER_HOSTS_H

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mpi2gpu::launcher {

/// One process.
struct Host {
  std::string Name;
  std::optional<uint32_t> Ranks;

  /// Whether the name is plainly this machine's. It is not looked up.
  bool isLocal() const;
  bool operator==(const Host &) const = default;
};

// These throw a `LaunchError` that names the bad entry or line.

/// `a,b:4`
std::vector<Host> parseHostList(std::string_view List);
/// In Open MPI's and MPICH's spellings.
std::vector<Host> parseHostFile(std::string_view Text, std::string_view Name);
/// Slurm's `gpu[01-04,07],login`
std::vector<Host> parseNodeList(std::string_view List);

/// The sum, if every entry has a count.
std::optional<uint64_t> totalRanks(const std::vector<Host> &Hosts);

/// Gives every entry its count, and drops those that get no rank. Entries with
/// a count are filled first, in order, and the others share the rest equally.
/// If there are no others, all grow in proportion.
std::vector<Host> divideRanks(std::vector<Host> Hosts, uint32_t Ranks);

} // namespace mpi2gpu::launcher

#endif
