// What the planner assumes of mpi2gpu's devices. It is the same for all of
// them, and is not measured, so that a reduction gives the same bits
// everywhere.

#ifndef MPI2GPU_PLAN_PLANNER_DEVICES_H
#define MPI2GPU_PLAN_PLANNER_DEVICES_H

#include "plan/planner/Model.h"

namespace mpi2gpu::plan {

constexpr Model DeviceModel{
    .Near = {.Alpha = 200, .Overhead = 20, .Beta = 0.05},
    .Far = {.Alpha = 3000, .Overhead = 500, .Beta = 0.2},
    .Gamma = 0.05,
    .Cores = 16};

/// See `Terms`.
struct Limits {
  size_t SegmentBytes;
  int MostPeers;
};

/// A call that is made once takes little memory, however large it is.
constexpr Limits Unplanned{64 << 10, 64};
constexpr Limits Planned{1 << 20, INT32_MAX};

} // namespace mpi2gpu::plan

#endif
