// What a rank says when the host asks where it is. As the request of
// `HostCall::Locate`, a `Position` is followed by the name of the call, a zero
// byte, and its source line. Either text may be empty.

#ifndef MPI2GPU_ABI_WHEREABOUTS_H
#define MPI2GPU_ABI_WHEREABOUTS_H

#include <stdint.h>

namespace mpi2gpu::abi {

/// All ranks are named by their numbers in the job.
struct Position {
  enum class State : uint32_t { Unknown, Unstarted, Running, Waiting, Ended };
  enum class Direction : uint32_t { None, Incoming, Outgoing };
  static constexpr int32_t Any = -1;

  uint32_t Rank;
  State Is;

  // The rest is known only of a rank that waits in MPI.

  /// Of the message that it waits for.
  Direction Way;
  int32_t Peer;
  int32_t Tag;
  /// Of the communicator. Zero for MPI_COMM_WORLD, a window or a file.
  uint32_t Size;
  uint64_t Context;
  /// Its first members, or for a message its first peers, as far as they are
  /// equally spaced.
  int32_t FirstMember;
  int32_t MemberStride;
  int32_t MemberCount;
};

struct Whereabouts {
  Position At;
  /// The call that the rank is in or was last in, and its line. May be null.
  const char *Call;
  const char *Site;
};

} // namespace mpi2gpu::abi

#endif
