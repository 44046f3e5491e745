// Every member trades with every peer: N steps each. In turn T the members
// numbered I and J trade if I + J = T modulo N, where N is the larger group's
// size, so both come to it in the same stage. Blocks may differ in size.

#include "plan/Algorithms.h"

namespace mpi2gpu::plan {

static size_t turnCount(const Schedule &Plan) {
  return core::max(Plan.Own.Size, Plan.Peers.Size);
}

/// The block of the current turn's partner, who may not exist.
static int partner(const Schedule &Plan) {
  size_t Turns = turnCount(Plan);
  return (Plan.Done + Turns - (Plan.Self - Plan.Own.First)) % Turns;
}

static bool trade(const Collective &Call, Schedule &Plan, bool SendsSameToAll) {
  const size_t End = core::min(Plan.Done + Window, turnCount(Plan));
  for (; Plan.Done < End; ++Plan.Done) {
    const int Block = partner(Plan), Peer = Plan.Peers.First + Block;
    if (Block >= Plan.Peers.Size)
      continue;
    const Buffer Outgoing =
        SendsSameToAll ? Call.contribution(Plan.Self) : Call.Send[Block];
    if (Peer != Plan.Self) {
      Plan.get(Peer, Call.Receive[Block]);
      Plan.put(Peer, Outgoing);
    } else if (!Call.InPlace) {
      Plan.copy(Call.Receive[Block], Outgoing);
    }
  }
  return End < turnCount(Plan);
}

/// Swaps one segment of one block, by way of a copy.
static bool tradeInPlace(const Collective &Call, Schedule &Plan) {
  const int Peer = partner(Plan);
  const Buffer Block = Call.Receive[Peer];
  const size_t Size = Peer == Plan.Self ? 0 : Block.Size;
  const size_t Length = core::min(Size - Plan.Offset, SegmentBytes);
  if (Peer != Plan.Self) {
    // Blocks of one size need no more room than the first.
    size_t Room = Call.Receive.Counts ? SegmentBytes : Length;
    const Buffer Held = Plan.Rooms[0].bytes(Room).slice(0, Length);
    Plan.copy(Held, Block.slice(Plan.Offset, Length));
    Plan.get(Peer, Block.slice(Plan.Offset, Length));
    Plan.put(Peer, Held);
  }
  Plan.Offset += Length;
  if (Plan.Offset == Size) {
    Plan.Offset = 0;
    ++Plan.Done;
  }
  return Plan.Done < turnCount(Plan);
}

bool alltoall(const Collective &Call, Schedule &Plan) {
  return Call.InPlace ? tradeInPlace(Call, Plan)
                      : trade(Call, Plan, /*SendsSameToAll=*/false);
}

bool allgatherPairwise(const Collective &Call, Schedule &Plan) {
  return trade(Call, Plan, /*SendsSameToAll=*/true);
}

} // namespace mpi2gpu::plan
