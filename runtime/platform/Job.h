// How a rank begins and ends.

#ifndef MPI2GPU_PLATFORM_JOB_H
#define MPI2GPU_PLATFORM_JOB_H

#include <stdint.h>

extern "C" {

/// Defined by libc-subset: runs the constructors and `main`, and exits. The
/// arguments are the rank's own; the environment is shared and read-only.
[[noreturn]] void __mpi2gpu_start_main(int Count, char **Arguments,
                                       char *const *Environment);

/// Defined by the core: a courier does what it can for its route, and returns
/// whether that was anything. It never waits for a rank.
bool __mpi2gpu_courier_step(uint32_t Route);

// Written by the link step.
void __mpi2gpu_run_constructors();
void __mpi2gpu_run_destructors();
}

namespace mpi2gpu::platform {

/// The first thing that a courier does. It must reach its globals only in a
/// later call that is not inlined.
void initializeGlobals();

[[noreturn]] void startRank();

/// Each library that a rank can start has one.
struct Membership {
  /// Such as "MPI_Finalize".
  const char *LeavingCall;
  Membership *Next;
};

/// Says that other ranks may wait for this one until it leaves. Exiting before
/// then ends the job.
void joinJob(Membership &Library);
void leaveJob(Membership &Library);

[[noreturn]] void exitRank(int Status);

} // namespace mpi2gpu::platform

#endif
