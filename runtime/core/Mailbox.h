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
/// The longest message that fits in a mailbox itself.
constexpr size_t SmallMessage = 32;

/// A send or a receive. Its owner sets `Label` and `Data`, starts it, and
/// leaves it in place until it is done. A receive then has the message's
/// envelope in `Label`, and its length in `MessageSize`: more than `Data.Size`
/// if it was cut.
struct Transfer : QueueEntry {
  enum class Storage : uint8_t {
    /// The message is the sender's own transfer.
    Sender,
    /// A copy, in the receiver's share of the pool or in the common part.
    Share,
    Common,
    /// From or for another device: all of it, or only its first bytes.
    FarCopy,
    FarOffer,
    /// No message, but a `far::Parcel`.
    Parcel,
  };

  Storage Store;
  /// The other device, if there is one.
  uint32_t Far;
  Buffer Data;
  size_t MessageSize;
  /// Links a send and its copy, so that it can be cancelled.
  Transfer *Twin;
  int Owner;
  Atomic<uint32_t> Done;

  bool isDone() const { return Done.load(Acquire); }
  void wait() const { awaitValue(Done, 1); }
  bool isTruncated() const { return MessageSize > Data.Size; }
  bool isFar() const { return Store >= Storage::FarCopy; }

  /// The owner may reuse the transfer before this returns.
  void complete() {
    const int Waiter = Owner;
    Done.store(1, Release);
    platform::wake(Waiter);
  }
};

/// The pool for early messages has three parts of this size. One is divided
/// equally among the mailboxes, one takes what overflows from any of them, and
/// one is divided among the other devices.
inline uint64_t poolPart(uint64_t ArenaSize = platform::launch().ArenaSize) {
  return min<uint64_t>(ArenaSize / 8, 128 << 20);
}

/// What an early message takes of the pool.
constexpr size_t footprint(size_t MessageSize) {
  return sizeof(Transfer) + max(MessageSize, SmallMessage);
}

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
/// Only starts, like `startReceive`.
void receiveClaimed(Transfer &Receive, Transfer &Message);

// For couriers.

/// Matches a message that is still in its packet, or queues a copy of it.
void admitFar(const Transfer &Message, int To);
/// Takes out the message of `Send` on `Device`. Null if it has been matched.
Transfer *withdrawFar(int To, const Envelope &Label, uint32_t Device,
                      const Transfer *Send);

} // namespace mpi2gpu::core

#endif
