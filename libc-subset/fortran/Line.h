// What the intrinsics with DIM= and MASK= work on.

#ifndef MPI2GPU_LIBC_FORTRAN_LINE_H
#define MPI2GPU_LIBC_FORTRAN_LINE_H

#include "fortran/Descriptor.h"

namespace mpi2gpu::fortran {

/// The elements of an array along one dimension, or all of them.
struct Line {
  static Line whole(const Descriptor &Array, const Descriptor *Mask) {
    return {Array, Mask, 0, 1, Array.count()};
  }
  /// Of the lines along dimension `Number`, the one that gives element `Index`
  /// of a reduction's result.
  static Line along(const Descriptor &Array, const Descriptor *Mask, int Number,
                    size_t Index);

  /// Positions count from 0.
  char *at(size_t Position) const { return Array.at(First + Position * Step); }
  bool isChosen(size_t Position) const {
    return !Mask || Mask->integerAt(First + Position * Step);
  }

  /// Visits the chosen positions in order, or from the last.
  template <typename Visitor>
  void forEach(Visitor Visit, bool Back = false) const {
    for (size_t Done = 0; Done < Count; ++Done)
      if (size_t Position = Back ? Count - 1 - Done : Done; isChosen(Position))
        Visit(Position);
  }

  const Descriptor &Array;
  const Descriptor *Mask;
  size_t First, Step, Count;
};

void checkDimension(const Descriptor &Array, int Number, Place At);

/// Gives `Result` the shape of `Array` without dimension `Number`.
void allocateWithout(Descriptor &Result, Type Of, size_t Size,
                     const Descriptor &Array, int Number, Place At);

/// The result of a reduction has the array's type unless another is given.
template <typename Reducer>
void reduceAlong(Descriptor &Result, const Descriptor &Array,
                 const Descriptor *Mask, int Number, Place At, Reducer Reduce,
                 int IntegerKind = 0) {
  allocateWithout(
      Result, IntegerKind ? typeOf(Category::Integer, IntegerKind) : Array.Is,
      IntegerKind ? IntegerKind : Array.ElementSize, Array, Number, At);
  for (size_t Index = 0, Count = Result.count(); Index < Count; ++Index)
    Reduce(Line::along(Array, Mask, Number, Index), Result.at(Index));
}

} // namespace mpi2gpu::fortran

#endif
