// Everything that differs between devices, for code that runs inside a rank.
// Nothing above this layer asks what it runs on.
//
// Rank code is written like a single-threaded program: the link step gives each
// rank its own copy of every global, and on a GPU moves every variable whose
// address escapes to memory that other ranks can reach.

#ifndef MPI2GPU_PLATFORM_PLATFORM_H
#define MPI2GPU_PLATFORM_PLATFORM_H

#include "platform/Atomic.h"

#ifdef __NVPTX__
#include "platform/gpu/Target.h"
#else
#include "platform/cpu/Target.h"
#endif

/// Marks a global of which all ranks of a device share one copy. Its
/// initialiser may not hold the address of a rank's own global.
#define MPI2GPU_SHARED [[gnu::section(".mpi2gpu.shared")]]

namespace mpi2gpu::platform {

inline const abi::Launch &launch() { return target::launch(); }

/// This rank's number in the job.
inline int rank() { return launch().FirstRank + target::slot(); }
inline int rankCount() { return launch().RankCount; }

/// Whether `Rank` is on this device. Only then can this rank reach its memory,
/// or wake it.
inline bool isNear(int Rank) {
  return Rank - launch().FirstRank < launch().DeviceRankCount;
}

/// Of so many near ranks, how many at most can run at the same time.
inline size_t mostAtOnce(size_t Ranks) { return target::mostAtOnce(Ranks); }

/// The copy that a near rank has of one of this rank's globals. A global that
/// starts as all zero bytes may be used so even before its owner has started.
template <typename T> T &copyOf(T &Global, int Rank) {
  char *Mine = target::launder(reinterpret_cast<char *>(&Global));
  auto Stride = static_cast<int64_t>(launch().GlobalsStride);
  return *reinterpret_cast<T *>(Mine + (Rank - rank()) * Stride);
}

/// Lets other ranks run until `Ready` holds. `Ready` must read what it depends
/// on atomically, and whoever changes that must then `wake` this rank.
template <typename Predicate> void waitUntil(Predicate Ready) {
  for (uint32_t Attempt = 0; !Ready(); Attempt += Attempt != UINT32_MAX)
    target::pause(Attempt);
}

/// Makes `Rank` test the condition that it waits for, now or at its next wait.
inline void wake(int Rank) { target::wake(Rank - launch().FirstRank); }

/// Says that the courier of `Route` has new work.
inline void wakeCourier(uint32_t Route) { target::wakeCourier(Route); }

/// Lets other ranks run for a moment. Every call that a program may poll must
/// do so, and so must a wait that nobody will wake.
inline void yield() { target::yield(); }

/// A pause while another holds a lock. No other rank or courier takes this
/// one's place meanwhile, since it may hold a lock itself.
inline void backOff(uint32_t Attempt) { target::backOff(Attempt); }

inline void sleepFor(uint64_t Nanoseconds) { target::sleepFor(Nanoseconds); }

/// Nanoseconds since a moment that is the same for all ranks of a device.
inline uint64_t clock() { return target::clock(); }

/// Copies between buffers that do not overlap, of any rank of this device or
/// across a route. On a GPU the copiers make long copies (Errand.h), and on
/// the CPU idle workers help.
inline void copy(void *To, const void *From, size_t Size) {
  target::copy(To, From, Size);
}

/// Sets memory to zero. Where it can, the device does so without touching it.
inline void clear(void *Memory, size_t Size) { target::clear(Memory, Size); }

/// Says that the content of some memory is no longer needed, so that the device
/// may take back the whole pages in it.
inline void discard(void *Memory, size_t Size) {
  target::discard(Memory, Size);
}

} // namespace mpi2gpu::platform

#endif
