// Every member trades with every peer, a few at a time: N transfers, and memory
// that does not grow with N. In turn T the members numbered I and J trade if
// I + J = T modulo N, where N is the larger group's size, so both come to it in
// the same stage. Blocks may differ in size.

#include "plan/planner/Algorithms.h"

namespace mpi2gpu::plan::pairwise {

constexpr size_t TurnsPerStage = 16;

static size_t turnCount(const Problem &Task) {
  return max(Task.Own.Size, Task.Peers.Size);
}

/// The block of a turn's partner, who may not exist.
static int partner(const Problem &Task, size_t Turn) {
  const size_t Turns = turnCount(Task);
  return int((Turn + Turns - (Task.Self - Task.Own.First)) % Turns);
}

static bool trade(const Problem &Task, Schedule &Plan, bool SendsSameToAll) {
  const size_t End = min(Plan.Done + TurnsPerStage, turnCount(Task));
  for (size_t Turn = Plan.Done; Turn < End; ++Turn) {
    const int Block = partner(Task, Turn), Peer = Task.Peers.First + Block;
    if (Block >= Task.Peers.Size)
      continue;
    const Region Out = SendsSameToAll ? contribution(Task) : sent(Task, Block);
    if (Peer != Task.Self)
      Plan.put(Peer, Out);
    else
      Plan.copy(received(Task, Block), Out);
  }
  for (; Plan.Done < End; ++Plan.Done) {
    const int Block = partner(Task, Plan.Done), Peer = Task.Peers.First + Block;
    if (Block < Task.Peers.Size && Peer != Task.Self)
      Plan.get(Peer, received(Task, Block));
  }
  return End < turnCount(Task);
}

/// Swaps one segment of one block, by way of a copy.
static bool tradeInPlace(const Problem &Task, Schedule &Plan) {
  const int Peer = partner(Task, Plan.Done);
  const size_t Size = Peer == Task.Self ? 0 : Task.Receive.size(Peer);
  const size_t Length = min(Size - Plan.Offset, Task.SegmentBytes);
  if (Peer != Task.Self) {
    const Region Part = received(Task, Peer).slice(Plan.Offset, Length);
    const Region Held = Plan.scratch(0, Length);
    Plan.copy(Held, Part);
    Plan.put(Peer, Held);
    Plan.get(Peer, Part);
  }
  Plan.Offset += Length;
  if (Plan.Offset == Size) {
    Plan.Offset = 0;
    ++Plan.Done;
  }
  return Plan.Done < turnCount(Task);
}

static bool alltoall(const Problem &Task, Schedule &Plan) {
  return Task.InPlace ? tradeInPlace(Task, Plan)
                      : trade(Task, Plan, /*SendsSameToAll=*/false);
}

static bool allgather(const Problem &Task, Schedule &Plan) {
  return trade(Task, Plan, /*SendsSameToAll=*/true);
}

static double cost(const Problem &Task, const Model &Costs) {
  const double Turns = turnCount(Task);
  const Effort Each{1 + Turns / TurnsPerStage, Turns, Turns * Task.Scale};
  return Costs.time(Task, Each, Each);
}

constexpr char Name[] = "pairwise";
constexpr Algorithm Allgather{Name, always, cost, allgather};
constexpr Algorithm Alltoall{Name, always, cost, alltoall};

} // namespace mpi2gpu::plan::pairwise
