// Every block goes straight to where it is needed: one round, N transfers, and
// each byte copied once. Blocks may differ in size.
//
// In an allreduce every member reads all inputs, N n bytes, in the same order.

#include "plan/planner/Segment.h"

namespace mpi2gpu::plan::direct {

/// Visits the next stage's peers, and returns whether any remain.
template <typename Function>
static bool forNextPeers(const Problem &Task, Schedule &Plan, Function Visit) {
  const size_t Size = Task.Peers.Size;
  for (const size_t End = min(Plan.Done + Task.MostPeers, Size);
       Plan.Done < End; ++Plan.Done)
    Visit(Task.Peers.First + int(Plan.Done), int(Plan.Done));
  return Plan.Done < Size;
}

bool gatherAt(int Root, const Problem &Task, Schedule &Plan) {
  if (Task.Self != Root) {
    if (Root != Cast::Bystander)
      Plan.put(Root, contribution(Task));
    return false;
  }
  return forNextPeers(Task, Plan, [&](int Peer, int Block) {
    if (Peer != Root)
      Plan.get(Peer, received(Task, Block));
    else
      Plan.copy(received(Task, Block), contribution(Task));
  });
}

static bool gather(const Problem &Task, Schedule &Plan) {
  return gatherAt(Task.Root, Task, Plan);
}

static bool scatter(const Problem &Task, Schedule &Plan) {
  if (Task.Self != Task.Root) {
    if (Task.Root != Cast::Bystander)
      Plan.get(Task.Root, received(Task));
    return false;
  }
  return forNextPeers(Task, Plan, [&](int Peer, int Block) {
    if (Peer != Task.Root)
      Plan.put(Peer, sent(Task, Block));
    else if (!Task.InPlace)
      Plan.copy(received(Task), sent(Task, Block));
  });
}

/// Members start after themselves, so that they do not all turn to one at once.
static void getFromAll(const Problem &Task, Schedule &Plan) {
  for (int Distance = 1; Distance < Task.Own.Size; ++Distance)
    Plan.get(around(Task, Distance), received(Task, around(Task, Distance)));
}

static bool allgather(const Problem &Task, Schedule &Plan) {
  for (int Distance = 1; Distance < Task.Own.Size; ++Distance)
    Plan.put(around(Task, Distance), contribution(Task));
  Plan.copy(received(Task, Task.Self), contribution(Task));
  getFromAll(Task, Plan);
  return false;
}

static bool alltoall(const Problem &Task, Schedule &Plan) {
  for (int Distance = 1; Distance < Task.Own.Size; ++Distance)
    Plan.put(around(Task, Distance), sent(Task, around(Task, Distance)));
  Plan.copy(received(Task, Task.Self), sent(Task, Task.Self));
  getFromAll(Task, Plan);
  return false;
}

void copyOwnBlocks(const Problem &Task, Schedule &Plan) {
  int In = 0;
  for (int Out = 0; Out < Task.Send.Count; ++Out) {
    if (Task.Send.Neighbours[Out] != Task.Self)
      continue;
    while (In < Task.Receive.Count && Task.Receive.Neighbours[In] != Task.Self)
      ++In;
    if (In < Task.Receive.Count)
      Plan.copy(received(Task, In++), sent(Task, Out));
  }
}

static bool neighbour(const Problem &Task, Schedule &Plan) {
  for (int Block = 0; Block < Task.Send.Count; ++Block)
    if (const int To = Task.Send.Neighbours[Block]; To >= 0 && To != Task.Self)
      Plan.put(To, sent(Task, Block));
  copyOwnBlocks(Task, Plan);
  for (int Block = 0; Block < Task.Receive.Count; ++Block)
    if (const int From = Task.Receive.Neighbours[Block];
        From >= 0 && From != Task.Self)
      Plan.get(From, received(Task, Block));
  return false;
}

static bool allreduce(const Problem &Task, Schedule &Plan) {
  const Segment Part(Task, Plan);
  const int Last = Task.Own.last();
  for (int Distance = 1; Distance <= Last; ++Distance)
    Plan.put(around(Task, Distance), Part.Input);
  const Region Sum = Task.InPlace ? Part.room(Plan) : Part.Output;
  Region Partial = Task.Self == Last ? Part.Input : Sum;
  if (Task.Self != Last)
    Plan.get(Last, Sum);
  for (int Peer = Last - 1; Peer >= 0; --Peer, Partial = Sum)
    if (Peer == Task.Self)
      Plan.reduce(Sum, Part.Input);
    else
      Plan.fold(Peer, Sum, Partial);
  Plan.wait();
  Plan.copy(Part.Output, Partial);
  return Part.HasNext;
}

static double rootedCost(const Problem &Task, const Model &Costs) {
  const double Peers = Task.Peers.Size, Bytes = Task.Scale;
  return Costs.time(Task, {1, Peers, Peers * Bytes}, {1, 1, Bytes});
}

static double exchangeCost(const Problem &Task, const Model &Costs,
                           double Peers) {
  const Effort Each{1, Peers, Peers * Task.Scale};
  return Costs.time(Task, Each, Each);
}

static double toAllCost(const Problem &Task, const Model &Costs) {
  return exchangeCost(Task, Costs, Task.Own.Size - 1);
}

static double neighbourCost(const Problem &Task, const Model &Costs) {
  return exchangeCost(Task, Costs, Task.Degree);
}

static double allreduceCost(const Problem &Task, const Model &Costs) {
  const double Stages = segmentCount(Task), Others = Task.Own.Size - 1;
  const Effort Each{Stages, Stages * Others, Others * Task.Scale,
                    Others * Task.Scale};
  return Costs.time(Task, Each, Each);
}

static bool hasTwoArrays(const Problem &Task) {
  return isSmallGroup(Task) && !Task.InPlace;
}

constexpr char Name[] = "direct";
constexpr Algorithm Gather{Name, always, rootedCost, gather};
constexpr Algorithm Scatter{Name, always, rootedCost, scatter};
constexpr Algorithm Allgather{Name, isSmallGroup, toAllCost, allgather, true};
constexpr Algorithm Alltoall{Name, hasTwoArrays, toAllCost, alltoall, true};
constexpr Algorithm Neighbour{Name, always, neighbourCost, neighbour};
constexpr Algorithm Allreduce{Name, isSmallGroup, allreduceCost, allreduce,
                              true};

} // namespace mpi2gpu::plan::direct
