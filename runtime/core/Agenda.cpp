#include "core/Agenda.h"

#include "platform/Host.h"
#include "platform/Report.h"
#include "platform/Waiting.h"

namespace mpi2gpu::core {

const char *Agenda::describe() const {
  switch (Kind) {
  case Barrier:
    return "a barrier";
  case Broadcast:
    return "a broadcast";
  case Gather:
    return "a gather";
  case Scatter:
    return "a scatter";
  case Allgather:
  case AllgatherVaried:
    return "an allgather";
  case Alltoall:
    return "an all-to-all";
  case Reduce:
  case Allreduce:
  case ReduceScatter:
    return "a reduction";
  case Scan:
  case ExclusiveScan:
    return "a scan";
  default:
    return "another collective call";
  }
}

[[gnu::noinline, gnu::cold]] void abortForMismatch(Disputant Own,
                                                   Disputant Other) {
  const Agenda Mine = Own.Purpose, Theirs = Other.Purpose;
  const char *Difference = " with another amount of data (%zu bytes, not %zu)";
  if (Mine.Kind != Theirs.Kind) {
    Difference = "";
  } else if (Mine.Root != Theirs.Root) {
    Difference = " with another root (%zu, not %zu)";
    Own.Size = Mine.Root;
    Other.Size = Theirs.Root;
  } else if (Mine.Method != Theirs.Method) {
    Difference = Mine.Kind == Agenda::Alltoall
                     ? ", and only one of them works in place"
                     : " with another operator";
  } else if (Mine.IsReal != Theirs.IsReal) {
    Difference = " with another datatype";
  }
  if (!Other.Call)
    Other.Call = Mine.Kind == Theirs.Kind ? Own.Call : Theirs.describe();

  char Detail[96];
  platform::writeMessage(Detail, sizeof Detail, Difference, Own.Size,
                         Other.Size);
  char Message[400];
  const size_t Length = platform::writeMessage(
      Message, sizeof Message,
      "mismatched collectives: rank %d is in %s while rank %d is in %s%s. The "
      "members of a communicator must make the same collective calls in the "
      "same order",
      Other.Rank, Other.Call, Own.Rank, Own.Call, Detail);
  platform::callHost(abi::HostCall::Disagree, {{Message, Length}});
  // A rank that stopped would not be listed in its call.
  for (;;)
    platform::waitForOthers([] { return false; });
}

} // namespace mpi2gpu::core
