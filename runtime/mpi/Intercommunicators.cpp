// Joining two groups, and merging them.

#include "mpi/Collective.h"
#include "mpi/Group.h"
#include "plan/Algorithms.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;
using core::Agenda;

static plan::Algorithm &algorithmFor(Agenda::Business Kind) {
  switch (Kind) {
  case Agenda::Broadcast:
    return plan::broadcast;
  case Agenda::Gather:
    return plan::gather;
  case Agenda::Scatter:
    return plan::scatter;
  case Agenda::Allgather:
    return plan::allgather;
  case Agenda::Alltoall:
    return plan::alltoall;
  case Agenda::Reduce:
    return plan::reduce;
  case Agenda::Allreduce:
    return plan::allreduce;
  default:
    return plan::reduceScatter;
  }
}

static void runBetweenGroups(Communicator &Comm, Agenda::Business Kind,
                             core::Collective &Call) {
  runSchedule(Comm, algorithmFor(Kind), Call);
}

static bool checkInter(const Communicator &Comm) {
  return Comm.isInter() ||
         reject(MPI_ERR_COMM, "this call needs an intercommunicator");
}

namespace {

/// The private line between the two leaders.
struct LeaderLine {
  uint64_t Context;
  int Other;
  int Tag;

  template <typename T> T trade(const T &Mine) const {
    T Theirs{};
    core::Transfer Send, Receive;
    Send.Label = {Context, platform::rank(), Tag};
    Send.Data = Buffer::of(Mine);
    Receive.Label = {Context, Other, Tag};
    Receive.Data = Buffer::of(Theirs);
    core::startSend(Send, Other);
    core::receive(Receive);
    Send.wait();
    return Theirs;
  }
};

/// What a leader tells its group.
struct Treaty {
  /// Null if the leader failed, with `Error`.
  core::TeamHome *Home;
  bool IsFirst;
  int Error;
};

} // namespace

/// The lower leader makes the team. Its home is null if the groups overlap.
static Treaty negotiate(const core::Group &Ours, const LeaderLine &Line) {
  const core::Group Theirs = Line.trade(Ours);
  const bool IsFirst = platform::rank() < Line.Other;
  core::TeamHome *Home = nullptr;
  if (IsFirst) {
    core::GroupBuilder Both;
    Both.append(Ours);
    Both.append(Theirs);
    const Group All(Both.finish());
    if (core::findRepeated(All.Members, platform::rankCount()) ==
        core::Group::Absent)
      Home = core::TeamHome::create(All.Members.retained());
  }
  core::TeamHome *Offered = Line.trade(Home);
  return {IsFirst ? Home : Offered, IsFirst, MPI_ERR_COMM};
}

static Treaty lead(Communicator &Local, MPI_Comm PeerHandle, int RemoteLeader,
                   LeaderLine &Line) {
  const Communicator *Peers = findCommunicator(PeerHandle);
  if (!Peers || !checkTag(Line.Tag))
    return {nullptr, false, rejectedCode()};
  if (RemoteLeader < 0 || RemoteLeader >= Peers->peerCount()) {
    rejectRank(MPI_ERR_RANK, "remote_leader", RemoteLeader, Peers->peerCount());
    return {nullptr, false, MPI_ERR_RANK};
  }
  Line.Context = Peers->context(Traffic::Leaders);
  Line.Other = Peers->jobRankOfPeer(RemoteLeader);
  if (Local.Team.members().find(Line.Other) != core::Group::Absent) {
    reject(MPI_ERR_RANK, "remote_leader %d is in the local group",
           RemoteLeader);
    return {nullptr, false, MPI_ERR_RANK};
  }
  return negotiate(Local.Team.members(), Line);
}

int MPI_Intercomm_create(MPI_Comm LocalHandle, int Leader, MPI_Comm PeerHandle,
                         int RemoteLeader, int Tag, MPI_Comm *Made) {
  Communicator *Local = enter(__func__, LocalHandle);
  if (!Local || !checkIntra(*Local) || !checkPointer(Made, "newintercomm"))
    return raiseError();
  if (Leader < 0 || Leader >= Local->size()) {
    rejectRank(MPI_ERR_RANK, "local_leader", Leader, Local->size());
    return raiseError();
  }

  const Agenda Purpose{.Kind = Agenda::Connect, .Root = uint16_t(Leader)};
  const bool Leads = Local->rank() == Leader;
  LeaderLine Line{.Tag = Tag};
  const Treaty Terms = Local->Team.share(
      Purpose, Leader,
      Leads ? lead(*Local, PeerHandle, RemoteLeader, Line) : Treaty{});
  if (!Terms.Home)
    return leave(reject(Terms.Error, "the two groups overlap, or the leader's "
                                     "arguments are wrong"));

  const int Size = Terms.Home->Members.size();
  const int FirstGroupSize =
      Terms.IsFirst ? Local->size() : Size - Local->size();
  const int Index = Local->rank() + (Terms.IsFirst ? 0 : FirstGroupSize);
  Communicator *Joined = createCommunicator(*Local);
  Joined->Team.join(*Terms.Home, Index);
  Joined->RunBetweenGroups = runBetweenGroups;
  castRoles(*Joined, Index, Size, FirstGroupSize);

  // Nobody may use the team before both groups have joined it.
  Local->Team.meet(Purpose);
  if (Leads)
    Line.trade(true);
  Local->Team.meet(Purpose);
  *Made = publish(Joined);
  return MPI_SUCCESS;
}

int MPI_Intercomm_merge(MPI_Comm Handle, int High, MPI_Comm *Made) {
  Communicator *Comm = enter(__func__, Handle);
  if (!Comm || !checkInter(*Comm) || !checkPointer(Made, "newintracomm"))
    return raiseError();
  Communicator *Merged = createCommunicator(*Comm);
  core::Team &Team = Merged->Team;
  core::split(Comm->Team, {.Colour = 0, .Side = High != 0, .Key = 0}, Team);
  castRoles(*Merged, Team.index(), Team.size(), Team.size());
  *Made = publish(Merged);
  return MPI_SUCCESS;
}

int MPI_Comm_remote_size(MPI_Comm Handle, int *Size) {
  Communicator *Comm = enter(__func__, Handle);
  return leave(Comm && checkInter(*Comm) &&
               give(Size, Comm->peerCount(), "size"));
}

int MPI_Comm_remote_group(MPI_Comm Handle, MPI_Group *Made) {
  Communicator *Comm = enter(__func__, Handle);
  return leave(Comm && checkInter(*Comm) &&
               giveGroup(Made, *Comm, Comm->Roles.Peers));
}
