// Joining two groups, and merging them.

#include "mpi/Communicator.h"
#include "mpi/Group.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;
using core::Agenda;
using core::Buffer;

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

  [[gnu::noinline]] void trade(const Buffer &Mine, const Buffer &Theirs) const {
    core::Transfer Send, Receive;
    Send.Label = {Context, platform::rank(), Tag};
    Send.Data = Mine;
    Receive.Label = {Context, Other, Tag};
    Receive.Data = Theirs;
    core::startSend(Send, Other);
    core::receive(Receive);
    Send.wait();
  }
  template <typename T> T trade(const T &Mine) const {
    T Theirs{};
    trade(Buffer::of(Mine), Buffer::of(Theirs));
    return Theirs;
  }
};

/// What a leader tells its group.
struct Treaty {
  int Error;
  bool IsFirst;
  uint64_t Context;
  /// Of the remote group.
  size_t RunCount;
};

/// A group in the form in which it goes to another device.
using Runs = core::Vector<core::Progression>;

} // namespace

static Buffer bytesOf(const Runs &List) {
  return Buffer::bytes(List.begin(), List.size() * sizeof List[0]);
}

static core::Group joined(const core::Group &Ours, const Runs &Theirs,
                          bool OursIsFirst) {
  core::GroupBuilder Both;
  if (OursIsFirst)
    Both.append(Ours);
  for (core::Progression Run : Theirs)
    Both.append(Run);
  if (!OursIsFirst)
    Both.append(Ours);
  return Both.finish();
}

/// The lower leader's group comes first, and its context counts.
static Treaty negotiate(const core::Group &Ours, const LeaderLine &Line,
                        Runs &Theirs) {
  Runs Own;
  for (int Index = 0; Index < Ours.size(); Index += Own.back().Length)
    Own.append(Ours.runFrom(Index));
  const Treaty Offered{.Context = core::newContext(), .RunCount = Own.size()};
  Treaty Terms = Line.trade(Offered);
  Theirs.resize(Terms.RunCount);
  Line.trade(bytesOf(Own), bytesOf(Theirs));
  Terms.IsFirst = platform::rank() < Line.Other;
  if (Terms.IsFirst)
    Terms.Context = Offered.Context;
  const Group All(joined(Ours, Theirs, Terms.IsFirst));
  if (core::findRepeated(All.Members, platform::rankCount()) !=
      core::Group::Absent)
    Terms.Error = MPI_ERR_COMM;
  return Terms;
}

static Treaty lead(Communicator &Local, MPI_Comm PeerHandle, int RemoteLeader,
                   LeaderLine &Line, Runs &Theirs) {
  const Communicator *Peers = findCommunicator(PeerHandle);
  if (!Peers || !checkTag(Line.Tag))
    return {rejectedCode()};
  if (!checkRank(RemoteLeader, Peers->peerCount(), "remote_leader"))
    return {MPI_ERR_RANK};
  Line.Context = Peers->context(Traffic::Leaders);
  Line.Other = Peers->jobRankOfPeer(RemoteLeader);
  if (Local.Team.members().find(Line.Other) != core::Group::Absent) {
    reject(MPI_ERR_RANK, "remote_leader %d is in the local group",
           RemoteLeader);
    return {MPI_ERR_RANK};
  }
  return negotiate(Local.Team.members(), Line, Theirs);
}

/// The first member on each device learns the remote group from the leader.
static core::TeamHome &findHome(core::Team &Ours, int Leader, Agenda Purpose,
                                const Treaty &Terms, Runs &Theirs) {
  core::Team &Near = Ours.near();
  if (Near.index() == 0)
    Theirs.resize(Terms.RunCount);
  const Buffer List = bytesOf(Theirs);
  core::Collective Call{.Receive = core::Blocks::bytes(List.Address, List.Size),
                        .Root = Leader};
  core::broadcast(Ours, Call);
  core::TeamHome *Home = nullptr;
  if (Near.index() == 0) {
    const Group All(joined(Ours.members(), Theirs, Terms.IsFirst));
    Home =
        &core::TeamHome::findOrCreate(All.Members, Terms.Context, Near.size());
  }
  return *Near.share(Purpose, 0, Home);
}

int MPI_Intercomm_create(MPI_Comm LocalHandle, int Leader, MPI_Comm PeerHandle,
                         int RemoteLeader, int Tag, MPI_Comm *Made) {
  Communicator *Local = enter(__func__, LocalHandle);
  if (!Local || !checkIntra(*Local) || !checkPointer(Made, "newintercomm") ||
      !checkRank(Leader, Local->size(), "local_leader"))
    return raiseError();

  const Agenda Purpose{.Kind = Agenda::Connect, .Root = uint32_t(Leader)};
  const bool Leads = Local->rank() == Leader;
  LeaderLine Line{.Tag = Tag};
  Runs Theirs;
  const Treaty Terms = Local->Team.share(
      Purpose, Leader,
      Leads ? lead(*Local, PeerHandle, RemoteLeader, Line, Theirs) : Treaty{});
  if (Terms.Error)
    return leave(reject(Terms.Error, "the two groups overlap, or the leader's "
                                     "arguments are wrong"));

  core::TeamHome &Home = findHome(Local->Team, Leader, Purpose, Terms, Theirs);
  const int Size = Home.Members.size();
  const int FirstGroupSize =
      Terms.IsFirst ? Local->size() : Size - Local->size();
  const int Index = Local->rank() + (Terms.IsFirst ? 0 : FirstGroupSize);
  Communicator *Joined = createCommunicator(*Local);
  Joined->Team.join(Home, Index);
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
