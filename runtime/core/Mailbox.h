// Messages between ranks. Ranks are named by their number in the job.

#ifndef MPI2GPU_CORE_MAILBOX_H
#define MPI2GPU_CORE_MAILBOX_H

#include "core/Agenda.h"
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
/// if it was cut. One from `startReceive` also has the message's `Purpose`.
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
  uint32_t Far : 24;
  Agenda Purpose;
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
  /// Of a collective's message, whose source is a rank of the job.
  Disputant sender() const {
    return {Label.Source, Purpose, MessageSize, nullptr};
  }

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

void startSend(Transfer &Send, int To, Agenda Purpose = {},
               Completes When = Completes::WhenSent);
void startReceive(Transfer &Receive);

/// Starts and waits, faster than the two apart. `IfNoMessage` gets the label
/// before a wait for a message that has not come.
void receive(Transfer &Receive, void (*IfNoMessage)(Envelope) = nullptr);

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

/// The messages that wait in this rank's mailbox.
struct Unreceived {
  enum Origin : bool { OfProgram, OfCollectives };

  uint32_t Count;
  /// These three are the oldest one's.
  Agenda Purpose;
  Envelope Label;
  size_t Size;
};

Unreceived findUnreceived(Unreceived::Origin Wanted);

// For couriers.

/// Matches a message that is still in its packet, or queues a copy of it.
void admitFar(const Transfer &Message, int To);
/// Takes out the message of `Send` on `Device`. Null if it has been matched.
Transfer *withdrawFar(int To, const Envelope &Label, uint32_t Device,
                      const Transfer *Send);

} // namespace mpi2gpu::core

#endif
