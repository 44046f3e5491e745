// Collective operations on one number, for the runtime's own bookkeeping.

#ifndef MPI2GPU_CORE_TALLY_H
#define MPI2GPU_CORE_TALLY_H

#include "core/Team.h"

namespace mpi2gpu::core {

/// The sum over the members up to and including this one. It stops at
/// UINT64_MAX rather than overflow.
uint64_t runningSum(Team &All, Agenda Purpose, uint64_t Own);

int32_t maximum(Team &All, Agenda Purpose, int32_t Own);

} // namespace mpi2gpu::core

#endif
