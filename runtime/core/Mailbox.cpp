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
//
// For a sender on another device, a courier does the same (far/Messages.h).

#include "core/Mailbox.h"

#include "core/far/Messages.h"
#include "platform/Lock.h"

namespace mpi2gpu::core {
namespace {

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
  /// Used copies. The `Slot` of each is the list's length, and its
  /// `MessageSize` is the room that it has.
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
  if (Copy && Size <= Copy->MessageSize && !IsCommon) {
    Box.Spares = static_cast<Transfer *>(Copy->Next);
  } else {
    Copy = allocateCopy(Bytes, IsCommon);
    if (!Copy)
      return nullptr;
    Copy->MessageSize = Bytes - sizeof(Transfer);
  }

  Box.SharedOut += IsCommon ? 0 : Bytes;
  Copy->Store = IsCommon ? Transfer::Storage::Common : Transfer::Storage::Share;
  Copy->Label = Send.Label;
  Copy->Purpose = Send.Purpose;
  Copy->Data = Buffer::bytes(Copy + 1, Size);
  Copy->Twin = &Send;
  if (Send.Data.Shape)
    copy(Copy->Data, Send.Data);
  else
    copyShort(Copy + 1, Send.Data.Address, Size);
  return Copy;
}

static void takeMessage(Mailbox &Box, Transfer &Message) {
  Box.Messages.remove(Message);
  if (Message.Store == Transfer::Storage::Share)
    Box.SharedOut -= footprint(Message.Data.Size);
  else if (Message.Store == Transfer::Storage::Common)
    CommonPoolUsed.fetchSub(footprint(Message.Data.Size), Relaxed);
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
static void queueMessage(Mailbox &Box, Transfer &Message, int To) {
  Box.Messages.append(Message);
  bool IsWatched = Box.IsWatched.load(Relaxed);
  if (IsWatched)
    Box.IsWatched.store(0, Relaxed);
  Box.Guard.unlock();
  if (IsWatched)
    platform::wake(To);
}

static void leaveMessage(Mailbox &Box, Transfer &Send, int To,
                         size_t CopiedBelow) {
  Transfer *Message = nullptr;
  if (Send.Data.Size < CopiedBelow)
    Message = copyToPool(Box, Send);
  Send.Twin = Message;
  if (!Message) {
    Message = &Send;
    Send.Store = Transfer::Storage::Sender;
    Send.Owner = platform::rank();
    Send.Done.store(0, Relaxed);
  }
  queueMessage(Box, *Message, To);
}

/// If a receive in the locked mailbox matches, takes it out and unlocks.
static Transfer *takeReceive(Mailbox &Box, const Envelope &Label) {
  auto *Receive = static_cast<Transfer *>(
      Box.Receives.find(Label, MatchQueue::Holds::Receives));
  if (Receive) {
    Box.Receives.remove(*Receive);
    Box.Guard.unlock();
  }
  return Receive;
}

/// Matches or queues a message in a locked mailbox, and unlocks it.
[[gnu::noinline]] static void sendToQueues(Mailbox &Box, Transfer &Send, int To,
                                           size_t CopiedBelow) {
  Transfer *Receive = takeReceive(Box, Send.Label);
  if (!Receive)
    return leaveMessage(Box, Send, To, CopiedBelow);
  Receive->Purpose = Send.Purpose;
  deliver(*Receive, Send);
  Receive->complete();
}

/// Locks the mailbox. If the receive at its door matches, serves that, unlocks
/// and returns true.
[[gnu::always_inline]] static bool tryDoor(Mailbox &Box,
                                           const Transfer &Message, int To) {
  // Copies, since the lock makes the compiler forget what is in memory.
  const Envelope Label = Message.Label;
  const Buffer Data = Message.Data;
  Box.Guard.lock();
  if (Box.Door.load(Relaxed) != Open || !Box.DoorLabel.matches(Label))
    return false;
  Box.DoorLabel = Label;
  Box.DoorSize = Data.Size;
  if (Data.Shape)
    packAtDoor(Box, Message.Data);
  else
    copyShort(Box.DoorData, Data.Address, min(Data.Size, SmallMessage));
  Box.Door.store(Closed, Release);
  Box.Guard.unlock();
  platform::wake(To);
  return true;
}

[[gnu::always_inline]] void startSend(Transfer &Send, int To, Agenda Purpose,
                                      Completes When) {
  Send.Purpose = Purpose;
  if (!platform::isNear(To)) [[unlikely]]
    return far::startSend(Send, To, When);
  Mailbox &Box = platform::copyOf(Own, To);
  Send.Twin = nullptr;
  Send.IsQueued = false;
  Send.Done.store(1, Relaxed);
  if (!tryDoor(Box, Send, To))
    sendToQueues(Box, Send, To,
                 When == Completes::WhenSent ? EagerLimit + 1 : 0);
}

void admitFar(const Transfer &Message, int To) {
  Mailbox &Box = platform::copyOf(Own, To);
  if (tryDoor(Box, Message, To))
    far::deliver(Message, nullptr);
  else if (Transfer *Receive = takeReceive(Box, Message.Label))
    far::deliver(Message, Receive);
  else
    queueMessage(Box, far::keep(Message), To);
}

[[gnu::noinline]] void receiveClaimed(Transfer &Receive, Transfer &Message) {
  Receive.IsQueued = false;
  Receive.Owner = platform::rank();
  Receive.Done.store(!Message.isFar(), Relaxed);
  if (Message.isFar())
    far::deliver(Message, &Receive);
  else
    deliver(Receive, Message);
  if (Message.Store == Transfer::Storage::Sender)
    Message.complete();
  else
    platform::release(&Message);
}

/// Spares are not counted against the pool, so they must be small beside it.
static bool isWorthKeeping(const Transfer &Copy) {
  return Copy.MessageSize == SmallMessage ||
         Copy.MessageSize * MostSpares * platform::launch().DeviceRankCount <=
             poolPart() / 8;
}

/// Starts to receive a message of the locked mailbox, and unlocks it. Returns
/// true if that was quick: the receive is then done, but not marked so.
static bool receiveEarly(Transfer &Receive, Transfer &Message) {
  takeMessage(Own, Message);
  uint32_t SpareCount = Own.Spares ? Own.Spares->Slot : 0;
  if (Message.Store == Transfer::Storage::Sender || Message.isFar() ||
      SpareCount == MostSpares || !isWorthKeeping(Message)) [[unlikely]] {
    Own.Guard.unlock();
    receiveClaimed(Receive, Message);
    return false;
  }
  deliver(Receive, Message);
  Message.Next = Own.Spares;
  Message.Slot = SpareCount + 1;
  Own.Spares = &Message;
  Own.Guard.unlock();
  return true;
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
  Transfer *Message = findMessage(Receive.Label);
  if (!Message)
    return leaveReceive(Receive);
  Receive.Purpose = Message->Purpose;
  if (receiveEarly(Receive, *Message)) {
    Receive.IsQueued = false;
    Receive.Done.store(1, Relaxed);
  }
}

[[gnu::always_inline]] void receive(Transfer &Receive,
                                    void (*IfNoMessage)(Envelope)) {
  const Envelope Label = Receive.Label;
  const Buffer Data = Receive.Data;
  Own.Guard.lock();
  if (Transfer *Message = findMessage(Label)) {
    if (!receiveEarly(Receive, *Message))
      Receive.wait();
    return;
  }
  if (IfNoMessage)
    IfNoMessage(Label);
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
  if (!platform::isNear(To))
    return far::cancelSend(Send, To);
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

Transfer *withdrawFar(int To, const Envelope &Label, uint32_t Device,
                      const Transfer *Send) {
  Mailbox &Box = platform::copyOf(Own, To);
  platform::LockGuard Locked(Box.Guard);
  // Older sends may have used the same transfer. Those with this envelope are
  // received first, so if any is left, the newest is the one.
  Transfer *Found = nullptr;
  for (QueueEntry *Entry = Box.Messages.front(); Entry; Entry = Entry->Next) {
    auto &Message = static_cast<Transfer &>(*Entry);
    if (Message.isFar() && Message.Far == Device && Message.Twin == Send &&
        Message.Label.matches(Label))
      Found = &Message;
  }
  if (Found)
    takeMessage(Box, *Found);
  return Found;
}

bool cancelReceive(Transfer &Receive) {
  platform::LockGuard Locked(Own.Guard);
  if (!Receive.IsQueued)
    return false;
  Own.Receives.remove(Receive);
  Receive.Done.store(1, Relaxed);
  return true;
}

[[clang::minsize]] Unreceived findUnreceived(Unreceived::Origin Wanted) {
  platform::LockGuard Locked(Own.Guard);
  Unreceived Found{};
  for (QueueEntry *Entry = Own.Messages.front(); Entry; Entry = Entry->Next) {
    const auto &Message = static_cast<Transfer &>(*Entry);
    const Agenda::Business Kind = Message.Purpose.Kind;
    // A leader on another device may be in the last meeting already.
    const bool Counts = Wanted == Unreceived::OfProgram
                            ? Kind == Agenda::Message
                            : Kind > Agenda::Message && Kind != Agenda::Finish;
    if (Counts && Found.Count++ == 0)
      Found = {1, Message.Purpose, Message.Label, Message.Data.Size};
  }
  return Found;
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
