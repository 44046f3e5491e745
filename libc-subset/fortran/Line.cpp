#include "fortran/Line.h"

namespace mpi2gpu::fortran {

Line Line::along(const Descriptor &Array, const Descriptor *Mask, int Number,
                 size_t Index) {
  size_t Step = 1, Count = Array.Dims[Number - 1].Extent;
  for (int Before = 0; Before < Number - 1; ++Before)
    Step *= Array.Dims[Before].Extent;
  return {Array, Mask, Index / Step * Step * Count + Index % Step, Step, Count};
}

void checkDimension(const Descriptor &Array, int Number, Place At) {
  if (Number < 1 || Number > Array.Rank)
    fail(At, "DIM= is not a dimension of the array");
}

void allocateWithout(Descriptor &Result, Type Of, size_t Size,
                     const Descriptor &Array, int Number, Place At) {
  checkDimension(Array, Number, At);
  Result.establish(Of, Size, Array.Rank - 1, Descriptor::Allocatable);
  for (int Index = 0; Index < Result.Rank; ++Index)
    Result.Dims[Index].Extent =
        Array.Dims[Index < Number - 1 ? Index : Index + 1].Extent;
  Result.allocate(At);
}

} // namespace mpi2gpu::fortran
