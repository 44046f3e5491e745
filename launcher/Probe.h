// Finds out which hosts keep a job from starting. mpirun does not say, and
// waits for a silent one for as long as ssh does.

#ifndef MPI2GPU_LAUNCHER_PROBE_H
#define MPI2GPU_LAUNCHER_PROBE_H

#include "Hosts.h"
#include "Process.h"

namespace mpi2gpu::launcher {

/// Tries to run a command on each remote host, as mpirun would. Returns a
/// message that names those where that failed within `Limit`, or is empty.
std::string probeHosts(const std::vector<Host> &Hosts, Clock::duration Limit);

} // namespace mpi2gpu::launcher

#endif
