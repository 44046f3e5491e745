// Making a team by messages alone, for when its members cannot meet to do it.

#ifndef MPI2GPU_PLAN_OPENING_H
#define MPI2GPU_PLAN_OPENING_H

#include "plan/Arguments.h"
#include "plan/planner/Tree.h"

namespace mpi2gpu::plan {

struct Opening : Arguments {
  Opening(core::Team &Made, const Cast &Roles, const core::Group &Members)
      : Arguments(Roles, Members), Made(Made) {
    setBlocks(Region::Receive, Buffer::of(Context));
  }

  /// The first member chooses the context and tells the others, and a barrier
  /// follows their joining.
  static bool write(const Problem &Task, Schedule &Plan) {
    constexpr tree::Shape Form{.Radix = 4};
    const auto &Self = static_cast<const Opening &>(Task);
    if (Plan.Done++ > 0) {
      Self.Made.join(
          core::TeamHome::findOrCreate(Self.Members, Self.Context, 1),
          Task.Self);
      return tree::barrier(Task, Plan, Form);
    }
    if (Task.Self == 0)
      Self.Context = core::newContext();
    tree::spread(Task, Plan, Form, {0, Task.teamSize()}, 0, received(Task));
    return true;
  }

  core::Team &Made;
  mutable uint64_t Context = 0;
};

} // namespace mpi2gpu::plan

#endif
