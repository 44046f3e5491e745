// The part of a reduction's arrays that one stage deals with.

#ifndef MPI2GPU_PLAN_SEGMENT_H
#define MPI2GPU_PLAN_SEGMENT_H

#include "plan/Algorithms.h"

namespace mpi2gpu::plan {

struct Segment {
  /// Takes the next part of `Total` elements.
  Segment(const Collective &Call, Schedule &Plan, size_t Total)
      : Call(Call), Plan(Plan), Type(*Call.Combine.Type), First(Plan.Done),
        Count(core::min(Total - First,
                        core::Scratch::countWithin(SegmentBytes, Type))),
        IsLast(First + Count == Total) {
    Plan.Done += Count;
  }

  Buffer at(const char *Address) const {
    return Buffer::array(Address, Count, Type);
  }
  char *in(const core::Blocks &Array) const {
    return core::elementAt(Array.Address, First, Type);
  }
  Buffer input() const { return at(in(Call.Send)); }
  Buffer output() const { return at(in(Call.Receive)); }
  char *room(int Which) const { return Plan.Rooms[Which].array(Count, Type); }

  const Collective &Call;
  Schedule &Plan;
  const core::Layout &Type;
  size_t First;
  size_t Count;
  bool IsLast;
};

} // namespace mpi2gpu::plan

#endif
