#include "plan/planner/Algorithms.h"

namespace mpi2gpu::plan {

double Model::time(const Link &Over, const Effort &Work) const {
  return Work.Rounds * Over.Alpha + Work.Transfers * Over.Overhead +
         Work.BytesMoved * Over.Beta + Work.BytesReduced * Gamma;
}

double Model::timeNear(int Members, const Effort &Chain,
                       const Effort &Average) const {
  return max(time(Near, Chain), time(Near, Average) * Members / Cores);
}

double Model::time(const Problem &Task, const Effort &Chain,
                   const Effort &Average) const {
  const int Members = membersPerHost(Task);
  const double Within = timeNear(Members, Chain, Average);
  if (Task.Machine.Count == 1)
    return Within;
  const double Leaving = Members - double(Members) / Task.Machine.Count;
  const double OnLink = time(Far, {0, Average.Transfers, Average.BytesMoved});
  return max(Within, max(time(Far, Chain), Leaving * OnLink));
}

} // namespace mpi2gpu::plan
