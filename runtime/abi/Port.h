// The mailbox in pinned memory through which GPU ranks call the host.
//
// No read-modify-write may cross PCIe, so each side writes only its own turn
// counter. While the two are equal the rank that holds the port's lock owns the
// packet; while they differ the host does. A side hands the packet over with a
// release store at system scope, and takes it with an acquire load.
//
// A call is a series of such exchanges: the request's packets, of which the
// last is answered with the reply's first, then the rest of the reply.

#ifndef MPI2GPU_ABI_PORT_H
#define MPI2GPU_ABI_PORT_H

#include "abi/HostCall.h"

namespace mpi2gpu::abi {

enum class Packet : uint32_t { RequestPart, RequestEnd, NextReplyPart };

struct Port {
  static constexpr size_t Capacity = 4096 - 3 * 64;

  alignas(64) uint32_t RankTurn;
  alignas(64) uint32_t HostTurn;

  alignas(64) Packet Kind;
  HostCall Call;
  uint32_t Rank;
  /// Bytes in `Data`.
  uint32_t Length;
  HostReply Reply;
  alignas(64) char Data[Capacity];
};
static_assert(sizeof(Port) == 4096);

} // namespace mpi2gpu::abi

#endif
