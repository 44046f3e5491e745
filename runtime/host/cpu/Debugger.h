// What tools/gdb_ranks.py needs of an executable, whose host runtime has no
// debug information.

#ifndef MPI2GPU_HOST_CPU_DEBUGGER_H
#define MPI2GPU_HOST_CPU_DEBUGGER_H

#include <span>

namespace mpi2gpu::host {

struct Fiber;

/// Each worker does this in turn, before any rank starts.
void showToDebugger(std::span<const Fiber> Fibers);

} // namespace mpi2gpu::host

/// Does nothing. The debugger stops here when the job has failed.
extern "C" void __mpi2gpu_job_failed();

#endif
