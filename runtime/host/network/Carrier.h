// Moves packets between the rings of this process's devices and the wire.
//
// Nothing here waits, and neither direction depends on the other. Couriers
// always drain their rings, so what arrives is always taken in the end, and so
// every sender's buffers come free. A packet that cannot be right fails the
// job, and from then on only notes are carried.

#ifndef MPI2GPU_HOST_NETWORK_CARRIER_H
#define MPI2GPU_HOST_NETWORK_CARRIER_H

#include "host/network/Batches.h"
#include "host/network/BulkCopies.h"
#include "host/network/MemoryMap.h"
#include "host/network/Notes.h"
#include "host/network/Pacer.h"
#include "host/network/Packets.h"
#include "host/network/Rings.h"

#include <span>

namespace mpi2gpu::host {

class Carrier {
public:
  Carrier(Wire &Link, NoteQueue &Outbox, NoteQueue &Inbox)
      : Link(Link), Outbox(Outbox), Inbox(Inbox) {}

  /// `Owners` has the process of each device of the job, and `Own` the routes
  /// of this one's.
  void attach(std::vector<uint32_t> Owners, std::span<const abi::Route> Own);
  /// From now on drops the packets that arrive, since no courier is left.
  void stopDelivering() { Delivering = false; }
  /// From now on carries only notes.
  void detach() {
    stopDelivering();
    Devices.clear();
  }

  /// Both return whether anything moved.
  bool send();
  bool receive();
  /// Whether packets or copies have begun their way and not ended it.
  bool isUnderWay();

  /// Of all processes together, this is zero when no packet is on the wire.
  int64_t sentLessReceived() const { return Balance; }
  void cancelReceives() { Incoming.cancel(); }

private:
  struct Ends {
    RingReader Out;
    RingWriter In;
    /// Whether its addresses are the host's.
    bool CopiesBulk;
  };

  bool isOwn(uint32_t Device) const {
    return Device - FirstDevice < Devices.size();
  }
  bool maySend(const abi::PacketHeader &Packet, uint32_t Index) const;
  bool mayDeliver(const abi::PacketHeader &Packet) const;
  bool sendNext(uint32_t Index);
  bool takeNext();
  bool deliver(const CheckedPacket &Packet);
  void fail(int Status, std::string Message);
  void failOnBuffer(const void *Start, uint64_t Length);
  bool reportEnded(BulkCopies &Copies, uint32_t abi::PacketHeader::*Device);

  Wire &Link;
  NoteQueue &Outbox, &Inbox;
  OutgoingBatches Outgoing{Link};
  IncomingBatches Incoming{Link};
  BulkCopies BulkSends{Link, abi::Cargo::BulkSent};
  BulkCopies BulkReceives{Link, abi::Cargo::BulkArrived};
  MemoryMap Memory;
  std::vector<uint32_t> Owners;
  std::vector<Ends> Devices;
  uint32_t FirstDevice = 0;
  /// The device that is served first, in turn, so that none can starve another.
  size_t Turn = 0;
  int64_t Balance = 0;
  bool Delivering = false, HasFailed = false;
};

} // namespace mpi2gpu::host

#endif
