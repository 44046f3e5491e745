#include "mpi/Leftovers.h"

#include "abi/Leftovers.h"
#include "core/far/Requests.h"
#include "mpi/Communicator.h"
#include "mpi/Request.h"
#include "platform/Host.h"
#include "platform/Report.h"

namespace mpi2gpu::mpi {

using abi::Leftovers;
using core::Agenda;

/// The rest is the description of an example.
[[gnu::format(printf, 2, 3)]] static void report(Leftovers Found,
                                                 const char *Format, ...) {
  char Example[200];
  va_list Values;
  va_start(Values, Format);
  const size_t Length =
      platform::formatMessage(Example, sizeof Example, Format, Values);
  va_end(Values);
  platform::callHost(abi::HostCall::ReportLeftovers,
                     {platform::bytesOf(Found), {Example, Length}});
}

static void reportMessages() {
  using core::Unreceived;
  const Unreceived Sent = core::findUnreceived(Unreceived::OfProgram);
  if (Sent.Count)
    report({Leftovers::Messages, Sent.Count},
           "%zu bytes from source %d with tag %d, on %s", Sent.Size,
           Sent.Label.Source, Sent.Label.Tag,
           Sent.Label.Context == World.context(Traffic::User)
               ? "MPI_COMM_WORLD"
               : "another communicator than MPI_COMM_WORLD");

  const Unreceived Shared = core::findUnreceived(Unreceived::OfCollectives);
  if (Shared.Count)
    report({Leftovers::Contributions, Shared.Count},
           "%zu bytes that rank %d sent in %s", Shared.Size,
           Shared.Label.Source, Shared.Purpose.describe());
}

/// One that is not active does no harm, even if it has not been freed.
static void reportRequests() {
  const Request *First = nullptr;
  uint32_t Count = 0;
  for (uint32_t Slot = 0; const Request *Next = Requests::next(Slot);)
    if (Next->IsActive && !Next->IsFreed && Count++ == 0)
      First = Next;
  if (First)
    report({Leftovers::Requests, Count}, "one from %s%s%s", First->Call,
           First->Site ? " at " : "", First->Site ? First->Site : "");
}

void meetAndReportLeftovers() {
  core::far::confirmMessages();
  World.Team.meet({Agenda::Finish});
  reportMessages();
  reportRequests();
  // A long message waits in its sender's memory, which must last until now.
  World.Team.meet({Agenda::Finish});
}

} // namespace mpi2gpu::mpi
