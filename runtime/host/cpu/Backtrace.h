// Says where in the program a rank has crashed.

#ifndef MPI2GPU_HOST_CPU_BACKTRACE_H
#define MPI2GPU_HOST_CPU_BACKTRACE_H

#include <string>

namespace mpi2gpu::host {

/// For the handler of a fault, which must not block that signal. Gives what to
/// append to its message: a line for each call that was under way, or else how
/// to get those.
std::string describeFaultingCalls();

/// That handler calls this first. It does not return if the fault comes of
/// walking a damaged stack.
void abandonBacktrace();

} // namespace mpi2gpu::host

#endif
