// Keeping what its owner has given up, for as long as it is under way.

#ifndef MPI2GPU_MPI_ABANDONMENT_H
#define MPI2GPU_MPI_ABANDONMENT_H

#include <stddef.h>

namespace mpi2gpu::mpi {

/// Deletes `Pending` some time after its `isComplete()`. The list is swept
/// whenever it has doubled, which is constant work for each.
template <typename T> void abandon(T *Pending) {
  static T *Abandoned;
  static size_t UntilSweep;
  Pending->NextAbandoned = Abandoned;
  Abandoned = Pending;
  if (UntilSweep-- > 0)
    return;
  UntilSweep = 0;
  for (T **Link = &Abandoned; T *Next = *Link;) {
    if (Next->isComplete()) {
      *Link = Next->NextAbandoned;
      delete Next;
    } else {
      Link = &Next->NextAbandoned;
      ++UntilSweep;
    }
  }
}

} // namespace mpi2gpu::mpi

#endif
