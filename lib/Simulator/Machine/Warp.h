// The state of a warp and of a block.

#ifndef MPI2GPU_SIMULATOR_MACHINE_WARP_H
#define MPI2GPU_SIMULATOR_MACHINE_WARP_H

#include "Simulator/Program.h"
#include "abi/Profile.h"

#include <span>

namespace mpi2gpu::sim {

using LaneMask = uint32_t;
constexpr LaneMask AllLanes = ~LaneMask{0};

constexpr LaneMask maskOf(unsigned Lane) { return LaneMask{1} << Lane; }
constexpr unsigned firstOf(LaneMask Lanes) { return std::countr_zero(Lanes); }

/// The lanes of a mask, for a range-based `for`.
struct LanesOf {
  LaneMask Rest;

  LanesOf begin() const { return *this; }
  LanesOf end() const { return {0}; }
  unsigned operator*() const { return firstOf(Rest); }
  void operator++() { Rest &= Rest - 1; }
  bool operator==(const LanesOf &) const = default;
};

/// Where a lane is. Lanes at the same place run together.
struct Place {
  const Instruction *Next;
  /// Where its frame begins among the warp's registers.
  size_t Frame;

  bool operator==(const Place &) const = default;
  /// Running first the lanes that are deepest in calls, then those earliest in
  /// the code, brings lanes together again after they have parted.
  bool precedes(const Place &Other) const {
    return Frame != Other.Frame ? Frame > Other.Frame
                                : std::less{}(Next, Other.Next);
  }
};

struct Block;
class Grid;

struct Warp {
  LaneMask Live = 0;
  /// Every live lane is in just one of these four.
  LaneMask Runnable = 0, Parked = 0, AtBarrier = 0, AtExchange = 0;
  /// Lanes that let the others of the warp go first.
  LaneMask Deferred = 0;
  /// Whether it is queued for a turn, or having one.
  bool IsScheduled = false;
  /// Whether its block's barrier has counted it.
  bool HasArrived = false;
  /// Since all its runnable lanes last ran together.
  uint32_t TurnsApart = 0;

  /// The number of lane 0 among the threads of all devices, and in its block.
  uint32_t FirstThread = 0, FirstInBlock = 0;
  Block *Home = nullptr;
  std::vector<Word> Registers;
  Place Places[WarpSize];
  /// What each lane has led since its last sleep, which decides if it is work.
  abi::Counters Unsorted[WarpSize];
  /// Whom the ledger charges for that.
  uint32_t Accounts[WarpSize] = {};

  /// A lane's word of the first row of its frame.
  Word *column(unsigned Lane) { return &Registers[Places[Lane].Frame + Lane]; }
  /// The call that made a lane's frame. Its `Next` is null for the kernel's.
  Place callerOf(Place At, unsigned Lane, const Program &Code) const {
    const auto *Call = reinterpret_cast<const Instruction *>(
        Registers[At.Frame + CallerRow * RowPitch + Lane]);
    return {Call, Call ? At.Frame - Code.Calls[Call->Option].FrameWords : 0};
  }
  /// A source of the instruction at which a lane is blocked.
  Word source(unsigned Lane, unsigned Index) {
    return Places[Lane].Next->source(Index, column(Lane));
  }
};

struct Barrier {
  /// The instruction by which the first warp arrived.
  const Instruction *Site = nullptr;
  /// Zero means every warp that is alive.
  unsigned ExpectedWarps = 0;
  unsigned ArrivedWarps = 0;
  unsigned Voters = 0, VotesFor = 0;
};

struct Block {
  Grid *Owner = nullptr;
  /// In its grid, and among the blocks of all devices.
  uint32_t Index = 0, Number = 0;
  std::span<Warp> Warps;
  unsigned LiveWarps = 0;
  std::vector<char> Shared;
  abi::Statistics Counted;
  Barrier Barriers[model::BarriersPerBlock];
};

} // namespace mpi2gpu::sim

#endif
