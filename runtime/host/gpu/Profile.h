// The part of --stats that only the simulator has: what a GPU would do for each
// function, and what would cost it the most.

#ifndef MPI2GPU_HOST_GPU_PROFILE_H
#define MPI2GPU_HOST_GPU_PROFILE_H

#include "abi/Profile.h"

#include <map>
#include <string>

namespace mpi2gpu::host {

/// Adds up the kernels of a process. A function of MPI, libc or the runtime is
/// charged for all that it calls, and one of the program's is not.
class Profile : public abi::Profiler {
public:
  Profile();

  /// A table and any hints, in several lines.
  std::string describe(uint32_t FirstRank, uint32_t Ranks,
                       uint32_t RanksPerWarp) const;

private:
  std::map<std::string, abi::Statistics> Functions;
};

} // namespace mpi2gpu::host

#endif
