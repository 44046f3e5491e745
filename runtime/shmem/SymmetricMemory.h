// Memory of which every rank has a counterpart: globals, and the symmetric
// heap. On each device the counterparts lie at equal distances, so finding one
// takes a table of devices and none of ranks.

#ifndef MPI2GPU_SHMEM_SYMMETRICMEMORY_H
#define MPI2GPU_SHMEM_SYMMETRICMEMORY_H

#include "shmem/Setup.h"

namespace mpi2gpu::shmem {

struct Counterpart {
  /// On its owner's device.
  char *Address;
  /// See `core::reserveForWords`.
  bool IsReserved;
};

/// What `Rank` has for this rank's `Size` bytes. Ends the job if there is no
/// such rank or memory.
Counterpart locate(const volatile void *Own, size_t Size, int Rank);
/// The same of one number, which must be aligned.
Counterpart locateNumber(const volatile void *Own, size_t Size, int Rank);

bool isAccessible(const void *Own, int Rank);
/// Null unless the rank is near.
void *pointerTo(const void *Own, int Rank);

struct Wanted {
  size_t Size;
  size_t Alignment = 1;
  long Hints = 0;
};

// All ranks call these. If any device has no room, all get null. New memory is
// all zero.
void *allocate(Wanted Block);
void *allocateArray(size_t Count, size_t Size);
void *reallocate(void *Own, size_t Size);
void release(void *Own);

} // namespace mpi2gpu::shmem

#endif
