// How the simulator objects. An `Error` is thrown where the problem is found,
// and becomes a status at the driver's boundary or at the end of a launch.

#ifndef MPI2GPU_SIMULATOR_ERROR_H
#define MPI2GPU_SIMULATOR_ERROR_H

#include "abi/CudaDriver.h"

#include <string>

namespace mpi2gpu::sim {

using cuda::Result;

struct Error {
  Result Code;
  std::string Explanation;
};

[[gnu::format(printf, 1, 2)]] std::string format(const char *Format, ...);

} // namespace mpi2gpu::sim

#endif
