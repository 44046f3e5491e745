// The functions through which rank code and the `cpu` device call each other.

#ifndef MPI2GPU_ABI_CPUDEVICE_H
#define MPI2GPU_ABI_CPUDEVICE_H

#include "abi/HostCall.h"
#include "abi/Launch.h"
#include "abi/Whereabouts.h"

extern "C" {

// Defined by rank code.

/// Runs on the fiber of the rank in `Slot`, and ends with `__mpi2gpu_cpu_exit`.
[[noreturn]] void __mpi2gpu_cpu_entry(uint32_t Slot);
/// One step of the device's only courier, on any thread's own stack. Returns
/// whether it did anything.
bool __mpi2gpu_cpu_courier(bool First);
/// Completes what the device knows of the rank whose globals are set. It may be
/// called in a signal handler.
void __mpi2gpu_cpu_locate(mpi2gpu::abi::Whereabouts *Found);

// Defined by the device.

extern mpi2gpu::abi::Launch __mpi2gpu_cpu_launch;
/// The globals of the rank or courier that this thread is running.
extern __thread char *__mpi2gpu_cpu_globals
    __attribute__((tls_model("initial-exec")));

/// Returns once the rank has been woken since it last returned, or earlier.
/// `Attempt` counts from 0 within one wait: the first attempts only spin.
void __mpi2gpu_cpu_park(uint32_t Attempt);
void __mpi2gpu_cpu_wake(uint32_t Slot);
void __mpi2gpu_cpu_wake_courier();
/// Waits a moment for another thread. Nothing else runs on this one meanwhile.
void __mpi2gpu_cpu_back_off(uint32_t Attempt);
void __mpi2gpu_cpu_yield();
/// For long ranges that do not overlap.
void __mpi2gpu_cpu_copy(void *To, const void *From, size_t Size);
void __mpi2gpu_cpu_sleep(uint64_t Nanoseconds);
uint64_t __mpi2gpu_cpu_clock();
/// The whole pages in the range read as zero afterwards.
void __mpi2gpu_cpu_discard(void *Memory, size_t Size);
void __mpi2gpu_cpu_call_host(mpi2gpu::abi::HostCall Call,
                             const mpi2gpu::abi::Bytes *Parts, size_t PartCount,
                             void *Buffer, size_t Capacity,
                             mpi2gpu::abi::HostReply *Reply);
[[noreturn]] void __mpi2gpu_cpu_exit();
}

#endif
