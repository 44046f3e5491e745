// The platform layer's primitives where a rank is a fiber.

#ifndef MPI2GPU_PLATFORM_CPU_TARGET_H
#define MPI2GPU_PLATFORM_CPU_TARGET_H

#include "abi/CpuDevice.h"

namespace mpi2gpu::platform::target {

extern uint32_t ThisSlot;

inline const abi::Launch &launch() { return __mpi2gpu_cpu_launch; }
inline uint32_t slot() { return ThisSlot; }
inline void pause(uint32_t Attempt) { __mpi2gpu_cpu_park(Attempt); }
inline void backOff(uint32_t Attempt) { __mpi2gpu_cpu_back_off(Attempt); }
inline void wake(uint32_t Slot) { __mpi2gpu_cpu_wake(Slot); }
inline void wakeCourier(uint32_t) { __mpi2gpu_cpu_wake_courier(); }
inline void yield() { __mpi2gpu_cpu_yield(); }
inline void sleepFor(uint64_t Time) { __mpi2gpu_cpu_sleep(Time); }
inline uint64_t clock() { return __mpi2gpu_cpu_clock(); }
[[noreturn]] inline void stop() { __mpi2gpu_cpu_exit(); }

constexpr bool hasCopyBlocks() { return false; }
constexpr bool isWorthDelegating(size_t) { return false; }

inline size_t mostAtOnce(size_t Ranks) {
  return Ranks < launch().Workers ? Ranks : launch().Workers;
}

inline void copy(void *To, const void *From, size_t Size) {
  constexpr size_t ShortestLong = 2048;
  if (Size < ShortestLong)
    __builtin_memcpy(To, From, Size);
  else
    __mpi2gpu_cpu_copy(To, From, Size);
}

inline void discard(void *Memory, size_t Size) {
  __mpi2gpu_cpu_discard(Memory, Size);
}

/// Discarded pages read as zero, and take no memory until they are used.
[[gnu::noinline]] inline void clearLazily(char *Memory, size_t Size) {
  // A multiple of every host's page size.
  constexpr size_t Page = 64 << 10;
  size_t Head = -reinterpret_cast<uintptr_t>(Memory) % Page;
  size_t Tail = (Size - Head) % Page;
  __builtin_memset(Memory, 0, Head);
  discard(Memory + Head, Size - Head - Tail);
  __builtin_memset(Memory + Size - Tail, 0, Tail);
}

inline void clear(void *Memory, size_t Size) {
  // Smaller blocks are mostly recycled, and faulting them in again would cost
  // more than writing them.
  constexpr size_t SmallestLazy = 32 << 20;
  if (Size < SmallestLazy)
    __builtin_memset(Memory, 0, Size);
  else
    clearLazily(static_cast<char *>(Memory), Size);
}

/// Hides from the optimiser which object a pointer points into.
inline char *launder(char *Pointer) {
  asm("" : "+r"(Pointer));
  return Pointer;
}

} // namespace mpi2gpu::platform::target

#endif
