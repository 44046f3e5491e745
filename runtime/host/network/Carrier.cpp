#include "host/network/Carrier.h"

#include "host/Text.h"

#include <algorithm>
#include <csignal>
#include <utility>

namespace mpi2gpu::host {

using abi::Cargo;

static constexpr char Damaged[] =
    "a rank overwrote the runtime's memory, and so a packet between processes; "
    "run with --device sim to find the bad access";

void Carrier::attach(std::vector<uint32_t> AllOwners,
                     std::span<const abi::Route> Own) {
  Delivering = true;
  Owners = std::move(AllOwners);
  FirstDevice = std::ranges::find(Owners, Link.process()) - Owners.begin();
  for (const abi::Route &Each : Own)
    Devices.push_back({RingReader(*Each.Out), RingWriter(*Each.In),
                       Each.Bulk == abi::Reach::Host});
}

void Carrier::fail(int Status, std::string Message) {
  stopDelivering();
  if (!std::exchange(HasFailed, true))
    Inbox.push({Note::Topic::Failure, 0, Status, std::move(Message)});
}

void Carrier::failOnBuffer(const void *Start, uint64_t Length) {
  fail(128 + SIGSEGV,
       concat("a message's buffer, ", Length, " bytes at ", Address(Start),
              ", is not valid memory; check the buffers and counts of MPI "
              "calls"));
}

bool Carrier::maySend(const abi::PacketHeader &Packet, uint32_t Index) const {
  return Packet.Kind == Cargo::Padding ||
         (Packet.From == FirstDevice + Index && Packet.To < Owners.size() &&
          !isOwn(Packet.To) &&
          (Packet.Kind != Cargo::Bulk || Devices[Index].CopiesBulk));
}

/// Returns whether a packet of that device has left.
bool Carrier::sendNext(uint32_t Index) {
  constexpr size_t MostBulkPieces = 256;
  RingReader &Out = Devices[Index].Out;
  if (Out.empty() || HasFailed)
    return false;
  std::optional<CheckedPacket> Next = firstPacket(Out.unread());
  if (!Next || !maySend(Next->Head, Index)) {
    fail(1, Damaged);
    return false;
  }
  const abi::BulkCopy &Head = Next->Head;
  bool Bulk = Head.Kind == Cargo::Bulk;
  if (Bulk && !Memory.isReadable(Head.Source, Head.Length)) {
    failOnBuffer(Head.Source, Head.Length);
    return false;
  }
  if (Head.Kind != Cargo::Padding) {
    if ((Bulk && BulkSends.size() >= MostBulkPieces) ||
        !Outgoing.add(Owners[Head.To], Next->Bytes))
      return false;
    if (Bulk)
      BulkSends.add(Owners[Head.To], Head);
    ++Balance;
  }
  Out.pop(Head.Size);
  return true;
}

bool Carrier::send() {
  bool Moved = false, Room = true;
  // Looking first, no packet can overtake a note that was written before it.
  for (Ends &Each : Devices)
    Each.Out.look();
  Outbox.drain([&](const Note &Next) {
    Moved |= Room = Outgoing.add(0, NotePacket(Next).bytes());
    return Room;
  });
  for (size_t Index = 0; Room && Index < Devices.size(); ++Index)
    while (sendNext((Turn + Index) % Devices.size()))
      Moved = true;
  Turn += Moved;
  Outgoing.flush();
  return reportEnded(BulkSends, &abi::PacketHeader::From) || Moved;
}

bool Carrier::mayDeliver(const abi::PacketHeader &Packet) const {
  return isOwn(Packet.To) && Packet.From < Owners.size() &&
         Owners[Packet.From] == Incoming.sender() &&
         (Packet.Kind != Cargo::Bulk ||
          Devices[Packet.To - FirstDevice].CopiesBulk);
}

/// Returns false if there is no room for it yet.
bool Carrier::deliver(const CheckedPacket &Packet) {
  const abi::BulkCopy &Head = Packet.Head;
  if (!mayDeliver(Head))
    fail(1, Damaged);
  else if (Head.Kind != Cargo::Bulk)
    return Devices[Head.To - FirstDevice].In.push(
        *reinterpret_cast<const abi::PacketHeader *>(Packet.Bytes.data()));
  else if (Memory.isWritable(Head.Target, Head.Length))
    BulkReceives.add(Incoming.sender(), Head);
  else
    failOnBuffer(Head.Target, Head.Length);
  return true;
}

/// Returns whether a packet has been taken from the batch.
bool Carrier::takeNext() {
  std::string_view Unread = Incoming.unread();
  if (Unread.empty())
    return false;
  std::optional<CheckedPacket> Next = firstPacket(Unread);
  if (!Next) {
    fail(1, Damaged);
  } else if (Next->Head.Kind == Cargo::Padding) {
    if (Inbox.isFull())
      return false;
    if (std::optional<Note> Unpacked = NotePacket::unpack(Next->Bytes))
      Inbox.push(*Unpacked);
    else
      fail(1, Damaged);
  } else {
    if (Delivering && !deliver(*Next))
      return false;
    --Balance;
  }
  Incoming.pop(Next ? Next->Head.Size : Unread.size());
  return true;
}

bool Carrier::receive() {
  bool Moved = false;
  for (Incoming.poll(); takeNext();)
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
  return !Outgoing.reclaim() || !Incoming.unread().empty() ||
         BulkSends.size() > 0 || BulkReceives.size() > 0;
}

} // namespace mpi2gpu::host
