#include "core/far/Messages.h"

#include "core/far/Devices.h"
#include "core/far/Requests.h"

namespace mpi2gpu::core::far {
namespace {

using Storage = Transfer::Storage;

/// What names a message, in a `Message`, an `Offer` or a `Withdrawal`.
struct Heading {
  Envelope Label;
  int To;
  Agenda Purpose;
  /// The length. In a withdrawal, the address of the send instead.
  uint64_t Detail;
};

struct Clearance {
  Transfer *Send;
  Destination To;
  size_t Size;
};

/// A courier's dealings with one device, in bytes of pool.
struct Account {
  /// Taken from that device, and not given back yet.
  uint64_t Borrowed;
  /// By the messages from that device that have been received.
  Atomic<uint64_t> Freed;
};

/// Credit goes back in multiples of this.
constexpr uint64_t Instalment = 16 << 10;

} // namespace

static Account *Accounts;

[[gnu::noinline]] static void openAccounts() {
  const size_t Count = platform::launch().DeviceCount;
  Accounts = allocateArray<Account>(Count);
  for (size_t Device = 0; Device < Count; ++Device)
    Accounts[Device] = {};
}

static bool borrow(uint32_t Device, size_t Bytes) {
  const uint64_t Limit =
      poolPart(device(Device).ArenaSize) / (platform::launch().DeviceCount - 1);
  uint64_t &Borrowed = Accounts[Device].Borrowed;
  // Less than an instalment may stay unpaid for ever, and is allowed for.
  if (Borrowed + Bytes > Limit + Instalment)
    return false;
  Borrowed += Bytes;
  return true;
}

static void repay(const Transfer &Message) {
  const uint64_t Bytes = footprint(Message.Data.Size);
  const uint64_t Before =
      courierCopyOf(Accounts, Message.Far)[Message.Far].Freed.fetchAdd(Bytes,
                                                                       Relaxed);
  static_assert(footprint(EagerLimit) <= Instalment);
  if (Before % Instalment + Bytes >= Instalment)
    submit(makeParcel(Message.Far, Service::Credit, {}));
}

[[gnu::noinline]] void startSend(Transfer &Send, int To, Completes When) {
  Send.Store =
      When == Completes::WhenSent ? Storage::FarCopy : Storage::FarOffer;
  Send.Far = deviceOf(To);
  noteMessageTo(Send.Far);
  Send.Slot = To;
  Send.Twin = &Send;
  Send.IsQueued = false;
  Send.Owner = platform::rank();
  Send.Done.store(0, Relaxed);
  submit(Send);
}

void wrapSend(Parcel &Message, Transfer &Send) {
  if (!Accounts)
    openAccounts();
  const size_t Size = Send.Data.Size;
  const bool GoesWhole = Send.Store == Storage::FarCopy && Size <= EagerLimit &&
                         borrow(Send.Far, footprint(Size));
  Message.Far = Send.Far;
  Message.Kind = GoesWhole ? Service::Message : Service::Offer;
  Message.IsReleasedOnceSent = false;
  Message.Given =
      Arguments::of(Heading{Send.Label, int(Send.Slot), Send.Purpose, Size});
  Message.Payload = Send.Data;
  Message.Payload.Size = GoesWhole ? Size : min(Size, SmallMessage);
  Message.Sender = &Send;
  Message.Lender = GoesWhole ? &Send : nullptr;
}

Transfer &keep(const Transfer &Message) {
  const size_t Size = Message.Data.Size;
  const size_t Held =
      Message.Store == Storage::FarCopy ? Size : min(Size, SmallMessage);
  auto &Copy = *static_cast<Transfer *>(allocateOrAbort(footprint(Held)));
  Copy.Label = Message.Label;
  Copy.Purpose = Message.Purpose;
  Copy.Store = Message.Store;
  Copy.Far = Message.Far;
  Copy.Twin = Message.Twin;
  Copy.Data = Buffer::bytes(&Copy + 1, Size);
  copy(Buffer::bytes(&Copy + 1, Held), Message.Data);
  return Copy;
}

[[gnu::noinline]] void deliver(const Transfer &Message, Transfer *Receive) {
  Clearance Wanted{Message.Twin};
  if (Receive) {
    Receive->Label = Message.Label;
    Receive->Purpose = Message.Purpose;
    Receive->MessageSize = Message.Data.Size;
    const Buffer &Room = Receive->Data;
    const size_t Size = min(Room.Size, Message.Data.Size);
    if (Message.Store == Storage::FarOffer && Size > SmallMessage) {
      Wanted.To = {Receive, Room.Shape ? nullptr : Room.Address};
      Wanted.Size = Size;
    } else {
      copy(Room, Message.Data);
      Receive->complete();
    }
  }
  if (Message.Store == Storage::FarCopy)
    repay(Message);
  else
    submit(makeParcel(Message.Far, Service::Clearance, Arguments::of(Wanted)));
}

static void serveWithdrawal(const Packet &Request) {
  const auto &Wanted = Request.Given.as<Heading>();
  Transfer *Message = withdrawFar(Wanted.To, Wanted.Label, Request.From,
                                  reinterpret_cast<Transfer *>(Wanted.Detail));
  if (Message && Message->Store == Storage::FarCopy)
    repay(*Message);
  answer(Request, Message);
  platform::release(Message);
}

bool cancelSend(Transfer &Send, int To) {
  if (!Send.Twin ||
      !ask(To, Service::Withdrawal,
           Arguments::of(Heading{Send.Label, To, {}, uintptr_t(&Send)})))
    return false;
  Send.Twin = nullptr;
  Send.Done.store(1, Relaxed);
  return true;
}

static void serveClearance(const Packet &Arrived) {
  const Clearance Wanted = Arrived.Given.as<Clearance>();
  if (Wanted.Size == 0)
    return Wanted.Send->complete();
  stream(Arrived.From, Wanted.To, Wanted.Send->Data.slice(0, Wanted.Size),
         Wanted.Send);
}

void serveMessages(const Packet &Arrived) {
  if (!Accounts)
    openAccounts();
  const auto Kind = Service(Arrived.Kind);
  if (Kind == Service::Credit) {
    Accounts[Arrived.From].Borrowed -= Instalment;
  } else if (Kind == Service::Clearance) {
    serveClearance(Arrived);
  } else if (Kind == Service::Withdrawal) {
    serveWithdrawal(Arrived);
  } else {
    const auto &Given = Arrived.Given.as<Heading>();
    Transfer Message;
    Message.Label = Given.Label;
    Message.Purpose = Given.Purpose;
    Message.Store =
        Kind == Service::Message ? Storage::FarCopy : Storage::FarOffer;
    Message.Far = Arrived.From;
    Message.Twin = Arrived.Sender;
    Message.Data = Buffer::bytes(Arrived.payload().Address, Given.Detail);
    admitFar(Message, Given.To);
  }
}

} // namespace mpi2gpu::core::far
