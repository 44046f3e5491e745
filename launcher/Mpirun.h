// Starts a job of several processes through Open MPI's mpirun.
//
// mpirun would take some of a program's arguments, such as ":", for its own. So
// it starts rv1run again on each host, which finds the command in variables.

#ifndef MPI2GPU_LAUNCHER_MPIRUN_H
#define MPI2GPU_LAUNCHER_MPIRUN_H

#include "Hosts.h"
#include "Process.h"

#include <set>

namespace mpi2gpu::launcher {

/// Empty if this mpi2gpu was built without one.
std::string findMpirun();

/// Prepares the environment, and returns mpirun's command line. All variables
/// go to the hosts but those that describe this one, unless they are
/// `Exported`.
Command prepareMpirun(const std::vector<Host> &Hosts, const std::string &Path,
                      const Command &Words,
                      const std::set<std::string> &Exported);

/// In an rv1run that mpirun started, becomes the program. Otherwise returns.
void resumeLaunch();

} // namespace mpi2gpu::launcher

#endif
