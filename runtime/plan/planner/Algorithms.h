// The algorithms, each in the file of its name, and what they share. In their
// comments N is the number of members and n the bytes of `Terms::Scale`.

#ifndef MPI2GPU_PLAN_PLANNER_ALGORITHMS_H
#define MPI2GPU_PLAN_PLANNER_ALGORITHMS_H

#include "plan/planner/Planner.h"

namespace mpi2gpu::plan {

namespace aggregated {
extern const Algorithm Alltoall, Neighbour;
} // namespace aggregated
namespace binomial {
extern const Algorithm Barrier, Broadcast, Reduce, Allreduce, ReduceScatter;
} // namespace binomial
namespace bruck {
extern const Algorithm Barrier, Allgather, Alltoall;
} // namespace bruck
namespace direct {
extern const Algorithm Gather, Scatter, Allgather, Alltoall, Neighbour,
    Allreduce;
/// The next stage of a gather at `Root`.
bool gatherAt(int Root, const Problem &Task, Schedule &Plan);
/// Copies the blocks that a member of a neighbour exchange sends to itself.
void copyOwnBlocks(const Problem &Task, Schedule &Plan);
} // namespace direct
namespace doubling {
extern const Algorithm Allreduce, Scan, ExclusiveScan;
} // namespace doubling
namespace hierarchical {
extern const Algorithm Barrier, Broadcast, Allgather, Reduce, Allreduce,
    ReduceScatter;
} // namespace hierarchical
namespace knomial {
extern const Algorithm Barrier, Broadcast, Allgather, Reduce, Allreduce,
    ReduceScatter;
} // namespace knomial
namespace pairwise {
extern const Algorithm Allgather, Alltoall;
} // namespace pairwise
namespace rabenseifner {
extern const Algorithm Allreduce;
} // namespace rabenseifner
namespace ring {
extern const Algorithm Broadcast, Allgather, Allreduce;
} // namespace ring
namespace sliced {
extern const Algorithm Reduce, Allreduce, ReduceScatter;
} // namespace sliced

template <typename T> constexpr T min(T A, T B) { return B < A ? B : A; }
template <typename T> constexpr T max(T A, T B) { return A < B ? B : A; }

/// The member `Distance` places on round the group; at most its size either
/// way.
inline int around(const Problem &Task, int Distance) {
  return (Task.Self + Task.Own.Size + Distance) % Task.Own.Size;
}

/// The least L for which `Radix` to the L reaches `Size`.
inline int levels(int Size, int Radix = 2) {
  int Levels = 0;
  for (int64_t Reach = 1; Reach < Size; Reach *= Radix)
    ++Levels;
  return Levels;
}

inline int membersPerHost(const Problem &Task) {
  return (Task.teamSize() - 1) / Task.Machine.Count + 1;
}

inline Region sent(const Problem &Task, int Block = 0) {
  return {Region::Send, Block, 0, Task.Send.size(Block)};
}
inline Region received(const Problem &Task, int Block = 0) {
  return {Region::Receive, Block, 0, Task.Receive.size(Block)};
}
/// What this member gives to a gather.
inline Region contribution(const Problem &Task) {
  return Task.InPlace ? received(Task, Task.Self) : sent(Task);
}

// Preconditions.
inline bool always(const Problem &) { return true; }
inline bool isOneGroup(const Problem &Task) { return !Task.joinsGroups(); }
inline bool isSmallGroup(const Problem &Task) {
  return isOneGroup(Task) && Task.Own.Size <= Task.MostPeers;
}
inline bool isUniform(const Problem &Task) {
  return isOneGroup(Task) && !Task.IsVaried;
}

} // namespace mpi2gpu::plan

#endif
