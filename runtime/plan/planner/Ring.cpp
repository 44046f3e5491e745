// Each member passes pieces on to the next: N - 1 rounds to gather or to
// reduce, each of one piece, and only one stream into and out of every host.
// For one group only, and for operators that commute.

#include "plan/planner/Segment.h"

namespace mpi2gpu::plan::ring {

/// Gives every member all pieces, where each has the one of its own number.
template <typename Function>
static void circulate(const Problem &Task, Schedule &Plan, Function Piece) {
  for (int Round = 0; Round < Task.Own.Size - 1; ++Round) {
    Plan.put(around(Task, 1), Piece(around(Task, -Round)));
    Plan.get(around(Task, -1), Piece(around(Task, -Round - 1)));
  }
}

static bool allgather(const Problem &Task, Schedule &Plan) {
  Plan.copy(received(Task, Task.Self), contribution(Task));
  circulate(Task, Plan, [&](int Block) { return received(Task, Block); });
  return false;
}

/// The pieces follow each other from the root round to the member before it.
static bool broadcast(const Problem &Task, Schedule &Plan) {
  for (int Index = 0; Index < Task.Own.Size; ++Index) {
    const Region Piece = sliceOf(Task, received(Task), Index, Task.Own.Size);
    if (Task.Self != Task.Root)
      Plan.get(around(Task, -1), Piece);
    if (around(Task, 1) != Task.Root)
      Plan.put(around(Task, 1), Piece);
  }
  return false;
}

static bool allreduce(const Problem &Task, Schedule &Plan) {
  const Segment Part(Task, Plan);
  const int Size = Task.Own.Size;
  auto Piece = [&](const Region &Whole, int Index) {
    return sliceOf(Task, Whole, Index, Size);
  };
  for (int Round = 1; Round < Size; ++Round) {
    const int Coming = around(Task, -Round - 1);
    Plan.put(around(Task, 1), Piece(Round == 1 ? Part.Input : Part.Output,
                                    around(Task, -Round)));
    Plan.fold(around(Task, -1), Piece(Part.Output, Coming),
              Piece(Part.Input, Coming));
  }
  Plan.wait();
  if (Size == 1)
    Plan.copy(Part.Output, Part.Input);
  circulate(Task, Plan, [&](int Index) { return Piece(Part.Output, Index); });
  return Part.HasNext;
}

static double time(const Problem &Task, const Model &Costs,
                   const Effort &Each) {
  return max(Costs.timeNear(membersPerHost(Task), Each, Each),
             Task.Machine.Count > 1 ? Costs.time(Costs.Far, Each) : 0);
}

static double allgatherCost(const Problem &Task, const Model &Costs) {
  const double Rounds = Task.Own.Size - 1;
  return time(Task, Costs, {Rounds, Rounds, Rounds * Task.Scale});
}

static double broadcastCost(const Problem &Task, const Model &Costs) {
  const double Rounds = 2 * (Task.Own.Size - 1);
  return time(Task, Costs,
              {Rounds, Rounds, Rounds * Task.Scale / Task.Own.Size});
}

static double allreduceCost(const Problem &Task, const Model &Costs) {
  const double Others = Task.Own.Size - 1;
  const double Steps = 2 * Others * segmentCount(Task);
  const double Bytes = Task.Scale * Others / Task.Own.Size;
  // Each fold has a target of its own, which is like a copy more.
  return time(Task, Costs, {Steps, Steps, 3 * Bytes, Bytes});
}

static bool canBroadcast(const Problem &Task) {
  return isSmallGroup(Task) && !Task.IsVaried;
}

static bool canReduce(const Problem &Task) {
  return isSmallGroup(Task) && Task.Commutes;
}

constexpr char Name[] = "ring";
constexpr Algorithm Broadcast{Name, canBroadcast, broadcastCost, broadcast};
constexpr Algorithm Allgather{Name, isSmallGroup, allgatherCost, allgather};
constexpr Algorithm Allreduce{Name, canReduce, allreduceCost, allreduce};

} // namespace mpi2gpu::plan::ring
