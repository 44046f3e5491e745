// Choosing an algorithm in a rank.

#ifndef MPI2GPU_PLAN_CHOICE_H
#define MPI2GPU_PLAN_CHOICE_H

#include "plan/Arguments.h"
#include "plan/planner/Devices.h"

namespace mpi2gpu::plan {

/// What the user has said of the whole job's algorithms, or null.
inline const char *jobOverride() { return platform::launch().PlanOverride; }

inline bool isOverridden(const Operation &Kind,
                         const char *Override = jobOverride()) {
  return Override && findOverride(Kind, Override);
}

/// A user who names an algorithm also lets it reorder floating-point operands.
inline const Algorithm &choose(const Operation &Kind, Arguments &Task,
                               const char *Override = jobOverride()) {
  if (isOverridden(Kind, Override))
    Task.Commutes = Task.Combine.Op != core::Operator::Custom;
  return choose(Kind, Task, DeviceModel, Override);
}

} // namespace mpi2gpu::plan

#endif
