// Names many ranks in few words.

#ifndef MPI2GPU_HOST_RANKRANGES_H
#define MPI2GPU_HOST_RANKRANGES_H

#include <cstdint>
#include <span>
#include <string>

namespace mpi2gpu::host {

/// Such as "rank 2", "ranks 0, 5 and 7-9" or "ranks 0-98 in steps of 2". What
/// does not fit in a few runs is only counted. There is at least one rank, and
/// none comes twice.
std::string describeRanks(std::span<const uint32_t> Ascending);

} // namespace mpi2gpu::host

#endif
