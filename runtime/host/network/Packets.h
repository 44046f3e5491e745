// The host trusts no packet: a stray write may have hit the ring that it lies
// in, and the process that sent it may be damaged in the same way.

#ifndef MPI2GPU_HOST_NETWORK_PACKETS_H
#define MPI2GPU_HOST_NETWORK_PACKETS_H

#include "abi/Transport.h"

#include <optional>
#include <string_view>

namespace mpi2gpu::host {

/// A packet whose size suits its kind and its place.
struct CheckedPacket {
  /// A copy, which no rank can change. Only `Cargo::Bulk` has more than the
  /// header.
  abi::BulkCopy Head;
  std::string_view Bytes;
};

/// The packet with which `Bytes` begin, unless it is malformed or of a kind
/// that only the host makes.
inline std::optional<CheckedPacket> firstPacket(std::string_view Bytes) {
  CheckedPacket First{};
  Bytes.copy(reinterpret_cast<char *>(&First.Head), sizeof First.Head);
  const abi::PacketHeader &Header = First.Head;
  if (Header.Size < sizeof Header || Header.Size % alignof(abi::PacketHeader) ||
      Header.Size > Header.Longest || Header.Size > Bytes.size() ||
      (Header.Kind == abi::Cargo::Bulk && Header.Size != sizeof First.Head) ||
      Header.Kind == abi::Cargo::BulkSent ||
      Header.Kind == abi::Cargo::BulkArrived)
    return std::nullopt;
  First.Bytes = Bytes.substr(0, Header.Size);
  return First;
}

} // namespace mpi2gpu::host

#endif
