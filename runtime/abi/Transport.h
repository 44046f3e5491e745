// How packets travel between the devices of a job. A device is a GPU, or a
// process on the CPU: ranks that share memory and atomics.
//
// A device has a route to each other GPU of its process, and one to its host
// for all other processes. A route is a ring each way, and is served by one
// courier: rank code with globals and a stack of its own, but no program. Every
// word of a ring has one writer, so no read-modify-write crosses a link.
//
// Packets from one device to another arrive in the order in which they left.
// A courier always drains its ring, so waiting for room cannot deadlock.

#ifndef MPI2GPU_ABI_TRANSPORT_H
#define MPI2GPU_ABI_TRANSPORT_H

#include <stddef.h>
#include <stdint.h>

namespace mpi2gpu::abi {

enum class Cargo : uint32_t {
  /// Fills the ring to its end, since no packet wraps round.
  Padding,
  /// A `BulkCopy` for the host to make. The courier gets it back as `BulkSent`
  /// when the source is free again, and the other courier as `BulkArrived` when
  /// the target is written. Later packets may overtake it.
  Bulk,
  BulkSent,
  BulkArrived,
  /// This kind and those after it mean nothing to the host.
  FirstOpaque,
};

struct alignas(16) PacketHeader {
  static constexpr uint32_t Longest = 64 << 10;

  /// With this header. A multiple of 16.
  uint32_t Size;
  Cargo Kind;
  /// Numbers of devices in the job.
  uint32_t From;
  uint32_t To;
};

struct BulkCopy : PacketHeader {
  /// An address on device `From`.
  const char *Source;
  /// An address on device `To`.
  char *Target;
  uint64_t Length;
  /// For the two couriers.
  uint64_t Notes[3];
};
static_assert(sizeof(BulkCopy) == 64);

/// The counts are of bytes, and only grow. Each side publishes its count with a
/// release store at system scope, and reads the other's with an acquire load.
/// Both start as zero.
struct Ring {
  static constexpr uint64_t Capacity = 512 << 10;

  alignas(128) uint64_t Written;
  alignas(128) uint64_t Read;
  alignas(128) char Data[Capacity];
};

/// How long data gets to the devices at the other end of a route.
enum class Reach : uint32_t {
  /// In packets, like everything else.
  Packets,
  /// By `Cargo::Bulk`: the hosts at both ends can reach the ranks' memory.
  Host,
  /// The courier may write to the other device's heap, globals and stacks.
  Peer,
};

struct Route {
  Ring *Out;
  Ring *In;
  Reach Bulk;
};

/// What a device knows of each device of the job.
struct Device {
  /// It has the ranks from this one up to the next device's first.
  uint32_t FirstRank;
  /// The route that leads there.
  uint32_t Route;
  /// Its `Launch::Globals`. The stride is the same on all devices.
  char *Globals;
  /// Its `Launch::ArenaSize`, which limits what may be sent to it unasked.
  uint64_t ArenaSize;
};

} // namespace mpi2gpu::abi

#endif
