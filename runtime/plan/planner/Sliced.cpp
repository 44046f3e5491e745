// Each member reduces one slice of all inputs, and then hands it to whoever
// wants it: two rounds of N transfers, with n bytes reduced and 2 n moved.
// Operators need not commute. For one group only.

#include "plan/planner/Segment.h"

namespace mpi2gpu::plan::sliced {

/// Combines `Mine` with a put of every other member, and returns where the
/// result is: at `Wanted` if that can be done without harming `Mine`.
static Region reduceSlice(const Problem &Task, Schedule &Plan,
                          const Region &Wanted, const Region &Mine) {
  const int Last = Task.Own.last();
  if (Task.Commutes || Task.Self == Last) {
    for (int Distance = 1; Distance <= Last; ++Distance)
      Plan.fold(around(Task, -Distance), Wanted, Distance == 1 ? Mine : Wanted);
    return Last == 0 ? Mine : Wanted;
  }
  const Region Sum = Wanted == Mine ? Plan.scratch(0, Mine.Length) : Wanted;
  Plan.get(Last, Sum);
  for (int Peer = Last - 1; Peer >= 0; --Peer)
    if (Peer == Task.Self)
      Plan.reduce(Sum, Mine);
    else
      Plan.fold(Peer, Sum, Sum);
  return Sum;
}

static Region slice(const Problem &Task, const Region &Whole, int Member) {
  return sliceOf(Task, Whole, Member, Task.Own.Size);
}

/// Leaves this member's slice of the result at `Wanted`.
static void reduceInput(const Problem &Task, Schedule &Plan,
                        const Region &Input, const Region &Wanted) {
  for (int Distance = 1; Distance < Task.Own.Size; ++Distance)
    Plan.put(around(Task, Distance),
             slice(Task, Input, around(Task, Distance)));
  Plan.copy(Wanted,
            reduceSlice(Task, Plan, Wanted, slice(Task, Input, Task.Self)));
  if (Task.InPlace)
    Plan.wait();
}

static void getSlices(const Problem &Task, Schedule &Plan,
                      const Region &Output) {
  for (int Distance = 1; Distance < Task.Own.Size; ++Distance)
    Plan.get(around(Task, Distance),
             slice(Task, Output, around(Task, Distance)));
}

static bool reduce(const Problem &Task, Schedule &Plan) {
  const Segment Part(Task, Plan);
  const bool IsRoot = Task.Self == Task.Root;
  Region Mine = slice(Task, Part.Output, Task.Self);
  if (!IsRoot)
    Mine = Plan.scratch(0, Mine.Length);
  reduceInput(Task, Plan, Part.Input, Mine);
  if (IsRoot)
    getSlices(Task, Plan, Part.Output);
  else
    Plan.put(Task.Root, Mine);
  return Part.HasNext;
}

static bool allreduce(const Problem &Task, Schedule &Plan) {
  const Segment Part(Task, Plan);
  const Region Mine = slice(Task, Part.Output, Task.Self);
  reduceInput(Task, Plan, Part.Input, Mine);
  for (int Distance = 1; Distance < Task.Own.Size; ++Distance)
    Plan.put(around(Task, Distance), Mine);
  getSlices(Task, Plan, Part.Output);
  return Part.HasNext;
}

/// The slices are the shares, and a stage takes the same part of each.
static bool reduceScatter(const Problem &Task, Schedule &Plan) {
  const size_t Piece =
      max<size_t>(Task.SegmentBytes / Task.Unit / Task.Own.Size, 1) * Task.Unit;
  Region Mine{};
  bool HasNext = false;
  size_t Start = 0;
  for (int Member = 0; Member < Task.Own.Size; ++Member) {
    const size_t Size = Task.Send.size(Member), First = min(Plan.Done, Size);
    const Region Part =
        wholeInput(Task).slice(Start + First, min(Piece, Size - First));
    if (Member == Task.Self)
      Mine = Part;
    else
      Plan.put(Member, Part);
    HasNext |= First + Piece < Size;
    Start += Size;
  }
  // In place the result replaces input that this stage is the last to need.
  const Region Result = received(Task).slice(
      min(Plan.Done, Task.Send.size(Task.Self)), Mine.Length);
  Region Sum = Task.InPlace ? Plan.scratch(0, Mine.Length) : Result;
  Sum = reduceSlice(Task, Plan, Sum, Mine);
  Plan.wait();
  Plan.copy(Result, Sum);
  Plan.Done += Piece;
  return HasNext;
}

template <int Rounds>
static double cost(const Problem &Task, const Model &Costs) {
  const double Steps = Rounds * segmentCount(Task), Others = Task.Own.Size - 1;
  const double Bytes = Task.Scale * Others / Task.Own.Size;
  const Effort Each{Steps, Steps * Others, Rounds * Bytes, Bytes};
  return Costs.time(Task, Each, Each);
}

constexpr char Name[] = "sliced";
constexpr Algorithm Reduce{Name, isSmallGroup, cost<2>, reduce};
constexpr Algorithm Allreduce{Name, isSmallGroup, cost<2>, allreduce, true};
constexpr Algorithm ReduceScatter{Name, isSmallGroup, cost<1>, reduceScatter,
                                  true};

} // namespace mpi2gpu::plan::sliced
