#include "host/network/Carrier.h"

#include <algorithm>

namespace mpi2gpu::host {

using abi::Cargo;

void Carrier::attach(std::vector<uint32_t> AllOwners,
                     std::span<const abi::Route> Own) {
  Delivering = true;
  Owners = std::move(AllOwners);
  FirstDevice = std::ranges::find(Owners, Link.process()) - Owners.begin();
  for (const abi::Route &Each : Own)
    Devices.push_back({RingReader(*Each.Out), RingWriter(*Each.In)});
}

bool Carrier::sendPacket(const abi::PacketHeader &Packet) {
  constexpr size_t MostBulkPieces = 256;
  if (Packet.Kind == Cargo::Padding)
    return true;
  bool Bulk = Packet.Kind == Cargo::Bulk;
  if ((Bulk && BulkSends.size() >= MostBulkPieces) ||
      !Outgoing.add(Owners[Packet.To], Packet))
    return false;
  if (Bulk)
    BulkSends.add(Owners[Packet.To],
                  static_cast<const abi::BulkCopy &>(Packet));
  ++Balance;
  return true;
}

bool Carrier::send() {
  bool Moved = false, Room = true;
  // Looking first, no packet can overtake a note that was written before it.
  for (Ends &Each : Devices)
    Each.Out.look();
  Outbox.drain([&](const Note &Next) {
    Moved |= Room = Outgoing.add(0, NotePacket(Next));
    return Room;
  });
  for (size_t Index = 0; Room && Index < Devices.size(); ++Index)
    for (RingReader &Out = Devices[(Turn + Index) % Devices.size()].Out;
         Out.peek() && sendPacket(*Out.peek()); Out.pop())
      Moved = true;
  Turn += Moved;
  Outgoing.flush();
  return reportEnded(BulkSends, &abi::PacketHeader::From) || Moved;
}

bool Carrier::takePacket(const abi::PacketHeader &Packet) {
  if (Packet.Kind == Cargo::Padding) {
    if (Inbox.isFull())
      return false;
    Inbox.push(static_cast<const NotePacket &>(Packet).unpack());
    return true;
  }
  if (!Delivering)
    return true;
  if (Packet.Kind == Cargo::Bulk)
    BulkReceives.add(Incoming.sender(),
                     static_cast<const abi::BulkCopy &>(Packet));
  else if (!Devices[Packet.To - FirstDevice].In.push(Packet))
    return false;
  --Balance;
  return true;
}

bool Carrier::receive() {
  bool Moved = false;
  for (Incoming.poll(); Incoming.peek() && takePacket(*Incoming.peek());
       Incoming.pop())
    Moved = true;
  return reportEnded(BulkReceives, &abi::PacketHeader::To) || Moved;
}

bool Carrier::reportEnded(BulkCopies &Copies,
                          uint32_t abi::PacketHeader::*Device) {
  size_t Before = Copies.size();
  while (const abi::BulkCopy *Ended = Copies.peek()) {
    if (Delivering && !Devices[Ended->*Device - FirstDevice].In.push(*Ended))
      break;
    Copies.pop();
  }
  return Copies.size() < Before;
}

bool Carrier::isUnderWay() {
  return !Outgoing.reclaim() || Incoming.peek() || BulkSends.size() > 0 ||
         BulkReceives.size() > 0;
}

} // namespace mpi2gpu::host
