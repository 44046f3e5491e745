#include "mpi/Collective.h"

namespace mpi2gpu::mpi {

bool checkNothingCut(const core::Truncation &Cut) {
  return Cut.Size == 0 ||
         reject(MPI_ERR_TRUNCATE,
                "a block of %zu bytes was sent to a buffer with room for %zu",
                Cut.Size, Cut.Room);
}

bool CollectiveRequest::report(MPI_Status *Status) {
  blame(Comm.Errors);
  return Request::report(Status) && checkNothingCut(Task.Cut);
}

bool CollectiveRequest::cancel() {
  blame(Comm.Errors);
  return reject(MPI_ERR_REQUEST, "a collective operation cannot be cancelled");
}

bool ScheduleRequest::start() {
  Run.start();
  return true;
}

bool runSchedule(Communicator &Comm, const plan::Operation &Kind,
                 plan::Arguments &Task) {
  plan::Execution(plan::choose(Kind, Task).Write, Task, Comm.nextChannel())
      .run();
  return checkNothingCut(Task.Cut);
}

namespace {

class HoldingRequest : public ScheduleRequest {
public:
  HoldingRequest(Communicator &Comm, plan::Writer &Write, plan::Arguments *Task)
      : ScheduleRequest(Comm, Write, *Task), Held(Task) {}

private:
  HeldArguments Held;
};

} // namespace

bool launchSchedule(Communicator &Comm, const plan::Operation &Kind,
                    plan::Arguments *Task, MPI_Request *Handle) {
  if (checkPointer(Handle, "request"))
    return launch(
        new HoldingRequest(Comm, plan::choose(Kind, *Task).Write, Task),
        Handle);
  delete Task;
  return false;
}

[[gnu::noinline]] bool CollectiveCall::describe(core::Blocks &Side,
                                                UniformBlocks Given) const {
  Side = {.Address = Given.Address,
          .Type = findTypeFor(Given.Count, Given.Type),
          .Count = size_t(Given.Count)};
  return Side.Type && checkCount(Given.Count) &&
         checkAddress(Given.Address, Given.Count, *Side.Type);
}

[[gnu::noinline]] bool CollectiveCall::describe(core::Blocks &Side,
                                                VariedBlocks Given) const {
  Side = {Given.Address, findCommittedType(Given.Type), Given.Counts,
          Given.Offsets};
  if (!Side.Type || !checkPointer(Given.Counts, "the array of counts") ||
      !checkPointer(Given.Offsets, "the array of displacements"))
    return false;
  size_t Total = 0;
  for (int Peer = 0; Peer < Comm->peerCount(); ++Peer) {
    if (!checkCount(Given.Counts[Peer], "one of the counts"))
      return false;
    Total += Given.Counts[Peer];
  }
  return checkAddress(Given.Address, Total, *Side.Type);
}

bool CollectiveCall::describeRoot(int Given) {
  if (unsigned(Given) < unsigned(Comm->peerCount())) {
    Root = Comm->Roles.Peers.First + Given;
  } else if (Comm->isInter() && (Given == MPI_ROOT || Given == MPI_PROC_NULL)) {
    Root = Given == MPI_ROOT ? Comm->Roles.Self : plan::Cast::Bystander;
  } else {
    rejectRank(MPI_ERR_ROOT, "root", Given, Comm->peerCount());
    return false;
  }
  return true;
}

void CollectiveCall::describeTask(plan::Arguments &Task) const {
  Task.IsVaried = IsVaried;
  Task.describe(*this, Shares);
}

plan::Arguments *CollectiveCall::newTask() const {
  auto *Task = new plan::Arguments(Comm->Roles, Comm->Team.members());
  describeTask(*Task);
  return Task;
}

[[gnu::noinline]] bool CollectiveCall::run(const plan::Operation &Kind) const {
  plan::Arguments Task(Comm->Roles, Comm->Team.members());
  describeTask(Task);
  return runSchedule(*Comm, Kind, Task);
}

[[gnu::noinline]] bool CollectiveCall::start(const plan::Operation &Kind,
                                             MPI_Request *Handle) const {
  return launchSchedule(*Comm, Kind, newTask(), Handle);
}

} // namespace mpi2gpu::mpi
