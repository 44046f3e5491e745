#include "host/network/Batches.h"

#include <cstring>
#include <span>

namespace mpi2gpu::host {

OutgoingBatches::OutgoingBatches(Wire &Link)
    : Link(Link), Destinations(Link.processCount()) {
  for (Batch &Each : std::span(Buffers.get(), Count))
    Free.push_back(&Each);
}

bool OutgoingBatches::add(uint32_t Process, const abi::PacketHeader &Packet) {
  Batch *&Open = Destinations[Process].Filling;
  if (Open && Open->Size + Packet.Size > Batch::Capacity)
    flush();
  if (!Open) {
    if (Free.empty())
      return false;
    Open = Filling.emplace_back(Free.back());
    Free.pop_back();
    Open->Size = 0;
    Open->Peer = Process;
  }
  memcpy(Open->Data + Open->Size, &Packet, Packet.Size);
  Open->Size += Packet.Size;
  return true;
}

void OutgoingBatches::flush() {
  // A short send ends at once, and the receiver's MPI would hoard any number of
  // them. So now and then one keeps its buffer until the receiver is that far.
  constexpr uint32_t HoardedOverhead = 1024;
  for (Batch *Full : Filling) {
    Destination &To = Destinations[Full->Peer];
    To.Unconfirmed += Full->Size + HoardedOverhead;
    bool Confirmed = To.Unconfirmed >= Batch::Capacity;
    To = {nullptr, Confirmed ? 0 : To.Unconfirmed};
    Full->Transfer = Link.send(Full->Peer, Wire::Channel::Packets, Full->Data,
                               Full->Size, Confirmed);
    Sending.push_back(Full);
  }
  Filling.clear();
}

bool OutgoingBatches::reclaim() {
  while (!Sending.empty() &&
         Link.hasEnded(Sending.front()->Transfer, nullptr)) {
    Free.push_back(Sending.front());
    Sending.pop_front();
  }
  return Sending.empty();
}

IncomingBatches::IncomingBatches(Wire &Link) : Link(Link) {
  for (Batch &Each : std::span(Buffers.get(), Count))
    post(Each);
}

void IncomingBatches::post(Batch &Empty) {
  Empty.Size = 0;
  Empty.Transfer = Link.receive(Wire::Anyone, Wire::Channel::Packets,
                                Empty.Data, Batch::Capacity);
}

void IncomingBatches::poll() {
  if (peek())
    return;
  if (Offset > 0) {
    post(Buffers[Oldest]);
    Oldest = (Oldest + 1) % Count;
    Offset = 0;
  }
  Batch &Next = Buffers[Oldest];
  if (Wire::Arrival Arrived; Link.hasEnded(Next.Transfer, &Arrived)) {
    Next.Peer = Arrived.From;
    Next.Size = Arrived.Size;
  }
}

const abi::PacketHeader *IncomingBatches::peek() const {
  const Batch &Current = Buffers[Oldest];
  if (Offset == Current.Size)
    return nullptr;
  return reinterpret_cast<const abi::PacketHeader *>(Current.Data + Offset);
}

void IncomingBatches::cancel() {
  for (Batch &Each : std::span(Buffers.get(), Count))
    if (Each.Size == 0)
      Link.cancel(Each.Transfer);
}

} // namespace mpi2gpu::host
