// Messages between ranks. Ranks are named by their number in the job.

#ifndef MPI2GPU_CORE_MAILBOX_H
#define MPI2GPU_CORE_MAILBOX_H

#include "core/Buffer.h"
#include "core/MatchQueue.h"
#include "core/Progress.h"

namespace mpi2gpu::core {

/// The longest message whose sender does not wait for the receive, as long as
/// the pool has room.
constexpr size_t EagerLimit = 8192;

/// A send or a receive. Its owner sets `Label` and `Data`, starts it, and
/// leaves it in place until it is done. A receive then has the message's
/// envelope in `Label`, and its length in `MessageSize`: more than `Data.Size`
/// if it was cut.
struct Transfer : QueueEntry {
  /// What a message is: the sender's own transfer, or a copy of it that counts
  /// against the receiver's share of the pool or against the common part.
  enum class Storage : uint8_t { Sender, Share, Common };

  Storage Store;
  Buffer Data;
  size_t MessageSize;
  /// Links a send and its copy, so that it can be cancelled.
  Transfer *Twin;
  int Owner;
  Atomic<uint32_t> Done;

  bool isDone() const { return Done.load(Acquire); }
  void wait() const { awaitValue(Done, 1); }
  bool isTruncated() const { return MessageSize > Data.Size; }
};

enum class Completes : bool { WhenSent, WhenReceived };

void startSend(Transfer &Send, int To, Completes When = Completes::WhenSent);
void startReceive(Transfer &Receive);

/// Starts and waits, faster than the two apart.
void receive(Transfer &Receive);

/// Return whether the transfer was withdrawn before it matched. It is then
/// done.
bool cancelSend(Transfer &Send, int To);
bool cancelReceive(Transfer &Receive);

/// A look for a message that no receive has matched.
struct Probe {
  /// The pattern, and afterwards the envelope found.
  Envelope Label;
  bool Waits;
  /// Whether to take the message out of the mailbox, for `receiveClaimed`.
  bool Claims;
  size_t MessageSize;
  Transfer *Claimed;
};

bool probe(Probe &Query);
void receiveClaimed(Transfer &Receive, Transfer &Message);

} // namespace mpi2gpu::core

#endif
