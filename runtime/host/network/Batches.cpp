#include "host/network/Batches.h"

#include <span>

namespace mpi2gpu::host {

OutgoingBatches::OutgoingBatches(Wire &Link)
    : Link(Link), Destinations(Link.processCount()) {
  for (Batch &Each : std::span(Buffers.get(), Count))
    Free.push_back(&Each);
}

bool OutgoingBatches::add(uint32_t Process, std::string_view Packet) {
  Batch *&Open = Destinations[Process].Filling;
  if (Open && Open->Size + Packet.size() > Batch::Capacity)
    flush();
  if (!Open) {
    if (Free.empty())
      return false;
    Open = Filling.emplace_back(Free.back());
    Free.pop_back();
    Open->Size = 0;
    Open->Peer = Process;
  }
  Open->Size += Packet.copy(Open->Data + Open->Size, Packet.size());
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
  if (!unread().empty())
    return;
  if (HasArrived) {
    post(Buffers[Oldest]);
    Oldest = (Oldest + 1) % Count;
    Offset = 0;
  }
  Batch &Next = Buffers[Oldest];
  Wire::Arrival Arrived;
  HasArrived = Link.hasEnded(Next.Transfer, &Arrived);
  if (HasArrived) {
    Next.Peer = Arrived.From;
    Next.Size = Arrived.Size;
  }
}

void IncomingBatches::cancel() {
  for (uint32_t Index = 0; Index < Count; ++Index)
    if (Index != Oldest || !HasArrived)
      Link.cancel(Buffers[Index].Transfer);
}

} // namespace mpi2gpu::host
