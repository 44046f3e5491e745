// Watches over mpirun, so that a job of several processes ends as one of a
// single process does: promptly, with its own status, and leaving nothing.

#ifndef MPI2GPU_LAUNCHER_SUPERVISOR_H
#define MPI2GPU_LAUNCHER_SUPERVISOR_H

#include "Hosts.h"
#include "Process.h"

namespace mpi2gpu::launcher {

/// Returns the job's exit status, or ends this process with the signal that
/// ended the job. A `HostTimeout` of zero is none.
int supervise(const Command &Mpirun, const std::vector<Host> &Hosts,
              std::chrono::seconds HostTimeout);

} // namespace mpi2gpu::launcher

#endif
