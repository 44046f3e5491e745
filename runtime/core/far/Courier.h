// What is far lies on another device, and only a courier can get there
// (abi/Transport.h). Ranks hand it parcels, which it writes as packets in the
// order given. The courier at the other end passes each packet to a service,
// which acts for the sender with the code that a near rank would run.

#ifndef MPI2GPU_CORE_FAR_COURIER_H
#define MPI2GPU_CORE_FAR_COURIER_H

#include "core/Mailbox.h"

namespace mpi2gpu::core::far {

enum class Service : uint32_t {
  /// Part of a stream, which ends by completing a transfer.
  Piece = uint32_t(abi::Cargo::FirstOpaque),
  /// Is answered at once, and so tells that all before it has been served.
  Echo,
  // Messages.h
  Message,
  Offer,
  Clearance,
  Credit,
  Withdrawal,
  // These must be offered before use, so that a program holds only those that
  // it needs.
  Memory,
  Lock,
  Notification,
  Directory,
  Attachment,
  Watched,
  GlobalAddress,
  End,
};

/// What a service is told, in a form of its own choosing.
struct alignas(8) Arguments {
  char Bytes[32];

  template <typename T> static Arguments of(const T &Value) {
    static_assert(sizeof(T) <= sizeof Bytes);
    Arguments Packed{};
    *reinterpret_cast<T *>(Packed.Bytes) = Value;
    return Packed;
  }
  template <typename T> const T &as() const {
    return *reinterpret_cast<const T *>(Bytes);
  }
};

/// Followed by the payload.
struct Packet : abi::PacketHeader {
  /// The transfer that waits for the answer, on device `From`.
  Transfer *Sender;
  uint64_t PayloadSize;
  Arguments Given;

  Buffer payload() const { return Buffer::bytes(this + 1, PayloadSize); }
};
static_assert(sizeof(Packet) == 64);

/// Only a stream may have a longer one.
constexpr size_t LongestPayload = 32 << 10;

/// Below this, a copy by the host costs more to arrange than it saves.
constexpr size_t ShortestBulk = 16 << 10;

/// The arguments of a stream, which has at least one of the two.
struct Destination {
  /// Gets the data in its buffer, and is completed.
  Transfer *Receiver;
  /// Where the data goes, if that is known to be in one piece.
  char *Address;
};

/// What to send. As a transfer, it is where an answer goes.
struct alignas(platform::HeapAlignment) Parcel : Transfer {
  Service Kind;
  bool IsReleasedOnceSent;
  Arguments Given;
  Buffer Payload;
  Transfer *Sender;
  /// What to complete once the payload is free again, if anything.
  Transfer *Lender;
};

/// Queues a parcel, or a send that is to be a message, for device `Far`.
void submit(Transfer &Job);
/// The same, but the courier need not notice before `hurry`.
void submitQuietly(Transfer &Job);
void hurry(uint32_t Device);

/// A parcel that nobody waits for, with room after it for `Room` bytes.
Parcel &makeParcel(uint32_t Device, Service Kind, const Arguments &Given,
                   size_t Room = 0);

/// Streams data that stays in place. It then completes `Lender`, if any.
void stream(uint32_t Device, Destination To, const Buffer &Data,
            Transfer *Lender);

/// The answer to a request, whose payload is to be filled before `submit`.
Parcel &makeAnswer(const Packet &Request, size_t Size);
void answer(const Packet &Request, bool Value);

/// A server must not wait for a rank.
using Server = void(const Packet &Request);
/// Some rank of a device must do this before the first request can come.
void offer(Service Kind, Server &Serve);

} // namespace mpi2gpu::core::far

#endif
