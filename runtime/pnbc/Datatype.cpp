#include "pnbc/Datatype.h"

#include "pnbc/Engine.h"

#include <algorithm>
#include <climits>

namespace mpi2gpu::pnbc {

static int combinerOf(MPI_Datatype Type) {
  int Integers, Addresses, Types, Combiner;
#if MPI_VERSION >= 4
  // The older call fails on a type that was made with large counts.
  MPI_Count Lengths[4];
  PMPI_Type_get_envelope_c(Type, &Lengths[0], &Lengths[1], &Lengths[2],
                           &Lengths[3], &Combiner);
  if (Lengths[2])
    return MPI_UNDEFINED;
#endif
  PMPI_Type_get_envelope(Type, &Integers, &Addresses, &Types, &Combiner);
  return Combiner;
}

/// Equal size and extent are not enough: a type may take its bytes in any
/// order.
static bool isRunOfBytes(MPI_Datatype Type) {
  const int Combiner = combinerOf(Type);
  if (Combiner == MPI_COMBINER_NAMED) {
    int Size;
    MPI_Aint Lower, Extent;
    PMPI_Type_size(Type, &Size);
    PMPI_Type_get_extent(Type, &Lower, &Extent);
    return Size == Extent;
  }
  if (Combiner != MPI_COMBINER_CONTIGUOUS && Combiner != MPI_COMBINER_DUP)
    return false;
  int Count;
  MPI_Aint None;
  MPI_Datatype Inner;
  PMPI_Type_get_contents(Type, Combiner == MPI_COMBINER_CONTIGUOUS, 0, 1,
                         &Count, &None, &Inner);
  const bool IsRun = isRunOfBytes(Inner);
  if (combinerOf(Inner) != MPI_COMBINER_NAMED)
    PMPI_Type_free(&Inner);
  return IsRun;
}

Datatype::Datatype(MPI_Datatype Handle) {
  MPI_Count Bytes, Lower, Span;
  PMPI_Type_size_x(Handle, &Bytes);
  PMPI_Type_get_extent_x(Handle, &Lower, &Span);
  Size = Bytes;
  Extent = Span;
  if (!Size || isRunOfBytes(Handle))
    return;
  PMPI_Type_get_true_extent_x(Handle, &Lower, &Span);
  FirstByte = Lower;
  const MPI_Aint Shift = -FirstByte;
  MPI_Datatype Shifted;
  PMPI_Type_create_hindexed_block(1, 1, &Shift, Handle, &Shifted);
  PMPI_Type_create_resized(Shifted, 0, Extent, &Copy);
  PMPI_Type_free(&Shifted);
  PMPI_Type_commit(&Copy);
}

Datatype::~Datatype() {
  if (!isDense())
    PMPI_Type_free(&Copy);
}

template <typename Function>
int Datatype::inPieces(size_t Count, Function Move) const {
  const size_t Most = INT_MAX / Size;
  for (size_t Done = 0; Done < Count; Done += Most) {
    int Position = 0;
    if (const int Error = Move(Done, std::min(Most, Count - Done), &Position))
      return Error;
  }
  return MPI_SUCCESS;
}

int Datatype::pack(const char *Elements, size_t Count, char *Packed) const {
  return inPieces(Count, [&](ptrdiff_t First, int Length, int *Position) {
    return PMPI_Pack(Elements + FirstByte + First * Extent, Length, Copy,
                     Packed + First * Size, Length * Size, Position,
                     engine().Job.World);
  });
}

int Datatype::unpack(const char *Packed, char *Elements, size_t Count) const {
  return inPieces(Count, [&](ptrdiff_t First, int Length, int *Position) {
    return PMPI_Unpack(Packed + First * Size, Length * Size, Position,
                       Elements + FirstByte + First * Extent, Length, Copy,
                       engine().Job.World);
  });
}

} // namespace mpi2gpu::pnbc
