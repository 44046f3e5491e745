// What the reductions share.

#ifndef MPI2GPU_PLAN_PLANNER_SEGMENT_H
#define MPI2GPU_PLAN_PLANNER_SEGMENT_H

#include "plan/planner/Algorithms.h"

namespace mpi2gpu::plan {

inline Region wholeInput(const Problem &Task) {
  return {Task.InPlace ? Region::Receive : Region::Send, 0, 0, Task.Scale};
}

inline double segmentCount(const Problem &Task) {
  const size_t Whole = Task.Scale / Task.SegmentBytes;
  return max<size_t>(Whole + (Task.Scale % Task.SegmentBytes != 0), 1);
}

/// The part of a reduction's arrays that one stage deals with.
struct Segment {
  /// Takes the next.
  Segment(const Problem &Task, Schedule &Plan)
      : Input(wholeInput(Task).slice(
            Plan.Done, min(Task.Scale - Plan.Done, Task.SegmentBytes))),
        Output{Region::Receive, 0, Input.Offset, Input.Length},
        HasNext(Input.Offset + Input.Length < Task.Scale) {
    Plan.Done += Input.Length;
  }

  Region room(Schedule &Plan, int Which = 0) const {
    return Plan.scratch(Which * Input.Length, Input.Length);
  }

  Region Input;
  Region Output;
  bool HasNext;
};

/// One of `Count` parts of `Whole`. They are of whole elements, and where they
/// can, of whole cache lines.
inline Region sliceOf(const Problem &Task, const Region &Whole, int Index,
                      int Count) {
  const size_t Grain = max<size_t>(64 / Task.Unit, 1) * Task.Unit;
  const size_t Size =
      (Whole.Length + Grain * Count - 1) / (Grain * Count) * Grain;
  const size_t First = min(Index * Size, Whole.Length);
  return Whole.slice(First, min(Size, Whole.Length - First));
}

/// Where a member's share of a reduce-scatter starts in the input.
inline size_t shareStart(const Problem &Task, int Index) {
  if (!Task.Send.Sizes)
    return Index * Task.Send.Bytes;
  size_t Start = 0;
  while (Index > 0)
    Start += Task.Send.Sizes[--Index];
  return Start;
}

/// Combines `Mine` with what `Peer` puts, in the members' order. `To` is not
/// `Mine`.
inline void combineInOrder(const Problem &Task, Schedule &Plan, int Peer,
                           const Region &To, const Region &Mine) {
  if (Peer < Task.Self)
    return Plan.fold(Peer, To, Mine);
  Plan.get(Peer, To);
  Plan.reduce(To, Mine);
}

/// A group as the corners of a hypercube. The members beyond a power of two are
/// made up for by pairs at the start, of which the first sits out.
struct Hypercube {
  explicit Hypercube(const Problem &Task)
      : Dimensions(levels(Task.Own.Size + 1) - 1),
        Pairs(Task.Own.Size - (1 << Dimensions)),
        IsPaired(Task.Self < 2 * Pairs),
        SitsOut(IsPaired && Task.Self % 2 == 0),
        Corner(IsPaired ? Task.Self / 2 : Task.Self - Pairs) {}

  int partner(int Dimension) const {
    const int Other = Corner ^ 1 << Dimension;
    return Other < Pairs ? 2 * Other + 1 : Other + Pairs;
  }

  /// All that a member does which sits out.
  static void sitOut(const Problem &Task, Schedule &Plan, const Segment &Part) {
    Plan.put(Task.Self + 1, Part.Input);
    if (Task.InPlace)
      Plan.wait();
    Plan.get(Task.Self + 1, Part.Output);
  }

  /// What the pairs add to an algorithm's longest chain.
  Effort withPairs(const Problem &Task, const Effort &Rest) const {
    if (Pairs == 0)
      return Rest;
    const double Steps = 2 * segmentCount(Task), Bytes = Task.Scale;
    return {Rest.Rounds + Steps, Rest.Transfers + Steps,
            Rest.BytesMoved + 2 * Bytes, Rest.BytesReduced + Bytes};
  }

  int Dimensions;
  int Pairs;
  bool IsPaired;
  bool SitsOut;
  int Corner;
};

} // namespace mpi2gpu::plan

#endif
