// An allreduce by recursive halving and then doubling: 2 log2(N) rounds, with n
// bytes reduced and 2 n moved. The halving starts between neighbours, so
// operators need not commute. For one group only.

#include "plan/planner/Segment.h"

namespace mpi2gpu::plan::rabenseifner {

/// The part of `Whole` that a corner answers for after some rounds of halving.
static Region partOf(const Problem &Task, Region Whole, int Corner,
                     int Rounds) {
  for (int Round = 0; Round < Rounds; ++Round)
    Whole = sliceOf(Task, Whole, Corner >> Round & 1, 2);
  return Whole;
}

static void combine(const Problem &Task, Schedule &Plan, int Peer,
                    const Region &To, const Region &Mine) {
  if (Task.Commutes || Peer < Task.Self)
    return Plan.fold(Peer, To, Mine);
  const Region Sum = To == Mine ? Plan.scratch(0, To.Length) : To;
  combineInOrder(Task, Plan, Peer, Sum, Mine);
  Plan.copy(To, Sum);
}

static bool allreduce(const Problem &Task, Schedule &Plan) {
  const Segment Part(Task, Plan);
  const Hypercube Cube(Task);
  if (Cube.SitsOut) {
    Hypercube::sitOut(Task, Plan, Part);
    return Part.HasNext;
  }
  auto Mine = [&](const Region &Whole, int Round) {
    return partOf(Task, Whole, Cube.Corner, Round + 1);
  };
  auto Theirs = [&](const Region &Whole, int Round) {
    return partOf(Task, Whole, Cube.Corner ^ 1 << Round, Round + 1);
  };

  Region Partial = Part.Input;
  for (int Round = -Cube.IsPaired; Round < Cube.Dimensions; ++Round) {
    const int Peer = Round < 0 ? Task.Self - 1 : Cube.partner(Round);
    if (Round >= 0)
      Plan.put(Peer, Theirs(Partial, Round));
    combine(Task, Plan, Peer, Mine(Part.Output, Round), Mine(Partial, Round));
    Partial = Part.Output;
  }
  Plan.wait();
  Plan.copy(Part.Output, Partial);
  for (int Round = Cube.Dimensions - 1; Round >= 0; --Round) {
    Plan.put(Cube.partner(Round), Mine(Part.Output, Round));
    Plan.get(Cube.partner(Round), Theirs(Part.Output, Round));
  }
  if (Cube.IsPaired)
    Plan.put(Task.Self - 1, Part.Output);
  return Part.HasNext;
}

static double cost(const Problem &Task, const Model &Costs) {
  const Hypercube Cube(Task);
  const double Steps = 2 * Cube.Dimensions * segmentCount(Task);
  const double Bytes = Task.Scale - (Task.Scale >> Cube.Dimensions);
  // Partial results are too long to stay in a cache, which is like a copy more.
  const Effort Each{Steps, Steps, 3 * Bytes, Bytes};
  return Costs.time(Task, Cube.withPairs(Task, Each), Each);
}

constexpr Algorithm Allreduce{"rabenseifner", isOneGroup, cost, allreduce};

} // namespace mpi2gpu::plan::rabenseifner
