#include "mpi/Collective.h"

#include "platform/Report.h"

namespace mpi2gpu::mpi {

/// Programs do give a broadcast more room than its data needs, and that works.
[[gnu::noinline, gnu::cold]] static void warnOfShortBlock(size_t Size,
                                                          size_t Room) {
  MPI2GPU_SHARED static core::Atomic<uint32_t> HasWarned;
  if (HasWarned.load(core::Relaxed) == 0 &&
      HasWarned.fetchAdd(1, core::Relaxed) == 0)
    platform::warn("%s: mismatched collectives: a block of %zu bytes was sent "
                   "where %zu were expected; give both sides the same amount "
                   "of data",
                   core::CurrentCall, Size, Room);
}

bool checkFit(const core::Misfit &Fit) {
  if (!Fit.exists()) [[likely]]
    return true;
  if (Fit.isCut())
    return reject(MPI_ERR_TRUNCATE,
                  "a block of %zu bytes was sent to a buffer with room for %zu",
                  Fit.Size, Fit.Room);
  warnOfShortBlock(Fit.Size, Fit.Room);
  return true;
}

bool CollectiveRequest::report(MPI_Status *Status) {
  blame(Comm.Errors);
  return Request::report(Status) && checkFit(Task.Fit);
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
  return checkFit(Task.Fit);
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

[[gnu::noinline]] bool launchSchedule(Communicator &Comm,
                                      const plan::Operation &Kind,
                                      plan::Arguments *Task,
                                      MPI_Request *Handle) {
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

void CollectiveCall::describeTask(plan::Arguments &Task,
                                  core::Agenda::Business Kind) const {
  Task.IsVaried = IsVaried;
  Task.Purpose = agenda(Kind);
  Task.describe(*this, Shares);
}

[[gnu::noinline]] plan::Arguments *
CollectiveCall::newTask(core::Agenda::Business Kind) const {
  auto *Task = new plan::Arguments(Comm->Roles, Comm->Team.members());
  describeTask(*Task, Kind);
  return Task;
}

[[gnu::noinline]] bool
CollectiveCall::runAsSchedule(core::Agenda::Business Kind,
                              const plan::Operation &Methods) const {
  plan::Arguments Task(Comm->Roles, Comm->Team.members());
  describeTask(Task, Kind);
  return runSchedule(*Comm, Methods, Task);
}

} // namespace mpi2gpu::mpi
