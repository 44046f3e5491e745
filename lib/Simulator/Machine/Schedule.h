// Chooses which warp runs next, with which lanes and for how long. A seed gives
// the same choices every time, and every runnable lane is chosen in the end.

#ifndef MPI2GPU_SIMULATOR_MACHINE_SCHEDULE_H
#define MPI2GPU_SIMULATOR_MACHINE_SCHEDULE_H

#include "Simulator/Machine/Warp.h"

namespace mpi2gpu::sim {

enum class Policy : uint8_t {
  /// Warps take equal turns, with all their lanes.
  LockStep,
  /// Any warp goes next, for any time, and often with only some of its lanes.
  Random,
  /// As lock-step, but one thread at a time is left far behind.
  StarveOne,
};

constexpr Policy policyFor(uint64_t Seed) {
  return static_cast<Policy>(Seed % 3);
}

struct Turn {
  Warp &Chosen;
  LaneMask Allowed;
  /// Warp instructions.
  int64_t Budget;
};

class Schedule {
public:
  explicit Schedule(uint64_t Seed) : Rule(policyFor(Seed)), State(Seed) {}

  bool empty() const { return Queue.empty(); }
  Turn next();
  void endTurn(Warp &W) {
    W.IsScheduled = false;
    offer(W);
  }
  /// Lets lanes that were parked or blocked run again.
  void resume(Warp &W, LaneMask Lanes) {
    W.Runnable |= Lanes;
    W.Deferred &= ~Lanes;
    offer(W);
  }
  void shuffle();

private:
  void offer(Warp &W) {
    if (W.Runnable && !W.IsScheduled) {
      W.IsScheduled = true;
      Queue.push_back(&W);
    }
  }
  uint64_t random();
  unsigned randomLane(LaneMask Lanes);
  Warp &pop();
  Turn nextAtRandom();
  Turn nextButVictim();

  std::deque<Warp *> Queue;
  Policy Rule;
  uint64_t State;

  Warp *VictimWarp = nullptr;
  LaneMask Victim = 0;
  unsigned VictimsTurns = 0;
};

} // namespace mpi2gpu::sim

#endif
