// The root deals with each peer itself: N steps there and one elsewhere, and
// every block is copied once. Blocks may differ in size.

#include "plan/Algorithms.h"

namespace mpi2gpu::plan {

/// Visits the next window of peers, and returns whether any remain.
template <typename Function>
static bool forNextPeers(Schedule &Plan, Function Visit) {
  const size_t End = core::min<size_t>(Plan.Done + Window, Plan.Peers.Size);
  for (; Plan.Done < End; ++Plan.Done)
    Visit(Plan.Peers.First + Plan.Done, Plan.Done);
  return End < size_t(Plan.Peers.Size);
}

static bool gatherAt(int Root, const Collective &Call, Schedule &Plan) {
  if (Plan.Self != Root) {
    if (Root != Cast::Bystander)
      Plan.put(Root, Call.contribution(Plan.Self));
    return false;
  }
  return forNextPeers(Plan, [&](int Peer, int Block) {
    if (Peer != Root)
      Plan.get(Peer, Call.Receive[Block]);
    else if (!Call.InPlace)
      Plan.copy(Call.Receive[Block], Call.Send[0]);
  });
}

bool gather(const Collective &Call, Schedule &Plan) {
  return gatherAt(Call.Root, Call, Plan);
}

bool scatter(const Collective &Call, Schedule &Plan) {
  if (Plan.Self != Call.Root) {
    if (Call.Root != Cast::Bystander)
      Plan.get(Call.Root, Call.Receive[0]);
    return false;
  }
  return forNextPeers(Plan, [&](int Peer, int Block) {
    if (Peer != Call.Root)
      Plan.put(Peer, Call.Send[Block]);
    else if (!Call.InPlace)
      Plan.copy(Call.Receive[0], Call.Send[Block]);
  });
}

bool allgather(const Collective &Call, Schedule &Plan) {
  if (Plan.joinsGroups() || Call.Receive.Counts)
    return allgatherPairwise(Call, Plan);
  if (gatherAt(0, Call, Plan))
    return true;
  Plan.wait();
  spread(Plan, Plan.Own, 0, Call.Receive.all(Plan.Own.Size));
  return false;
}

} // namespace mpi2gpu::plan
