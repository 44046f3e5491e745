// Making the memory that a team shares on a device.

#include "core/Team.h"
#include "core/far/Devices.h"
#include "platform/Lock.h"

namespace mpi2gpu::core {

static uint32_t TeamsCreated;

/// The homes that some member has yet to find.
MPI2GPU_SHARED static TeamHome *Findable;
MPI2GPU_SHARED static platform::Lock FindableGuard;

uint64_t newContext() {
  return uint64_t(platform::rank() + 1) << 40 |
         ++TeamsCreated * Team::ContextCount;
}

/// The first members of `Run`, as far as they stay on `Device`.
static Progression partOn(Progression Run, uint32_t Device) {
  const int Limit = Run.Stride > 0 ? far::device(Device + 1).FirstRank - 1
                                   : far::device(Device).FirstRank;
  Run.Length = min(Run.Length, (Limit - Run.First) / Run.Stride + 1);
  return Run;
}

[[gnu::noinline]] Distribution Distribution::of(const Group &Members) {
  const abi::Launch &Launch = platform::launch();
  Vector<bool> HasLeader;
  HasLeader.resize(Launch.DeviceCount);
  for (bool &Has : HasLeader)
    Has = false;

  GroupBuilder Near, Places, Leaders;
  int LeaderCount = 0, Position = 0;
  bool IsOrdered = true;
  uint32_t Previous = 0;
  for (int Index = 0; Index < Members.size();) {
    const uint32_t Device = far::deviceOf(Members[Index]);
    const Progression Part = partOn(Members.runFrom(Index), Device);
    if (Device == Launch.ThisDevice) {
      Near.append(Part);
      Places.append({Index, 1, Part.Length});
      Position = HasLeader[Device] ? Position : LeaderCount;
    }
    if (HasLeader[Device]) {
      IsOrdered &= Device == Previous;
    } else {
      HasLeader[Device] = true;
      Leaders.append(Part.First);
      ++LeaderCount;
    }
    Previous = Device;
    Index += Part.Length;
  }
  return {Near.finish(), Places.finish(), Leaders.finish(), Position,
          IsOrdered};
}

void Distribution::release() const {
  Near.release();
  Places.release();
  Leaders.release();
}

[[gnu::noinline]] static TeamHome *
build(Group Members, uint64_t Context, const Distribution &Lie, int NearCount) {
  auto *Home = static_cast<TeamHome *>(allocateOrAbort(
      sizeof(TeamHome) + NearCount * sizeof(Seat), alignof(TeamHome)));
  Home->References.store(NearCount, Relaxed);
  Home->Context = Context;
  Home->Members = Members;
  Home->Lie = Lie;
  Home->Awaited = NearCount;
  return Home;
}

TeamHome *TeamHome::createNear(Group Members) {
  return build(Members, newContext(), {}, Members.size());
}

TeamHome *TeamHome::create(Group Members, uint64_t Context) {
  if (platform::launch().DeviceCount == 1)
    return build(Members, Context, {}, Members.size());
  const Distribution Lie = Distribution::of(Members);
  return build(Members, Context, Lie, Lie.Near.size());
}

TeamHome &TeamHome::findOrCreate(const Group &Members, uint64_t Context,
                                 int Joiners) {
  platform::LockGuard Locked(FindableGuard);
  TeamHome **Link = &Findable;
  while (*Link && (*Link)->Context != Context)
    Link = &(*Link)->Next;
  if (!*Link) {
    *Link = create(Members.retained(), Context);
    (*Link)->Next = nullptr;
    // So a member may meet before the others have joined.
    platform::clear(*Link + 1, (*Link)->Awaited * sizeof(Seat));
  }
  TeamHome &Home = **Link;
  Home.Awaited -= Joiners;
  if (Home.Awaited == 0)
    *Link = Home.Next;
  return Home;
}

void Team::joinUnannounced(Progression Ranks, int Place, uint64_t Agreed) {
  join(TeamHome::findOrCreate(Group(Ranks), Agreed, 1), Place);
}

} // namespace mpi2gpu::core
