// What MPI adds when a rank is asked where it waits.

#ifndef MPI2GPU_MPI_WHEREABOUTS_H
#define MPI2GPU_MPI_WHEREABOUTS_H

#include "core/Progress.h"

namespace mpi2gpu::mpi {

struct Communicator;
using Direction = abi::Position::Direction;

/// A message that was found not to be done.
struct AwaitedMessage {
  /// The call that found so. To any other, the rest means nothing.
  const char *Call;
  /// Null stands for that of the call.
  const Communicator *Comm;
  Direction Way;
  int Peer;
  int Tag;
};
extern AwaitedMessage Awaited;

/// Returns false, so that it can end the test of a wait:
///
///   return Send.isDone() || stillAwaits(Direction::Outgoing, Comm, To, Tag);
inline bool stillAwaits(Direction Way, const Communicator &Comm, int Peer,
                        int Tag) {
  Awaited = {core::CurrentCall, &Comm, Way, Peer, Tag};
  return false;
}

/// Comes before the test of a request that may not be for a message.
inline void forgetAwaited() { Awaited.Call = nullptr; }

void describeWait(abi::Position &At);

} // namespace mpi2gpu::mpi

#endif
