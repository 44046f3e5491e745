// Sorting in place, without recursion or memory.

#ifndef MPI2GPU_CORE_SORT_H
#define MPI2GPU_CORE_SORT_H

#include "core/Memory.h"

namespace mpi2gpu::core {

/// Heapsort.
template <typename T> void sort(Vector<T> &Values) {
  for (size_t Size = Values.size(), Unsifted = Size / 2; Size > 1;) {
    T Sinking;
    if (Unsifted > 0) {
      Sinking = Values[--Unsifted];
    } else {
      Sinking = Values[--Size];
      Values[Size] = Values[0];
    }
    size_t Hole = Unsifted;
    for (size_t Child; (Child = 2 * Hole + 1) < Size; Hole = Child) {
      Child += Child + 1 < Size && Values[Child + 1] > Values[Child];
      if (Values[Child] <= Sinking)
        break;
      Values[Hole] = Values[Child];
    }
    Values[Hole] = Sinking;
  }
}

} // namespace mpi2gpu::core

#endif
