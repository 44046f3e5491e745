#include "host/network/BulkCopies.h"

#include "host/Arithmetic.h"

#include <algorithm>

namespace mpi2gpu::host {

/// MPI may copy a whole piece within one call, and nothing else moves then.
static constexpr uint64_t LongestPiece = 16 * MiB;

void BulkCopies::add(uint32_t Peer, const abi::BulkCopy &Copy) {
  uint64_t Offset = 0;
  do {
    uint32_t Size = std::min(Copy.Length - Offset, LongestPiece);
    Pieces.emplace_back(Piece{Copy, Offset, Size, Peer}).Copy.Kind = Ending;
    Offset += Size;
  } while (Offset < Copy.Length);
}

/// Only receivers hold pieces back: if senders did too, they could wait for
/// each other in a circle.
void BulkCopies::start() {
  bool Sends = Ending == abi::Cargo::BulkSent;
  while (Started < Pieces.size() && (Sends || StartedBytes <= LongestPiece)) {
    Piece &Next = Pieces[Started++];
    StartedBytes += Next.Size;
    Next.Transfer =
        Sends ? Link.send(Next.Peer, Wire::Channel::Bulk,
                          Next.Copy.Source + Next.Offset, Next.Size,
                          /*Confirmed=*/false)
              : Link.receive(Next.Peer, Wire::Channel::Bulk,
                             Next.Copy.Target + Next.Offset, Next.Size);
  }
}

const abi::BulkCopy *BulkCopies::peek() {
  if (Pieces.empty())
    return nullptr;
  start();
  Piece &Oldest = Pieces.front();
  Oldest.Ended = Oldest.Ended || Link.hasEnded(Oldest.Transfer, nullptr);
  if (!Oldest.Ended)
    return nullptr;
  if (Oldest.Offset + Oldest.Size == Oldest.Copy.Length)
    return &Oldest.Copy;
  pop();
  return nullptr;
}

void BulkCopies::pop() {
  --Started;
  StartedBytes -= Pieces.front().Size;
  Pieces.pop_front();
}

} // namespace mpi2gpu::host
