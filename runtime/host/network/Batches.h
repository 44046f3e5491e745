// Packets cross the wire in batches: all that are ready for one process at one
// time, and none is held back to wait for more. Several batches are under way
// at once, which pipelines a long stream. The buffers are fixed in number, so a
// slow receiver fills first them and then the senders' rings.

#ifndef MPI2GPU_HOST_NETWORK_BATCHES_H
#define MPI2GPU_HOST_NETWORK_BATCHES_H

#include "abi/Transport.h"
#include "host/network/Wire.h"

#include <deque>
#include <memory>
#include <string_view>
#include <vector>

namespace mpi2gpu::host {

struct Batch {
  static constexpr uint32_t Capacity = abi::PacketHeader::Longest;

  alignas(64) char Data[Capacity];
  uint32_t Size;
  uint32_t Peer;
  Wire::Transfer Transfer;
};

class OutgoingBatches {
public:
  explicit OutgoingBatches(Wire &Link);

  /// Returns false if every buffer is in use.
  bool add(uint32_t Process, std::string_view Packet);
  /// Sends all that has been added.
  void flush();
  /// Takes back the buffers that have been sent, and returns whether all have.
  bool reclaim();

private:
  static constexpr uint32_t Count = 32;

  struct Destination {
    Batch *Filling = nullptr;
    uint32_t Unconfirmed = 0;
  };

  Wire &Link;
  std::unique_ptr<Batch[]> Buffers{new Batch[Count]};
  std::vector<Destination> Destinations;
  std::vector<Batch *> Free, Filling;
  std::deque<Batch *> Sending;
};

class IncomingBatches {
public:
  explicit IncomingBatches(Wire &Link);

  /// Begins the next batch, if the last is used up and another has arrived.
  void poll();
  /// What is left of the batch.
  std::string_view unread() const {
    return {Buffers[Oldest].Data + Offset, Buffers[Oldest].Size - Offset};
  }
  uint32_t sender() const { return Buffers[Oldest].Peer; }
  void pop(uint32_t Size) { Offset += Size; }
  void cancel();

private:
  static constexpr uint32_t Count = 8;

  void post(Batch &Empty);

  Wire &Link;
  /// MPI fills them in the order in which they were posted.
  std::unique_ptr<Batch[]> Buffers{new Batch[Count]};
  uint32_t Oldest = 0;
  bool HasArrived = false;
  uint32_t Offset = 0;
};

} // namespace mpi2gpu::host

#endif
