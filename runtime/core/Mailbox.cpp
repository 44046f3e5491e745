// Each rank has one mailbox: under one lock, the receives that it has posted
// and the messages that came too early. Of a send and its receive, whichever
// comes second finds the other there, takes it out, and copies from buffer to
// buffer. So a posted transfer completes whatever its owner does meanwhile.
//
// A short message that comes early is copied to the pool, and its sender goes
// on. A long one, or one for which the pool has no room, waits in the queue as
// it is.
//
// A small blocking receive with none before it waits at the door instead, which
// shares a cache line with the lock. That line is then all that either side
// touches of the other's memory.

#include "core/Mailbox.h"

#include "platform/Lock.h"

namespace mpi2gpu::core {
namespace {

constexpr size_t SmallMessage = 32;
constexpr uint32_t MostSpares = 8;

enum DoorState : uint32_t { Closed, Open };

struct alignas(64) Mailbox {
  platform::Lock Guard;
  Atomic<uint32_t> Door;
  Envelope DoorLabel;
  size_t DoorSize;
  char DoorData[SmallMessage];

  MatchQueue Receives;
  MatchQueue Messages;
  /// Used copies of small messages. The `Slot` of each is the list's length.
  Transfer *Spares;
  /// What the copies here hold of this mailbox's share of the pool.
  uint32_t SharedOut;
  /// Set while the owner waits in a probe. The next early message clears it.
  Atomic<uint32_t> IsWatched;
};
static_assert(sizeof(Mailbox) == 128);

} // namespace

static Mailbox Own;
MPI2GPU_SHARED static Atomic<uint64_t> CommonPoolUsed;

/// The pool has two parts of this size. One is divided equally among the
/// mailboxes, and the other takes what overflows from any of them.
static uint64_t poolPart() {
  return min<uint64_t>(platform::launch().ArenaSize / 8, 128 << 20);
}

static size_t footprint(size_t MessageSize) {
  return sizeof(Transfer) + max(MessageSize, SmallMessage);
}

/// Like `copy`, with no call for a single number.
static void copyMessage(const Buffer &To, const Buffer &From) {
  if (To.Shape || From.Shape)
    copy(To, From);
  else
    copyShort(To.Address, From.Address, min(To.Size, From.Size));
}

/// Room for a copy from the heap, or null.
[[gnu::noinline]] static Transfer *allocateCopy(size_t Bytes, bool IsCommon) {
  if (!IsCommon)
    return static_cast<Transfer *>(platform::allocate(Bytes));
  bool Fits = CommonPoolUsed.fetchAdd(Bytes, Relaxed) + Bytes <= poolPart();
  void *Room = Fits ? platform::allocate(Bytes) : nullptr;
  if (!Room)
    CommonPoolUsed.fetchSub(Bytes, Relaxed);
  return static_cast<Transfer *>(Room);
}

/// Returns null if the pool is full.
static Transfer *copyToPool(Mailbox &Box, Transfer &Send) {
  size_t Size = Send.Data.Size;
  size_t Bytes = footprint(Size);
  bool IsCommon =
      (Box.SharedOut + Bytes) * platform::launch().DeviceRankCount > poolPart();
  Transfer *Copy = Box.Spares;
  if (Copy && Size <= SmallMessage && !IsCommon)
    Box.Spares = static_cast<Transfer *>(Copy->Next);
  else
    Copy = allocateCopy(Bytes, IsCommon);
  if (!Copy)
    return nullptr;

  Box.SharedOut += IsCommon ? 0 : Bytes;
  Copy->Store = IsCommon ? Transfer::Storage::Common : Transfer::Storage::Share;
  Copy->Label = Send.Label;
  Copy->Data = Buffer::bytes(Copy + 1, Size);
  Copy->Twin = &Send;
  copyMessage(Copy->Data, Send.Data);
  return Copy;
}

static void takeMessage(Mailbox &Box, Transfer &Message) {
  Box.Messages.remove(Message);
  if (Message.Store == Transfer::Storage::Share)
    Box.SharedOut -= footprint(Message.Data.Size);
  else if (Message.Store == Transfer::Storage::Common)
    CommonPoolUsed.fetchSub(footprint(Message.Data.Size), Relaxed);
}

static void complete(Transfer &Theirs) {
  // Its owner may reuse the transfer as soon as it is done.
  int Owner = Theirs.Owner;
  Theirs.Done.store(1, Release);
  platform::wake(Owner);
}

static void deliver(Transfer &Receive, const Transfer &Message) {
  Receive.Label = Message.Label;
  Receive.MessageSize = Message.Data.Size;
  copyMessage(Receive.Data, Message.Data);
}

/// Apart, so that the usual way in needs no stack.
[[gnu::noinline]] static void packAtDoor(Mailbox &Box, const Buffer &Data) {
  copy(Buffer::of(Box.DoorData), Data);
}

/// Queues a message that no receive awaits, and unlocks the mailbox.
static void leaveMessage(Mailbox &Box, Transfer &Send, int To, Completes When) {
  Transfer *Message = nullptr;
  if (When == Completes::WhenSent && Send.Data.Size <= EagerLimit)
    Message = copyToPool(Box, Send);
  Send.Twin = Message;
  if (!Message) {
    Message = &Send;
    Send.Store = Transfer::Storage::Sender;
    Send.Owner = platform::rank();
    Send.Done.store(0, Relaxed);
  }
  Box.Messages.append(*Message);

  bool IsWatched = Box.IsWatched.load(Relaxed);
  if (IsWatched)
    Box.IsWatched.store(0, Relaxed);
  Box.Guard.unlock();
  if (IsWatched)
    platform::wake(To);
}

/// Matches or queues a message in a locked mailbox, and unlocks it.
[[gnu::noinline]] static void sendToQueues(Mailbox &Box, Transfer &Send, int To,
                                           Completes When) {
  auto *Receive = static_cast<Transfer *>(
      Box.Receives.find(Send.Label, MatchQueue::Holds::Receives));
  if (!Receive)
    return leaveMessage(Box, Send, To, When);
  Box.Receives.remove(*Receive);
  Box.Guard.unlock();
  deliver(*Receive, Send);
  complete(*Receive);
}

[[gnu::always_inline]] void startSend(Transfer &Send, int To, Completes When) {
  // Copies, since the lock makes the compiler forget what is in memory.
  const Envelope Label = Send.Label;
  const Buffer Data = Send.Data;
  Send.Twin = nullptr;
  Send.IsQueued = false;
  Send.Done.store(1, Relaxed);

  Mailbox &Box = platform::copyOf(Own, To);
  Box.Guard.lock();
  if (Box.Door.load(Relaxed) != Open || !Box.DoorLabel.matches(Label))
    return sendToQueues(Box, Send, To, When);
  Box.DoorLabel = Label;
  Box.DoorSize = Data.Size;
  if (Data.Shape)
    packAtDoor(Box, Send.Data);
  else
    copyShort(Box.DoorData, Data.Address, min(Data.Size, SmallMessage));
  Box.Door.store(Closed, Release);
  Box.Guard.unlock();
  platform::wake(To);
}

[[gnu::noinline]] void receiveClaimed(Transfer &Receive, Transfer &Message) {
  deliver(Receive, Message);
  Receive.IsQueued = false;
  Receive.Done.store(1, Relaxed);
  if (Message.Store == Transfer::Storage::Sender)
    complete(Message);
  else
    platform::release(&Message);
}

/// Receives a message of the locked mailbox, and unlocks it.
static void receiveEarly(Transfer &Receive, Transfer &Message) {
  takeMessage(Own, Message);
  uint32_t SpareCount = Own.Spares ? Own.Spares->Slot : 0;
  if (Message.Store == Transfer::Storage::Sender ||
      Message.Data.Size > SmallMessage || SpareCount == MostSpares) {
    Own.Guard.unlock();
    return receiveClaimed(Receive, Message);
  }
  deliver(Receive, Message);
  Message.Next = Own.Spares;
  Message.Slot = SpareCount + 1;
  Own.Spares = &Message;
  Own.Guard.unlock();
  Receive.IsQueued = false;
  Receive.Done.store(1, Relaxed);
}

static Transfer *findMessage(const Envelope &Label) {
  return static_cast<Transfer *>(
      Own.Messages.find(Label, MatchQueue::Holds::Messages));
}

static void leaveReceive(Transfer &Receive) {
  Receive.Owner = platform::rank();
  Receive.Done.store(0, Relaxed);
  Own.Receives.append(Receive);
  Own.Guard.unlock();
}

[[gnu::noinline]] void startReceive(Transfer &Receive) {
  Own.Guard.lock();
  if (Transfer *Message = findMessage(Receive.Label))
    receiveEarly(Receive, *Message);
  else
    leaveReceive(Receive);
}

[[gnu::always_inline]] void receive(Transfer &Receive) {
  const Envelope Label = Receive.Label;
  const Buffer Data = Receive.Data;
  Own.Guard.lock();
  if (Transfer *Message = findMessage(Label))
    return receiveEarly(Receive, *Message);
  if (Data.Size > SmallMessage || Data.Shape || Own.Receives.front()) {
    leaveReceive(Receive);
    return awaitValueSlowly(Receive.Done, 1);
  }

  Own.DoorLabel = Label;
  Own.Door.store(Open, Relaxed);
  Own.Guard.unlock();
  awaitValueSlowly(Own.Door, Closed);
  Receive.Label = Own.DoorLabel;
  Receive.MessageSize = Own.DoorSize;
  copyShort(Data.Address, Own.DoorData, min(Data.Size, Own.DoorSize));
}

bool cancelSend(Transfer &Send, int To) {
  Mailbox &Box = platform::copyOf(Own, To);
  platform::LockGuard Locked(Box.Guard);
  if (Send.IsQueued) {
    takeMessage(Box, Send);
    Send.Done.store(1, Relaxed);
    return true;
  }
  // The copy may be long gone, so it is sought before it is touched.
  QueueEntry *Entry = Send.Twin ? Box.Messages.front() : nullptr;
  while (Entry && Entry != Send.Twin)
    Entry = Entry->Next;
  if (!Entry || Send.Twin->Twin != &Send)
    return false;
  takeMessage(Box, *Send.Twin);
  platform::release(Send.Twin);
  Send.Twin = nullptr;
  return true;
}

bool cancelReceive(Transfer &Receive) {
  platform::LockGuard Locked(Own.Guard);
  if (!Receive.IsQueued)
    return false;
  Own.Receives.remove(Receive);
  Receive.Done.store(1, Relaxed);
  return true;
}

static bool look(Probe &Query) {
  platform::LockGuard Locked(Own.Guard);
  Transfer *Message = findMessage(Query.Label);
  if (!Message) {
    Own.IsWatched.store(Query.Waits, Relaxed);
    return false;
  }
  Query.Label = Message->Label;
  Query.MessageSize = Message->Data.Size;
  if (Query.Claims) {
    takeMessage(Own, *Message);
    Query.Claimed = Message;
  }
  return true;
}

bool probe(Probe &Query) {
  poll();
  while (!look(Query)) {
    if (!Query.Waits)
      return false;
    awaitValueSlowly(Own.IsWatched, 0);
  }
  return true;
}

} // namespace mpi2gpu::core
