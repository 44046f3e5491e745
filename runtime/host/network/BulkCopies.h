// Carries `Cargo::Bulk` straight between the memories of two processes. The
// packet itself travels in order with the others, and so both ends start their
// halves of the copies in the same order.

#ifndef MPI2GPU_HOST_NETWORK_BULKCOPIES_H
#define MPI2GPU_HOST_NETWORK_BULKCOPIES_H

#include "abi/Transport.h"
#include "host/network/Wire.h"

#include <deque>

namespace mpi2gpu::host {

/// The halves of one kind that a process has to do, oldest first.
class BulkCopies {
public:
  /// `Ending` is `BulkSent` or `BulkArrived`.
  BulkCopies(Wire &Link, abi::Cargo Ending) : Link(Link), Ending(Ending) {}

  size_t size() const { return Pieces.size(); }
  void add(uint32_t Peer, const abi::BulkCopy &Copy);

  /// Makes progress, and returns the packet that tells a courier of the oldest
  /// copy's end, or null.
  const abi::BulkCopy *peek();
  void pop();

private:
  struct Piece {
    abi::BulkCopy Copy;
    uint64_t Offset;
    uint32_t Size;
    uint32_t Peer;
    bool Ended;
    Wire::Transfer Transfer;
  };

  void start();

  Wire &Link;
  abi::Cargo Ending;
  std::deque<Piece> Pieces;
  size_t Started = 0;
  uint64_t StartedBytes = 0;
};

} // namespace mpi2gpu::host

#endif
