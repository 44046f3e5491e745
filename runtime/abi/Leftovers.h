// What a rank leaves unfinished at MPI_Finalize.

#ifndef MPI2GPU_ABI_LEFTOVERS_H
#define MPI2GPU_ABI_LEFTOVERS_H

#include <stdint.h>

namespace mpi2gpu::abi {

struct Leftovers {
  enum Sort : uint32_t { Messages, Contributions, Requests, SortCount };

  Sort What;
  uint32_t Count;
};

} // namespace mpi2gpu::abi

#endif
