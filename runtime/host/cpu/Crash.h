// Turns a fault in a CPU rank into a message that names the rank.

#ifndef MPI2GPU_HOST_CPU_CRASH_H
#define MPI2GPU_HOST_CPU_CRASH_H

#include "host/Job.h"
#include "host/cpu/Memory.h"

namespace mpi2gpu::host {

void reportCrashes(Job &Work, const Stacks &RankStacks);

/// Each thread that runs ranks needs one, to report that theirs has overflowed.
void installSignalStack();

} // namespace mpi2gpu::host

#endif
