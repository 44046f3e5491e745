// What a `Company` needs, where each rank is a warp of its own.

#ifndef MPI2GPU_PLATFORM_CPU_LANES_H
#define MPI2GPU_PLATFORM_CPU_LANES_H

#include "platform/Platform.h"

namespace mpi2gpu::platform::target {

constexpr uint32_t LaneCount = 1;
constexpr bool NeedsWaking = true;

inline uint32_t lane() { return 0; }
inline uint32_t ranksAbove() { return 0; }
inline uint32_t activeLanes() { return 1; }
inline void joinLanes(uint32_t) {}
inline void setPassengers(uint32_t) {}
inline uint32_t lanesWhere(uint32_t, bool Condition) { return Condition; }
inline uint32_t lanesAlike(uint32_t, uint64_t) { return 1; }
inline uint64_t fromLaneBelow(uint32_t, uint32_t, uint64_t Value) {
  return Value;
}

} // namespace mpi2gpu::platform::target

#endif
