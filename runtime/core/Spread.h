// The blocking collectives of a team that is spread over devices. Its near
// members combine their data first, the leaders exchange that (Leaders.h), and
// the near members share the result.

#ifndef MPI2GPU_CORE_SPREAD_H
#define MPI2GPU_CORE_SPREAD_H

#include "core/Collective.h"

namespace mpi2gpu::core {

/// Whether the functions of Collective.h can do this call. All members find
/// the same. What they cannot do must run as a schedule.
inline bool canRunDirectly(const Team &All, Agenda::Business Kind,
                           const Collective &Call) {
  if (!All.isSpread() || Kind == Agenda::Broadcast)
    return true;
  const bool IsOrdered = All.spread().Lie.IsOrdered;
  // A user's operator may not commute.
  if (Kind >= Agenda::Reduce)
    return IsOrdered || Call.Combine.Op != Operator::Custom;
  return Kind == Agenda::Allgather && IsOrdered && !Call.Receive.Counts;
}

void broadcastAcross(Team &All, Agenda Purpose, Collective &Call);
void reduceAcross(Team &All, Agenda Purpose, const Collective &Call);

/// All members call this, in any team. It returns an array of their records, of
/// which each device has one copy, for near member 0 to release. The size is a
/// multiple of 8.
void *gatherTable(Team &All, Agenda Purpose, const void *Record, size_t Size);

template <typename T> T *gatherTable(Team &All, Agenda Purpose, const T &Own) {
  static_assert(sizeof(T) % 8 == 0);
  return static_cast<T *>(gatherTable(All, Purpose, &Own, sizeof Own));
}

} // namespace mpi2gpu::core

#endif
