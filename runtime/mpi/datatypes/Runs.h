// The unbroken stretches of a buffer.

#ifndef MPI2GPU_MPI_DATATYPES_RUNS_H
#define MPI2GPU_MPI_DATATYPES_RUNS_H

#include "mpi/datatypes/Cursor.h"

namespace mpi2gpu::mpi {

/// Calls `Visit(Address, Size)` for each, in order, as long as that succeeds.
template <typename Function>
bool forEachRun(const core::Buffer &Data, Function Visit) {
  if (Data.Size == 0)
    return true;
  Cursor Walk(Data);
  for (size_t Left = Data.Size;;) {
    const size_t Size = core::min(Walk.length(), Left);
    if (!Visit(Walk.address(), Size))
      return false;
    Left -= Size;
    if (Left == 0)
      return true;
    Walk.advance(Size);
  }
}

} // namespace mpi2gpu::mpi

#endif
