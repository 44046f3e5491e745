// Making a team by messages alone, for when its members cannot meet to do it.

#ifndef MPI2GPU_PLAN_OPENING_H
#define MPI2GPU_PLAN_OPENING_H

#include "plan/Algorithms.h"

namespace mpi2gpu::plan {

struct Opening : Collective {
  Opening(core::Team &Made, const core::Group &Members)
      : Collective{}, Made(Made), Members(Members) {}

  /// The first member makes the home and tells the others, and a barrier
  /// follows their joining.
  static bool algorithm(const Collective &Call, Schedule &Plan) {
    const auto &Self = static_cast<const Opening &>(Call);
    if (Plan.Done++ > 0) {
      Self.Made.join(*Self.Home, Plan.Self);
      return barrier(Call, Plan);
    }
    if (Plan.Self == 0)
      Self.Home = core::TeamHome::create(Self.Members.retained());
    spread(Plan, {0, Self.Members.size()}, 0, Buffer::of(Self.Home));
    return true;
  }

  core::Team &Made;
  const core::Group &Members;
  mutable core::TeamHome *Home = nullptr;
};

} // namespace mpi2gpu::plan

#endif
