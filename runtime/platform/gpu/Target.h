// The platform layer's primitives where a rank is a GPU thread.

#ifndef MPI2GPU_PLATFORM_GPU_TARGET_H
#define MPI2GPU_PLATFORM_GPU_TARGET_H

#include "abi/GpuCopies.h"
#include "abi/Launch.h"

#define MPI2GPU_CONSTANT_BANK __attribute__((address_space(4)))

/// The host fills this in before the launch.
extern "C" MPI2GPU_CONSTANT_BANK mpi2gpu::abi::Launch __mpi2gpu_gpu_launch;

namespace mpi2gpu::platform::target {

constexpr uint32_t WarpSize = 32;

inline const abi::Launch &launch() {
  return *(const abi::Launch *)&__mpi2gpu_gpu_launch;
}

inline uint32_t lane() { return __nvvm_read_ptx_sreg_tid_x() % WarpSize; }

inline uint32_t warp() { return __nvvm_read_ptx_sreg_tid_x() / WarpSize; }
inline uint32_t block() { return __nvvm_read_ptx_sreg_ctaid_x(); }
inline bool isRankBlock() { return block() < launch().Gpu.Place.RankBlocks; }

inline uint32_t rankInBlock() {
  return warp() * launch().Gpu.Place.RanksPerWarp + lane();
}

/// Copiers have none.
inline uint32_t slot() {
  const abi::Placement &Place = launch().Gpu.Place;
  uint32_t OfRank = block() * Place.RanksPerBlock + rankInBlock();
  uint32_t OfCourier = launch().DeviceRankCount + block() - Place.RankBlocks;
  return isRankBlock() ? OfRank : OfCourier;
}

/// Outside the ranks' blocks: the couriers are counted first, then the copiers.
inline uint32_t serviceWarp() {
  const abi::Placement &Place = launch().Gpu.Place;
  return warp() * Place.ServiceBlocks + block() - Place.RankBlocks;
}

/// Orders the accesses of all lanes before it with those after it.
inline void syncWarp() { __nvvm_bar_warp_sync(~0U); }

inline bool hasCopyBlocks() { return launch().Gpu.Place.Copiers != 0; }

inline bool isWorthDelegating(size_t Bytes) {
  // A courier is alone, and each of its accesses crosses a link.
  return isRankBlock() ? Bytes >= launch().Gpu.ShortestErrand
                       : Bytes >= abi::ShortestErrand && hasCopyBlocks();
}

inline void nanosleep(uint32_t Time) {
  asm volatile("nanosleep.u32 %0;" : : "r"(Time) : "memory");
}

/// Backs off from 16 ns to 1 us, so that pollers leave the memory system to the
/// ranks that they wait for.
inline void pause(uint32_t Attempt) {
  nanosleep(16U << (Attempt < 24 ? Attempt / 4 : 6));
}

inline void backOff(uint32_t Attempt) { pause(Attempt); }

/// A waiting thread polls its condition, so there is nobody to tell.
inline void wake(uint32_t) {}
inline void wakeCourier(uint32_t) {}

/// Lets the warp's other lanes take a turn.
inline void yield() { nanosleep(0); }

inline uint64_t clock() {
  uint64_t Time;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(Time));
  return Time;
}

inline void sleepFor(uint64_t Time) {
  // One nanosleep lasts from zero to twice its argument, and at most 1 ms.
  constexpr uint64_t Longest = 500'000;
  for (uint64_t Start = clock(), Slept = 0; Slept < Time;
       Slept = clock() - Start) {
    uint64_t Step = (Time - Slept + 1) / 2;
    nanosleep(Step < Longest ? Step : Longest);
  }
}

/// Ends a rank or a courier.
[[noreturn]] void stop();

inline size_t mostAtOnce(size_t Ranks) { return Ranks; }

inline void copy(void *To, const void *From, size_t Size) {
  __builtin_memcpy(To, From, Size);
}

inline void clear(void *Memory, size_t Size) {
  __builtin_memset(Memory, 0, Size);
}

inline void discard(void *, size_t) {}

/// Hides from the optimiser which object a pointer points into.
inline char *launder(char *Pointer) {
  asm("" : "+l"(Pointer));
  return Pointer;
}

} // namespace mpi2gpu::platform::target

#endif
