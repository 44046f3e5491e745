// Making a team by messages alone, for when its members cannot meet to do it.

#ifndef MPI2GPU_PLAN_OPENING_H
#define MPI2GPU_PLAN_OPENING_H

#include "plan/Algorithms.h"

namespace mpi2gpu::plan {

struct Opening : Collective {
  Opening(core::Team &Made, const core::Group &Members)
      : Collective{}, Made(Made), Members(Members) {}

  /// The first member chooses the context and tells the others, and a barrier
  /// follows their joining.
  static bool algorithm(const Collective &Call, Schedule &Plan) {
    const auto &Self = static_cast<const Opening &>(Call);
    if (Plan.Done++ > 0) {
      Self.Made.join(
          core::TeamHome::findOrCreate(Self.Members, Self.Context, 1),
          Plan.Self);
      return barrier(Call, Plan);
    }
    if (Plan.Self == 0)
      Self.Context = core::newContext();
    spread(Plan, {0, Self.Members.size()}, 0, Buffer::of(Self.Context));
    return true;
  }

  core::Team &Made;
  const core::Group &Members;
  mutable uint64_t Context = 0;
};

} // namespace mpi2gpu::plan

#endif
