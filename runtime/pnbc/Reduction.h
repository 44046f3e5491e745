// The predefined operators on the predefined types. MPI_Reduce_local would need
// a copy first, as it has two operands, and not every thread may call it.

#ifndef MPI2GPU_PNBC_REDUCTION_H
#define MPI2GPU_PNBC_REDUCTION_H

#include <cstddef>
#include <mpi.h>

namespace mpi2gpu::pnbc {

/// `To[I] = Left[I] op Right[I]`, where `To` may be either operand.
using Combiner = void(char *To, const char *Left, const char *Right,
                      size_t Bytes);

struct Reduction {
  /// Null if the operator is the user's, or is not for that type.
  Combiner *Combine = nullptr;
  /// The bytes from one element to the next.
  size_t Unit = 1;
  /// Whether the order of the operands can change the result.
  bool Rounds = false;

  static Reduction find(MPI_Op Op, MPI_Datatype Type);
};

} // namespace mpi2gpu::pnbc

#endif
