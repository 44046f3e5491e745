// The names and plain meanings of the driver's status codes.

#ifndef MPI2GPU_SIMULATOR_STATUS_H
#define MPI2GPU_SIMULATOR_STATUS_H

#include "abi/CudaDriver.h"

namespace mpi2gpu::sim {

struct Status {
  cuda::Result Code;
  const char *Name;
  const char *Meaning;
};

/// Null if there is no such code.
const Status *findStatus(cuda::Result Code);

} // namespace mpi2gpu::sim

#endif
