// The `cpu` device: ranks are fibers, run by one worker thread a core.

#ifndef MPI2GPU_HOST_CPU_CPUDEVICE_H
#define MPI2GPU_HOST_CPU_CPUDEVICE_H

#include "host/Job.h"
#include "host/StartupData.h"

namespace mpi2gpu::host {

/// Throws a `LaunchError`, or ends with `Job::finish`.
[[noreturn]] void runOnCpu(Job &Work, const abi::Program &Program,
                           const StartupData &Startup);

/// For --dry-run.
void rehearseOnCpu(Job &Work, const abi::Program &Program,
                   const StartupData &Startup);

} // namespace mpi2gpu::host

#endif
