// What the threads' timed waits share with POSIX's sleeps.

#ifndef MPI2GPU_LIBC_TIME_SLEEP_H
#define MPI2GPU_LIBC_TIME_SLEEP_H

#include <time.h>

namespace mpi2gpu::libc {

/// As `clock_nanosleep`, which a program may replace.
int sleepOn(clockid_t Clock, int Flags, const timespec &Time);

} // namespace mpi2gpu::libc

#endif
