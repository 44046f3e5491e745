// Binomial trees: log2(N) steps up or down, each with all the data.
//
// A reduction climbs to the last member of its group, so that a parent comes
// after its children and operators need not commute. It goes in segments.

#include "plan/Algorithms.h"
#include "plan/Segment.h"

namespace mpi2gpu::plan {

/// The size of the subtree at `Position`, were the tree complete.
static int subtreeSize(int Position, int Size) {
  int Span = 1;
  while (Span < Size && !(Position & Span))
    Span *= 2;
  return Span;
}

void spread(Schedule &Plan, Span Among, int Root, const Buffer &Data) {
  auto Member = [&](int Position) {
    return Among.First + (Root - Among.First + Position) % Among.Size;
  };
  int Position = (Plan.Self - Root + Among.Size) % Among.Size;
  int Subtree = subtreeSize(Position, Among.Size);
  if (Position != 0)
    Plan.get(Member(Position - Subtree), Data);
  Plan.wait();
  for (Subtree /= 2; Subtree > 0; Subtree /= 2)
    if (Position + Subtree < Among.Size)
      Plan.put(Member(Position + Subtree), Data);
}

bool barrier(const Collective &, Schedule &Plan) {
  int Size = Plan.Own.Size + (Plan.joinsGroups() ? Plan.Peers.Size : 0);
  int Subtree = subtreeSize(Plan.Self, Size);
  for (int Child = 1; Child < Subtree && Plan.Self + Child < Size; Child *= 2)
    Plan.get(Plan.Self + Child, {});
  Plan.wait();
  if (Plan.Self != 0)
    Plan.put(Plan.Self - Subtree, {});
  spread(Plan, {0, Size}, 0, {});
  return false;
}

bool broadcast(const Collective &Call, Schedule &Plan) {
  if (Call.Root == Cast::Bystander)
    return false;
  const Buffer Data = Call.Receive[0];
  if (!Plan.joinsGroups()) {
    spread(Plan, Plan.Own, Call.Root, Data);
  } else if (Plan.Self == Call.Root) {
    Plan.put(Plan.Peers.First, Data);
  } else {
    if (Plan.Self == Plan.Own.First)
      Plan.get(Call.Root, Data);
    spread(Plan, Plan.Own, Plan.Own.First, Data);
  }
  return false;
}

/// Reduces over this member's group. Returns the result at its last member.
static Buffer climb(Schedule &Plan, const Segment &Part) {
  const int Top = Plan.Own.last(), Position = Top - Plan.Self;
  const int Subtree = subtreeSize(Position, Plan.Own.Size);
  Buffer Partial = Part.input();
  for (int Child = 1; Child < Subtree && Position + Child < Plan.Own.Size;
       Child *= 2) {
    if (Child == 1)
      Plan.copy(Part.at(Part.room(0)), Partial);
    Partial = Part.at(Part.room(0));
    Plan.get(Plan.Self - Child, Part.at(Part.room(1)));
    Plan.wait();
    Plan.reduce(Part.room(1), Part.room(0), Part.Count);
  }
  if (Plan.Self != Top) {
    Plan.put(Plan.Self + Subtree, Partial);
    Plan.wait();
  }
  return Partial;
}

/// Gives every member the result that is meant for its group.
static void reduceToAll(Schedule &Plan, const Segment &Part,
                        const Buffer &Result) {
  const Buffer Reduced = climb(Plan, Part);
  if (Plan.Self == Plan.Own.last() && Plan.joinsGroups()) {
    Plan.put(Plan.Peers.last(), Reduced);
    Plan.get(Plan.Peers.last(), Result);
  } else if (Plan.Self == Plan.Own.last()) {
    Plan.copy(Result, Reduced);
  }
  spread(Plan, Plan.Own, Plan.Own.last(), Result);
}

bool reduce(const Collective &Call, Schedule &Plan) {
  if (Call.Root == Cast::Bystander)
    return false;
  const bool IsRoot = Plan.Self == Call.Root;
  const Segment Part(Call, Plan, IsRoot ? Call.Receive.Count : Call.Send.Count);
  if (!IsRoot || !Plan.joinsGroups()) {
    const Buffer Reduced = climb(Plan, Part);
    if (Plan.Self == Plan.Own.last() && IsRoot)
      Plan.copy(Part.output(), Reduced);
    else if (Plan.Self == Plan.Own.last())
      Plan.put(Call.Root, Reduced);
  }
  if (IsRoot && Plan.Self != Plan.Peers.last())
    Plan.get(Plan.Peers.last(), Part.output());
  return !Part.IsLast;
}

bool allreduce(const Collective &Call, Schedule &Plan) {
  const Segment Part(Call, Plan, Call.Send.Count);
  reduceToAll(Plan, Part, Part.output());
  return !Part.IsLast;
}

bool reduceScatter(const Collective &Call, Schedule &Plan) {
  const Segment Part(Call, Plan, Call.Send.Count);
  reduceToAll(Plan, Part, Part.at(Part.room(1)));
  auto [To, From] = Call.shareOf(Part.room(1), Part.First, Part.Count);
  Plan.copy(To, From);
  return !Part.IsLast;
}

} // namespace mpi2gpu::plan
