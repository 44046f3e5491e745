// Recursive doubling: log2(N) rounds, each moving and reducing all n bytes.
// Operators need not commute. For one group only.
//
// In a scan, after the round of distance D a member has combined the 2D inputs
// that end with its own. In an allreduce both partners of a round compute the
// same, so all members get the same bits.

#include "plan/planner/Segment.h"

namespace mpi2gpu::plan::doubling {
namespace {

/// A partial result stays exposed while the next is made, so they alternate
/// between the output and scratch memory, to end in the output if they can.
struct Alternation {
  Region next(Schedule &Plan, const Segment &Part) {
    const bool IsOutputsTurn = Remaining-- % 2 == 1;
    const bool TakesOutput = Partial.In == Region::Scratch ||
                             (IsOutputsTurn && Partial != Part.Output);
    return TakesOutput ? Part.Output : Part.room(Plan);
  }

  Region Partial;
  int Remaining;
};

} // namespace

static bool allreduce(const Problem &Task, Schedule &Plan) {
  const Segment Part(Task, Plan);
  const Hypercube Cube(Task);
  if (Cube.SitsOut) {
    Hypercube::sitOut(Task, Plan, Part);
    return Part.HasNext;
  }
  Alternation Sums{Part.Input, Cube.Dimensions + Cube.IsPaired};
  for (int Round = -Cube.IsPaired; Round < Cube.Dimensions; ++Round) {
    const int Peer = Round < 0 ? Task.Self - 1 : Cube.partner(Round);
    const Region Next = Sums.next(Plan, Part);
    if (Round >= 0)
      Plan.put(Peer, Sums.Partial);
    combineInOrder(Task, Plan, Peer, Next, Sums.Partial);
    Plan.wait();
    Sums.Partial = Next;
  }
  Plan.copy(Part.Output, Sums.Partial);
  if (Cube.IsPaired)
    Plan.put(Task.Self - 1, Part.Output);
  return Part.HasNext;
}

/// A scan among the members from `First` on, with this one's operand at `Mine`.
static void scanFrom(const Problem &Task, Schedule &Plan, const Segment &Part,
                     int First, const Region &Mine) {
  const int Position = Task.Self - First;
  Alternation Sums{Mine, levels(Position + 1)};
  for (int Distance = 1; Distance < Task.Own.Size; Distance *= 2) {
    if (Task.Self + Distance < Task.Own.Size)
      Plan.put(Task.Self + Distance, Sums.Partial);
    if (Position < Distance)
      continue;
    const Region Next = Sums.next(Plan, Part);
    Plan.fold(Task.Self - Distance, Next, Sums.Partial);
    Plan.wait();
    Sums.Partial = Next;
  }
  Plan.copy(Part.Output, Sums.Partial);
}

static bool scan(const Problem &Task, Schedule &Plan) {
  const Segment Part(Task, Plan);
  scanFrom(Task, Plan, Part, 0, Part.Input);
  return Part.HasNext;
}

/// Each input moves up by one member, and all but the first scan those.
static bool exclusiveScan(const Problem &Task, Schedule &Plan) {
  const Segment Part(Task, Plan);
  if (Task.Self != Task.Own.last())
    Plan.put(Task.Self + 1, Part.Input);
  if (Task.Self != 0) {
    Plan.get(Task.Self - 1, Part.room(Plan));
    Plan.wait();
    scanFrom(Task, Plan, Part, 1, Part.room(Plan));
  }
  return Part.HasNext;
}

static Effort effort(const Problem &Task, double Rounds) {
  const double Steps = Rounds * segmentCount(Task);
  return {Steps, Steps, Rounds * Task.Scale, Rounds * Task.Scale};
}

static double allreduceCost(const Problem &Task, const Model &Costs) {
  const Hypercube Cube(Task);
  const Effort Each = effort(Task, Cube.Dimensions);
  return Costs.time(Task, Cube.withPairs(Task, Each), Each);
}

static double scanCost(const Problem &Task, const Model &Costs) {
  const Effort Each = effort(Task, levels(Task.Own.Size));
  return Costs.time(Task, Each, Each);
}

constexpr char Name[] = "doubling";
constexpr Algorithm Allreduce{Name, isOneGroup, allreduceCost, allreduce};
constexpr Algorithm Scan{Name, always, scanCost, scan};
constexpr Algorithm ExclusiveScan{Name, always, scanCost, exclusiveScan};

} // namespace mpi2gpu::plan::doubling
