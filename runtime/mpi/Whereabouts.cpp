#include "mpi/Whereabouts.h"

#include "mpi/Communicator.h"

namespace mpi2gpu::mpi {

AwaitedMessage Awaited;

/// Null if the call in hand has none, or has begun to free it.
static const Communicator *currentCommunicator() {
  if (!CurrentScope || CurrentScope == &World.Errors)
    return &World;
  if (CurrentScope == &Self.Errors)
    return &Self;
  const auto Handle = uintptr_t(CurrentScope->Handle);
  void *Object = findHandle(HandleKind::Window, Handle);
  if (!Object)
    Object = findHandle(HandleKind::File, Handle);
  return Object ? static_cast<CollectiveObject *>(Object)->Comm
                : static_cast<Communicator *>(
                      findHandle(HandleKind::Communicator, Handle));
}

void describeWait(abi::Position &At) {
  // Of the libraries that a rank can wait in, only MPI has a capital letter.
  if (*core::CurrentCall != 'M')
    return;
  const AwaitedMessage Found =
      Awaited.Call == core::CurrentCall ? Awaited : AwaitedMessage{};
  const Communicator *On = Found.Comm ? Found.Comm : currentCommunicator();
  if (!On)
    return;
  const Communicator &Comm = *On;
  At.Way = Found.Way;
  At.Peer = unsigned(Found.Peer) < unsigned(Comm.peerCount())
                ? Comm.jobRankOfPeer(Found.Peer)
                : abi::Position::Any;
  At.Tag = Found.Tag < 0 ? abi::Position::Any : Found.Tag;
  const bool IsHidden =
      !Found.Comm && CurrentScope && CurrentScope != &Comm.Errors;
  At.Size = &Comm == &World || IsHidden ? 0 : Comm.Team.size();
  At.Context = Comm.Team.context();
  const int First = At.Way == Direction::None ? 0 : Comm.Roles.Peers.First;
  const core::Progression Run = Comm.Team.members().runFrom(First);
  At.FirstMember = Run.First;
  At.MemberStride = Run.Stride;
  At.MemberCount = At.Way == Direction::None || Run.Length < Comm.peerCount()
                       ? Run.Length
                       : Comm.peerCount();
}

} // namespace mpi2gpu::mpi
