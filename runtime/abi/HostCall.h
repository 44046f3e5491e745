// What a rank can ask of the host. A call is one message of bytes each way;
// the device decides how they travel. No pointer ever crosses.

#ifndef MPI2GPU_ABI_HOSTCALL_H
#define MPI2GPU_ABI_HOSTCALL_H

#include <stddef.h>
#include <stdint.h>

namespace mpi2gpu::abi {

enum class HostCall : uint32_t {
  /// Request: a message for the user, without prefix or newline.
  Warn,
  /// Request: an `Ending`, then a message that may be empty.
  EndRank,
  /// The rank ran out of stack, and the job must end.
  StackOverflow,
  /// Reply: the host's name.
  HostName,
  /// Request: a `Leftovers`, then the description of one of them.
  ReportLeftovers,
  /// Request: text for stderr, which is shown once however many ranks send it.
  Complain,
  /// Request: where the rank is (abi/Whereabouts.h).
  Locate,
  /// Request: a message. The job fails, and the ranks are listed below it.
  Disagree,
  /// The reply's value is the host's clock, in nanoseconds.
  Clock,
  /// This call and those after it belong to libc-subset (abi/LibcCalls.h).
  FirstLibcCall = 0x100,
};

struct Ending {
  int32_t Status;
  /// Nonzero if the other ranks cannot go on without this one.
  uint32_t EndsJob;
};

/// A piece of a request.
struct Bytes {
  const void *Data;
  size_t Size;
};

struct HostReply {
  int64_t Value;
  /// The length of the reply's bytes. The rank gets as many as it has room for.
  uint64_t Size;
  /// An errno value, or 0.
  int32_t Error;
};

} // namespace mpi2gpu::abi

#endif
