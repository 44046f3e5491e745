// The hidden part of a status. Those that set one take MPI_STATUS_IGNORE too.

#ifndef MPI2GPU_MPI_STATUS_H
#define MPI2GPU_MPI_STATUS_H

#include "mpi2gpu/mpi_constants.h"

#include <stddef.h>
#include <stdint.h>

namespace mpi2gpu::mpi {

/// Bytes of data. They take two fields, as a status is only aligned like an
/// int.
inline size_t sizeIn(const MPI_Status &Status) {
  return uint32_t(Status.MPI_internal[0]) |
         size_t(uint32_t(Status.MPI_internal[1])) << 32;
}

inline void setSize(MPI_Status &Status, size_t Size) {
  Status.MPI_internal[0] = int(Size);
  Status.MPI_internal[1] = int(Size >> 32);
}

inline bool isCancelled(const MPI_Status &Status) {
  return Status.MPI_internal[2];
}

inline void setCancelled(MPI_Status &Status, bool IsCancelled) {
  Status.MPI_internal[2] = IsCancelled;
}

/// Leaves the error field alone, as the standard demands.
inline void setStatus(MPI_Status *Status, int Source, int Tag, size_t Size,
                      bool IsCancelled = false) {
  if (!Status)
    return;
  Status->MPI_SOURCE = Source;
  Status->MPI_TAG = Tag;
  setSize(*Status, Size);
  setCancelled(*Status, IsCancelled);
}

} // namespace mpi2gpu::mpi

#endif
