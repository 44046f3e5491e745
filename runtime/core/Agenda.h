// What ranks must agree on in a collective operation, and what happens if they
// do not. Posts and messages carry it, so whoever takes another's data compares
// one word.

#ifndef MPI2GPU_CORE_AGENDA_H
#define MPI2GPU_CORE_AGENDA_H

#include <stddef.h>
#include <stdint.h>

namespace mpi2gpu::core {

/// Why a member comes to a meeting, or why a message was sent.
struct Agenda {
  enum Business : uint32_t {
    /// A library's own message.
    Internal,
    /// One of the program's, from MPI_Send or its kin.
    Message,
    Barrier,
    Broadcast,
    Gather,
    Scatter,
    AllgatherVaried,
    Alltoall,
    Neighbour,
    Duplicate,
    Split,
    Connect,
    Topology,
    Window,
    File,
    Finish,
    // For those below, the members' sizes must be equal too.
    Allgather,
    Reduce,
    Allreduce,
    ReduceScatter,
    Scan,
    ExclusiveScan,
  };

  Business Kind : 5;
  /// A reduction's `Operator`. In an all-to-all, whether it works in place.
  uint32_t Method : 4;
  /// Whether a reduction's operands are floating-point numbers.
  uint32_t IsReal : 1;
  uint32_t Root : 22;

  bool operator==(const Agenda &Other) const {
    return __builtin_bit_cast(uint32_t, *this) ==
           __builtin_bit_cast(uint32_t, Other);
  }

  /// Like "a broadcast", for when the name of the call is out of reach.
  const char *describe() const;
};

/// One of two ranks that disagree.
struct Disputant {
  int Rank;
  Agenda Purpose;
  size_t Size;
  /// The other's may be null.
  const char *Call;
};

/// Ends the job, with a message that names both calls and how they differ, and
/// then where every rank is.
[[noreturn]] void abortForMismatch(Disputant Own, Disputant Other);

} // namespace mpi2gpu::core

#endif
