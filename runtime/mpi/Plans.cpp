// Persistent collectives.

#include "mpi/Collective.h"
#include "mpi/Info.h"
#include "plan/Program.h"
#include "platform/Report.h"

namespace mpi2gpu::mpi {
namespace {

class PlanRequest : public CollectiveRequest {
public:
  PlanRequest(Communicator &Comm, plan::Arguments *Task)
      : CollectiveRequest(Comm, *Task), Held(Task), Linked(*Task) {}

  bool start() override {
    Linked.restart();
    return true;
  }
  bool isComplete() override { return Linked.isDone(); }

  HeldArguments Held;
  plan::Program Linked;
};

} // namespace

static const char *overrideFor(const plan::Operation &Kind, MPI_Info Hints) {
  const char *Hint = findHint(Hints, plan::OverrideKey);
  if (plan::isOverridden(Kind, Hint))
    return Hint;
  if (Hint)
    platform::warn("%s: the hint %s=%s is ignored, as it names no algorithm "
                   "for %s; mpi2gpu-plan lists them",
                   core::CurrentCall, plan::OverrideKey, Hint, Kind.Name);
  return plan::jobOverride();
}

bool launchPlan(Communicator &Comm, const plan::Operation &Kind,
                plan::Arguments *Task, MPI_Info Hints, MPI_Request *Handle) {
  if (!checkHints(Hints) || !checkPointer(Handle, "request")) {
    delete Task;
    return false;
  }
  auto *Made = new PlanRequest(Comm, Task);
  // A plan's messages may be far apart in time, so its tags are not those that
  // nonblocking collectives run through.
  const int Tag = int(Comm.PlansMade++ & INT32_MAX);
  Made->Linked.link(Kind, overrideFor(Kind, Hints),
                    {Comm.context(Traffic::Plans), Tag});
  if (!Task->Fit.exists())
    Made->QuietWork = &Made->Linked;
  return launch(Made, Handle, Starts::OnDemand);
}

} // namespace mpi2gpu::mpi
