// Pauses for a thread that waits without sleeping.

#ifndef MPI2GPU_HOST_SPINNING_H
#define MPI2GPU_HOST_SPINNING_H

#include <cstdint>
#include <thread>

namespace mpi2gpu::host {

inline void relax() {
#ifdef __x86_64__
  __builtin_ia32_pause();
#else
  asm volatile("yield");
#endif
}

/// A pause while another thread finishes something short.
inline void backOff(uint32_t Attempt) {
  if (Attempt < 100)
    relax();
  else
    std::this_thread::yield();
}

} // namespace mpi2gpu::host

#endif
