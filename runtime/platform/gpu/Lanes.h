// What a `Company` needs of a warp. Sets of lanes are masks.

#ifndef MPI2GPU_PLATFORM_GPU_LANES_H
#define MPI2GPU_PLATFORM_GPU_LANES_H

#include "platform/Platform.h"

namespace mpi2gpu::platform::target {

constexpr uint32_t LaneCount = WarpSize;
constexpr bool NeedsWaking = false;

/// How many later lanes of this warp have room for a rank.
inline uint32_t ranksAbove() {
  const abi::Placement &Place = launch().Gpu.Place;
  const uint32_t InWarp = Place.RanksPerWarp - lane();
  const uint32_t InBlock = Place.RanksPerBlock - rankInBlock();
  return (InWarp < InBlock ? InWarp : InBlock) - 1;
}

inline uint32_t activeLanes() { return __nvvm_activemask(); }

inline void joinLanes(uint32_t Lanes) { __nvvm_bar_warp_sync(Lanes); }

/// For gpu/RollCall.cpp.
extern uint32_t Passengers;
inline void setPassengers(uint32_t Lanes) { Passengers = Lanes; }

inline uint32_t lanesWhere(uint32_t Lanes, bool Condition) {
  // Other companies of the warp may vote in the same instruction.
  return __nvvm_vote_ballot_sync(Lanes, Condition) & Lanes;
}

inline uint32_t lanesAlike(uint32_t Lanes, uint64_t Key) {
  return __nvvm_match_any_sync_i64(Lanes, Key);
}

inline uint64_t fromLaneBelow(uint32_t Lanes, uint32_t Distance,
                              uint64_t Value) {
  const uint32_t Low = __nvvm_shfl_sync_up_i32(Lanes, Value, Distance, 0);
  const uint32_t High =
      __nvvm_shfl_sync_up_i32(Lanes, Value >> 32, Distance, 0);
  return uint64_t(High) << 32 | Low;
}

} // namespace mpi2gpu::platform::target

#endif
