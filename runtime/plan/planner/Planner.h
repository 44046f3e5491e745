// Chooses how a collective operation is done:
//
//   const Algorithm &Best = choose(Allreduce, Task, Costs, getenv(...));
//   Steps.writeAll(Best.Write, Task);
//
// This folder includes nothing from outside, allocates nothing and has no
// state, so that it serves in ranks and on the host alike.

#ifndef MPI2GPU_PLAN_PLANNER_PLANNER_H
#define MPI2GPU_PLAN_PLANNER_PLANNER_H

#include "plan/planner/Model.h"
#include "plan/planner/Schedule.h"

namespace mpi2gpu::plan {

struct Algorithm {
  const char *Name;
  /// Its preconditions.
  bool (&Applies)(const Problem &Task);
  double (&Cost)(const Problem &Task, const Model &Costs);
  Writer &Write;
  /// All members have the same batches and waits, and in each batch read from
  /// all others, once each, what those put just before theirs. So one barrier
  /// can stand for all the signals of a batch or of a wait.
  bool IsLockstep = false;
};

struct Operation {
  const char *Name;
  /// The first applies to any problem, and is the choice between two groups.
  const Algorithm *const *Algorithms;
  int AlgorithmCount;

  const Algorithm *const *begin() const { return Algorithms; }
  const Algorithm *const *end() const { return Algorithms + AlgorithmCount; }
};

/// Each stands for its variants too. Scans and neighbour exchanges are for one
/// group only.
extern const Operation Barrier, Broadcast, Gather, Scatter, Allgather, Alltoall,
    Neighbour, Reduce, Allreduce, ReduceScatter, Scan, ExclusiveScan;
extern const Operation *const Operations[12];

/// Where users give an override: a variable, and a key of an info object.
constexpr char OverrideVariable[] = "MPI2GPU_PLAN";
constexpr char OverrideKey[] = "mpi2gpu_plan";

/// The algorithm that an override such as "ring" or "allreduce=ring,bruck"
/// names for `Kind`, or null. The first entry that has one counts.
const Algorithm *findOverride(const Operation &Kind, const char *Override);

/// The first entry of `Override` that names no algorithm, or null.
const char *findMistake(const char *Override);

/// The cheapest algorithm that applies, unless `Override`, which may be null,
/// names another that does.
const Algorithm &choose(const Operation &Kind, const Problem &Task,
                        const Model &Costs, const char *Override);

} // namespace mpi2gpu::plan

#endif
