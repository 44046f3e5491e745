#include "pnbc/links/Messages.h"

#include "pnbc/Engine.h"

#include <set>

namespace mpi2gpu::pnbc {

/// A transfer goes in messages of this length, up to one that is shorter. It is
/// no round number, so that the last is seldom empty.
constexpr size_t MessageBytes = (4 << 20) + 64;

bool MessageOutlet::push(const char *Data, size_t Bytes) {
  const size_t Length = std::min(Bytes - Sent, MessageBytes);
  if (Request == MPI_REQUEST_NULL)
    PMPI_Isend(Data + Sent, Length, MPI_BYTE, Peer, Tag, engine().Job.World,
               &Request);
  int HasLeft;
  PMPI_Test(&Request, &HasLeft, MPI_STATUS_IGNORE);
  if (!HasLeft)
    return false;
  engine().noteActivity();
  Sent = Length == MessageBytes ? Sent + Length : 0;
  return !Sent;
}

/// With their peers.
static std::set<std::pair<int, int>> TagsInUse;

MessageInlet::MessageInlet(int Peer) : Peer(Peer), Tag(Mail::Tag + 1) {
  for (auto Used = TagsInUse.lower_bound({Peer, Tag});
       Used != TagsInUse.end() && *Used == std::pair(Peer, Tag); ++Used)
    ++Tag;
  TagsInUse.emplace(Peer, Tag);
}

MessageInlet::~MessageInlet() { TagsInUse.erase({Peer, Tag}); }

bool MessageInlet::pull(const Landing &Place, int &Error) {
  if (Request == MPI_REQUEST_NULL) {
    const size_t Room = std::min(Place.Bytes - Landed, MessageBytes);
    if (Place.Combine && Piece.size() < Room)
      Piece.resize(Room);
    PMPI_Irecv(Place.Combine ? Piece.data() : Place.To + Landed, Room, MPI_BYTE,
               Peer, Tag, engine().Job.World, &Request);
  }
  int HasCome, Length = 0;
  MPI_Status Status;
  if (const int Failure = PMPI_Test(&Request, &HasCome, &Status)) {
    PMPI_Error_class(Failure, &Error);
    Request = MPI_REQUEST_NULL;
  } else if (HasCome) {
    PMPI_Get_count(&Status, MPI_BYTE, &Length);
  } else {
    return false;
  }
  engine().noteActivity();
  if (Place.Combine)
    Place.combine(Landed, Piece.data(), Length);
  Landed = Length == MessageBytes ? Landed + Length : 0;
  return !Landed;
}

} // namespace mpi2gpu::pnbc
