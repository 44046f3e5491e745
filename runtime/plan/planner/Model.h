// The alpha-beta-gamma model by which algorithms are compared. Times are in
// nanoseconds.

#ifndef MPI2GPU_PLAN_PLANNER_MODEL_H
#define MPI2GPU_PLAN_PLANNER_MODEL_H

#include "plan/planner/Problem.h"

namespace mpi2gpu::plan {

/// What a member does in some part of a schedule.
struct Effort {
  /// How often it waits for others.
  double Rounds;
  /// Its puts or its gets and folds, whichever are more.
  double Transfers;
  double BytesMoved;
  double BytesReduced;
};

struct Link {
  /// For a round, a transfer and a byte.
  double Alpha;
  double Overhead;
  double Beta;
};

/// All members must use the same.
struct Model {
  /// Within a host, and between two.
  Link Near;
  Link Far;
  /// For a byte reduced.
  double Gamma;
  /// How many members of a host can run at once.
  int Cores = INT32_MAX;

  double time(const Link &Over, const Effort &Work) const;
  /// For `Members` of one host: the longest chain of steps, or the time that
  /// the cores need for the average member's steps, if that is more.
  double timeNear(int Members, const Effort &Chain,
                  const Effort &Average) const;
  /// The same for an algorithm that takes no notice of hosts. A host's members
  /// share its link.
  double time(const Problem &Task, const Effort &Chain,
              const Effort &Average) const;
};

} // namespace mpi2gpu::plan

#endif
