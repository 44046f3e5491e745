#include "mpi/Collective.h"

namespace mpi2gpu::mpi {

bool checkNothingCut(const core::Collective &Call) {
  return Call.CutSize == 0 ||
         reject(MPI_ERR_TRUNCATE,
                "a block of %zu bytes was sent to a buffer with room for %zu",
                Call.CutSize, Call.CutRoom);
}

void runSchedule(Communicator &Comm, plan::Algorithm &Write,
                 core::Collective &Call) {
  plan::Execution(Write, Call, Comm.Roles, Comm.Team.members(),
                  Comm.nextChannel())
      .run();
}

ScheduleRequest::ScheduleRequest(Communicator &Comm, plan::Algorithm &Write,
                                 core::Collective &Call)
    : Comm(Comm), Arguments(Call),
      Run(Write, Call, Comm.Roles, Comm.Team.members(), Comm.nextChannel()) {
  Comm.retain();
}

bool ScheduleRequest::start() {
  Run.start();
  return true;
}

bool ScheduleRequest::report(MPI_Status *Status) {
  blame(Comm.Errors);
  return Request::report(Status) && checkNothingCut(Arguments);
}

bool ScheduleRequest::cancel() {
  blame(Comm.Errors);
  return reject(MPI_ERR_REQUEST, "a collective operation cannot be cancelled");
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

namespace {

class CollectiveRequest : public ScheduleRequest {
public:
  CollectiveRequest(const CollectiveCall &Given, plan::Algorithm &Write)
      : ScheduleRequest(*Given.Comm, Write, Call), Call(Given) {
    hold(Call.Send, Held[0]);
    hold(Call.Receive, Held[1]);
  }

  ~CollectiveRequest() override {
    release(Call.Send.Type);
    release(Call.Receive.Type);
    for (const TypeList &Types : Held)
      for (const core::Layout *Type : Types)
        release(Type);
  }

private:
  using TypeList = core::Vector<const core::Layout *>;

  void hold(core::Blocks &Side, TypeList &Types) {
    retain(Side.Type);
    if (!Side.Types)
      return;
    Types.resize(Comm.peerCount());
    for (size_t Peer = 0; Peer < Types.size(); ++Peer)
      retain(Types[Peer] = Side.Types[Peer]);
    Side.Types = Types.begin();
  }

  core::Collective Call;
  TypeList Held[2];
};

} // namespace

bool CollectiveCall::start(plan::Algorithm &Write, MPI_Request *Handle) const {
  return checkPointer(Handle, "request") &&
         launch(new CollectiveRequest(*this, Write), Handle);
}

} // namespace mpi2gpu::mpi
