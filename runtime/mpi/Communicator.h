// A rank's view of a communicator. The team of an intercommunicator holds both
// its groups, one after the other.

#ifndef MPI2GPU_MPI_COMMUNICATOR_H
#define MPI2GPU_MPI_COMMUNICATOR_H

#include "mpi/Call.h"
#include "plan/Execution.h"

namespace mpi2gpu::mpi {

struct Communicator;

/// What another chapter keeps with a communicator. Since it is reached through
/// these hooks alone, only programs that use the chapter get its code.
class Extension : public core::HeapObject, core::Immovable {
public:
  enum Slot { Attributes, Topology, Name, SlotCount };

  /// `From` is being duplicated. Set `Copy` if the duplicate is to have one.
  virtual bool duplicate(Communicator & /*From*/, Extension *& /*Copy*/) {
    return true;
  }
  /// The user is freeing `Comm`, whose handle is still good, and which stays if
  /// this fails. MPI_Finalize does this for MPI_COMM_SELF, then MPI_COMM_WORLD.
  virtual bool detach(Communicator & /*Comm*/) { return true; }
  /// Runs when neither the user nor a request needs the communicator any more.
  /// In the slots of a request's destructor, it would look like recursion.
  virtual ~Extension() = default;
};

/// The kinds of message on a communicator, which never match each other.
enum class Traffic : uint64_t {
  User,
  Schedules,
  Plans,
  Partitions,
  GroupCreation,
  Leaders,
  Edges
};

struct Communicator : core::HeapObject {
  core::Team Team;
  /// Where this rank, its own group and its peers are in the team.
  plan::Cast Roles;
  ErrorScope Errors;
  /// Its handle, and each request or other object of this rank that uses it.
  uint32_t References;
  uint32_t SchedulesStarted;
  uint32_t PlansMade;
  Extension *Extensions[Extension::SlotCount];

  MPI_Comm handle() const { return static_cast<MPI_Comm>(Errors.Handle); }
  bool isInter() const { return Roles.joinsGroups(); }
  int rank() const { return Roles.Self - Roles.Own.First; }
  int size() const { return Roles.Own.Size; }
  /// The ranks that messages go to: the remote group, if there is one.
  int peerCount() const { return Roles.Peers.Size; }
  int jobRankOfPeer(int Peer) const {
    return Team.members()[Roles.Peers.First + Peer];
  }
  uint64_t context(Traffic Kind) const {
    return Team.context() + uint64_t(Kind);
  }
  /// Members start their schedules in the same order, so they agree on this.
  plan::Channel nextChannel() {
    return {context(Traffic::Schedules), int(SchedulesStarted++ & INT32_MAX)};
  }

  void retain() { ++References; }
  void release();
};

/// A window or a file.
struct CollectiveObject : core::HeapObject {
  /// Its own, which has no handle.
  Communicator *Comm;
  ErrorScope Errors;
};

extern Communicator World;
extern Communicator Self;

/// Rejects what it cannot find.
Communicator *findCommunicator(MPI_Comm Handle);
/// Only returns null.
Communicator *lookUpCommunicator(MPI_Comm Handle);

/// Empty if it has none.
const char *nameOf(const Communicator &Comm);

Communicator *enterSlowly(MPI_Comm Handle);

/// Begins a function whose errors go to the communicator's handler.
[[nodiscard]] inline Communicator *enter(const char *Name, MPI_Comm Handle) {
  enterAtAnyTime(Name);
  if (Handle == MPI_COMM_WORLD && CurrentPhase == Phase::Running)
    return &World;
  return enterSlowly(Handle);
}

bool checkIntra(const Communicator &Comm);

/// `Role` is like "destination".
void rejectRank(int Code, const char *Role, int Rank, int Size);

inline bool checkRank(int Rank, int Size, const char *Role) {
  if (Rank >= 0 && Rank < Size)
    return true;
  rejectRank(MPI_ERR_RANK, Role, Rank, Size);
  return false;
}

/// Checks the rank of a peer, which may also be MPI_PROC_NULL.
inline bool checkPeer(const Communicator &Comm, int Rank, const char *Role) {
  if (unsigned(Rank) < unsigned(Comm.peerCount()) || Rank == MPI_PROC_NULL)
    return true;
  rejectRank(MPI_ERR_RANK, Role, Rank, Comm.peerCount());
  return false;
}

inline bool checkTag(int Tag) {
  return Tag >= 0 ||
         reject(MPI_ERR_TAG, "tag %d is outside 0 to %d", Tag, INT32_MAX);
}

/// A communicator with one reference and the parent's error handler. It has no
/// team and no handle yet.
Communicator *createCommunicator(const Communicator &Parent);
/// Says which members of its team are this rank's group. Any others are remote.
void castRoles(Communicator &Comm, int Index, int Size, int FirstGroupSize);
/// Gives it a handle, which takes over the reference. Null is MPI_COMM_NULL.
MPI_Comm publish(Communicator *Comm);

// These two are collective. The result has no extensions and no handle, so a
// window or a file can keep it for itself.
Communicator *duplicate(Communicator &Parent);
/// Null if the colour is MPI_UNDEFINED, or if one of two groups is left empty.
Communicator *split(Communicator &Parent, int Colour, int Key);

bool detachExtensions(Communicator &Comm);
/// The work of MPI_Comm_free.
bool freeCommunicator(const char *Name, MPI_Comm *Handle);

} // namespace mpi2gpu::mpi

#endif
