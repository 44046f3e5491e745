// Memory for communication, which is no different from any other on the heap.

#include "mpi/Call.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

int MPI_Alloc_mem(MPI_Aint Size, MPI_Info Info, void *Address) {
  if (!enter(__func__) || !checkHints(Info) ||
      !checkPointer(Address, "baseptr") || !checkNotNegative(Size, "size"))
    return raiseError();
  void *Block = platform::allocate(core::max<size_t>(Size, 1));
  *static_cast<void **>(Address) = Block;
  return leave(Block || reject(MPI_ERR_NO_MEM,
                               "the heap has no room for %ld more bytes; make "
                               "it larger with --heap-size",
                               Size));
}

int MPI_Free_mem(void *Block) {
  if (!enter(__func__))
    return raiseError();
  platform::release(Block);
  return MPI_SUCCESS;
}
