#include "core/far/Courier.h"

#include "core/far/Devices.h"
#include "core/far/Messages.h"
#include "core/far/Rings.h"
#include "platform/Job.h"

namespace mpi2gpu::core::far {
namespace {

struct Piece : Destination {
  size_t Offset;
  bool IsLast;
};

enum BulkNote { ReceiverNote, LenderNote };

constexpr int ServerCount = int(Service::End) - int(Service::Memory);

} // namespace

MPI2GPU_SHARED static Atomic<Server *> Servers[ServerCount];

// A courier's state.
static Atomic<QueueEntry *> Newest;
static QueueEntry *Oldest;
static RingReader Inbound;
static RingWriter Outbound;

static Atomic<Server *> &serverOf(Service Kind) {
  return Servers[int(Kind) - int(Service::Memory)];
}

void offer(Service Kind, Server &Serve) {
  serverOf(Kind).store(Serve, Relaxed);
}

/// The queue is a stack to which any number of ranks add with one exchange
/// each. An entry points to itself until its link has been written.
[[gnu::noinline]] void submitQuietly(Transfer &Job) {
  auto &Link = Atomic<QueueEntry *>::at(&Job.Next);
  Link.store(&Job, Relaxed);
  Link.store(courierCopyOf(Newest, Job.Far).exchange(&Job, AcquireRelease),
             Release);
}

void hurry(uint32_t Device) { platform::wakeCourier(device(Device).Route); }

[[gnu::noinline]] void submit(Transfer &Job) {
  const uint32_t Device = Job.Far;
  submitQuietly(Job);
  hurry(Device);
}

/// Empties the stack, and returns its entries oldest first.
static QueueEntry *takeSubmitted() {
  if (!Newest.load(Relaxed))
    return nullptr;
  QueueEntry *Reversed = nullptr;
  for (QueueEntry *Entry = Newest.exchange(nullptr, Acquire); Entry;) {
    QueueEntry *Older;
    for (uint32_t Attempt = 0;
         (Older = Atomic<QueueEntry *>::at(&Entry->Next).load(Acquire)) ==
         Entry;
         ++Attempt)
      platform::backOff(Attempt);
    Entry->Next = Reversed;
    Reversed = Entry;
    Entry = Older;
  }
  return Reversed;
}

[[gnu::noinline]] Parcel &makeParcel(uint32_t Device, Service Kind,
                                     const Arguments &Given, size_t Room) {
  auto &Made = *static_cast<Parcel *>(allocateOrAbort(sizeof(Parcel) + Room));
  Made.Store = Transfer::Storage::Parcel;
  Made.Far = Device;
  Made.Kind = Kind;
  Made.IsReleasedOnceSent = true;
  Made.Given = Given;
  Made.Payload = Buffer::bytes(&Made + 1, Room);
  Made.Sender = Made.Lender = nullptr;
  return Made;
}

void stream(uint32_t Device, Destination To, const Buffer &Data,
            Transfer *Lender) {
  Parcel &Stream = makeParcel(Device, Service::Piece, Arguments::of(To));
  Stream.Payload = Data;
  Stream.Lender = Lender;
  submit(Stream);
}

static Parcel &makeAnswer(uint32_t Device, Transfer *Sender, size_t Size) {
  return makeParcel(Device, Service::Piece, Arguments::of(Destination{Sender}),
                    Size);
}

Parcel &makeAnswer(const Packet &Request, size_t Size) {
  return makeAnswer(Request.From, Request.Sender, Size);
}

void answer(const Packet &Request, bool Value) {
  Parcel &Answer = makeAnswer(Request, sizeof Value);
  *Answer.Payload.Address = Value;
  submit(Answer);
}

static void takePiece(const Packet &Arrived) {
  const Piece Part = Arrived.Given.as<Piece>();
  const Buffer Data = Arrived.payload();
  copy(Part.Address ? Buffer::bytes(Part.Address + Part.Offset, Data.Size)
                    : Part.Receiver->Data.slice(Part.Offset, Data.Size),
       Data);
  if (Part.IsLast && Part.Receiver)
    Part.Receiver->complete();
}

/// A stream with no receiver lends its data until that has arrived, since later
/// packets could otherwise overtake it.
static void noteBulk(const abi::BulkCopy &Copy) {
  auto *Receiver = reinterpret_cast<Transfer *>(Copy.Notes[ReceiverNote]);
  auto *Lender = reinterpret_cast<Transfer *>(Copy.Notes[LenderNote]);
  if (Copy.Kind == abi::Cargo::BulkSent) {
    if (Receiver && Lender)
      Lender->complete();
  } else if (Receiver) {
    Receiver->complete();
  } else {
    submit(makeAnswer(Copy.From, Lender, 0));
  }
}

static void serve(const abi::PacketHeader &Header) {
  if (Header.Kind < abi::Cargo::FirstOpaque)
    return noteBulk(static_cast<const abi::BulkCopy &>(Header));
  const auto &Arrived = static_cast<const Packet &>(Header);
  const auto Kind = Service(Header.Kind);
  if (Kind == Service::Piece)
    takePiece(Arrived);
  else if (Kind == Service::Echo)
    submit(makeAnswer(Arrived, 0));
  else if (Kind < Service::Memory)
    serveMessages(Arrived);
  else
    serverOf(Kind).load(Relaxed)(Arrived);
}

[[gnu::noinline]] static void write(const Parcel &Job, const Buffer &Payload) {
  auto &Out =
      Outbound.append<Packet>(abi::Cargo(Job.Kind), Job.Far, Payload.Size);
  Out.Sender = Job.Sender;
  Out.PayloadSize = Payload.Size;
  Out.Given = Job.Given;
  copy(Buffer::bytes(&Out + 1, Payload.Size), Payload);
}

/// Writes one packet of a stream, and returns whether that was the last.
static bool writePiece(Parcel &Stream, abi::Reach Bulk) {
  Piece &Part = *reinterpret_cast<Piece *>(Stream.Given.Bytes);
  Buffer Rest =
      Stream.Payload.slice(Part.Offset, Stream.Payload.Size - Part.Offset);
  if (Part.Address && Bulk == abi::Reach::Host && !Rest.Shape &&
      Rest.Size >= ShortestBulk) {
    auto &Copy = Outbound.append<abi::BulkCopy>(abi::Cargo::Bulk, Stream.Far);
    Copy.Source = Rest.Address;
    Copy.Target = Part.Address;
    Copy.Length = Rest.Size;
    Copy.Notes[ReceiverNote] = uintptr_t(Part.Receiver);
    Copy.Notes[LenderNote] = uintptr_t(Stream.Lender);
    Stream.Lender = nullptr;
    return true;
  }
  if (Part.Address && Bulk == abi::Reach::Peer) {
    copy(Buffer::bytes(Part.Address, Rest.Size), Rest);
    Rest.Size = 0;
  }
  Part.IsLast = Rest.Size <= LongestPayload;
  Rest.Size = min(Rest.Size, LongestPayload);
  write(Stream, Rest);
  Part.Offset += Rest.Size;
  return Part.IsLast;
}

/// Writes one packet for the oldest job.
static void writeNext(abi::Reach Bulk) {
  // A job is its owner's again as soon as it is complete.
  auto &Job = static_cast<Transfer &>(*Oldest);
  QueueEntry *Following = Job.Next;
  Parcel Message;
  const bool IsParcel = Job.Store == Transfer::Storage::Parcel;
  Parcel &Next = IsParcel ? static_cast<Parcel &>(Job) : Message;
  if (!IsParcel)
    wrapSend(Message, Job);

  if (Next.Kind != Service::Piece)
    write(Next, Next.Payload);
  else if (!writePiece(Next, Bulk))
    return;
  Oldest = Following;
  Transfer *Lender = Next.Lender;
  if (Next.IsReleasedOnceSent)
    platform::release(&Next);
  if (Lender)
    Lender->complete();
}

} // namespace mpi2gpu::core::far

using namespace mpi2gpu;
using namespace mpi2gpu::core::far;

bool __mpi2gpu_courier_step(uint32_t Route) {
  const abi::Route &Way = platform::launch().Routes[Route];
  bool HasWorked = Inbound.drain(*Way.In, serve);
  Outbound.attach(*Way.Out);
  while ((Oldest || (Oldest = takeSubmitted())) && Outbound.hasRoom()) {
    writeNext(Way.Bulk);
    HasWorked = true;
  }
  Outbound.publish();
  return HasWorked;
}
