// What other parts of the library need of the rank's "process".

#ifndef MPI2GPU_LIBC_PROCESS_PROCESS_H
#define MPI2GPU_LIBC_PROCESS_PROCESS_H

#include <stdint.h>

namespace mpi2gpu::libc {

/// The platform's clock when the rank started.
extern uint64_t StartTime;

/// The environment's "NAME=VALUE" for `Name`, or null.
char *findVariable(const char *Name);

/// Runs the program's handler of `Signal`. Returns false if it has left the
/// default action in place.
bool deliver(int Signal);

int processId();

/// Ends the job, since `Function` would wait for a thread that cannot exist.
[[noreturn]] void waitForever(const char *Function);

} // namespace mpi2gpu::libc

#endif
