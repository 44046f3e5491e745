// Proves the schedules of a whole team right, by running them on symbols.
//
// No step may touch what an executor could be reading or writing at that time,
// so the order in which members run cannot matter, and one run speaks for all.
// That run buffers nothing and begins no batch early, which is the hardest
// that an executor may make it to avoid deadlock.

#ifndef MPI2GPU_TEST_UNIT_PLAN_CHECKER_H
#define MPI2GPU_TEST_UNIT_PLAN_CHECKER_H

#include "plan/planner/Planner.h"

#include <string>
#include <vector>

namespace mpi2gpu::plan {

/// Returns the first flaw, or nothing. Every size is a multiple of `Unit`.
std::string findFlaw(const Operation &Kind, const Algorithm &Method,
                     const std::vector<Problem> &Team);

} // namespace mpi2gpu::plan

#endif
