#include "mpi/Whereabouts.h"

#include "mpi/Communicator.h"

namespace mpi2gpu::mpi {

AwaitedMessage Awaited;

/// Null if the call in hand is on a window or a file.
static const Communicator *currentCommunicator() {
  if (!CurrentScope || CurrentScope == &World.Errors)
    return &World;
  if (CurrentScope == &Self.Errors)
    return &Self;
  return static_cast<Communicator *>(
      findHandle(HandleKind::Communicator, uintptr_t(CurrentScope->Handle)));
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
  At.Size = &Comm == &World ? 0 : Comm.Team.size();
  At.Context = Comm.Team.context();
  const core::Progression Run = Comm.Team.members().runFrom(0);
  At.FirstMember = Run.First;
  At.MemberStride = Run.Stride;
  At.MemberCount = Run.Length;
}

} // namespace mpi2gpu::mpi
