#include "pnbc/Collective.h"

#include "pnbc/Engine.h"

#include <algorithm>
#include <cstdio>

namespace mpi2gpu::pnbc {

static std::optional<std::string> readHint(MPI_Info Info, const char *Key) {
  char Value[MPI_MAX_INFO_VAL + 1];
  int IsSet = false;
  if (Info != MPI_INFO_NULL)
    PMPI_Info_get(Info, Key, MPI_MAX_INFO_VAL - 1, Value, &IsSet);
  return IsSet ? std::optional(Value) : std::nullopt;
}

std::unique_ptr<Collective> Collective::create(std::unique_ptr<Call> Arguments,
                                               MPI_Comm Handle, MPI_Info Info,
                                               int &Error) {
  if (!Arguments || readHint(Info, "pnbc") == "false")
    return nullptr;
  std::shared_ptr<Communicator> Team = Communicator::get(Handle);
  if (std::ranges::count(Team->peers(), MPI_UNDEFINED))
    return nullptr;
  std::string Override =
      readHint(Info, plan::OverrideKey).value_or(engine().Wishes.Override);
  if (const char *Mistake = plan::findMistake(Override.c_str())) {
    fprintf(stderr,
            "pnbc: error: the info key %s names no algorithm at '%s'; "
            "mpi2gpu-plan lists them\n",
            plan::OverrideKey, Mistake);
    Error = MPI_ERR_INFO_VALUE;
    return nullptr;
  }
  const std::lock_guard Guard(engine().Lock);
  engine().tidy();
  return std::unique_ptr<Collective>(new Collective(
      std::move(Team), Handle, std::move(Arguments), std::move(Override)));
}

static char *allocate(std::unique_ptr<char[]> &Owner, size_t Bytes) {
  Owner = std::make_unique_for_overwrite<char[]>(Bytes);
  return Owner.get();
}

Collective::Collective(std::shared_ptr<Communicator> Team, MPI_Comm Handle,
                       std::unique_ptr<Call> Described, std::string Override)
    : Request(std::move(Team)), Arguments(std::move(Described)),
      Override(std::move(Override)), Identity(Comm->nameNextPlan()) {
  const Call &It = *Arguments;
  setBuffers(It.SendBuffer, It.ReceiveBuffer);
  Areas[Area::PackedSend] = allocate(PackedSend, It.Send.packedBytes());
  Areas[Area::PackedReceive] =
      allocate(PackedReceive, It.Receive.packedBytes());

  PMPI_Comm_rank(Handle, &Task.Self);
  Task.Own = Task.Peers = {0, int(Comm->peers().size())};
  Task.Send = It.Send.side();
  Task.Receive = It.Receive.side();
  Task.Scale = It.Scale;
  Task.IsVaried = It.IsVaried;
  Task.Unit = It.Operator.Unit;
  // Links pipeline a long transfer themselves, so this only bounds memory.
  Task.SegmentBytes = 4 << 20;
  Task.Root = It.Root;
  Task.InPlace = It.InPlace;
  findHosts();

  const int Hosts = Task.Machine.Count;
  if (It.IsIrregular && Hosts > 1 && Hosts < Task.Own.Size)
    Inquiry.emplace(Task, Handle, Comm->peers(), Identity / 0);
  else
    writeProgram();
}

void Collective::findHosts() {
  const std::vector<int> &NodeOf = engine().Job.NodeOf, &Ranks = Comm->peers();
  for (size_t Member = 0; Member < Ranks.size(); ++Member)
    if (!Member || NodeOf[Ranks[Member]] != NodeOf[Ranks[Member - 1]])
      HostStarts.push_back(Member);
  HostStarts.push_back(Ranks.size());
  Task.Machine = {HostStarts.data(), int(HostStarts.size() - 1)};
}

void Collective::writeProgram() {
  const Call &It = *Arguments;
  const Calibration &Costs = engine().Costs;
  // Two operands can be combined in one way only.
  const bool ShowsInResult = It.Operator.Rounds && Task.Own.Size > 2;
  const plan::Algorithm &Best =
      plan::choose(*It.Kind, Task, ShowsInResult ? Costs.Steady : Costs.Actual,
                   Override.c_str());
  if (engine().isReporting())
    fprintf(stderr, "pnbc: %s on %d ranks: %s\n", It.Kind->Name, Task.Own.Size,
            Best.Name);

  Program Steps = Program::write(Best.Write, Task, It.Send, It.Receive,
                                 Comm->peers(), It.Operator.Combine);
  Areas[Area::Scratch] = allocate(Scratch, Steps.ScratchBytes);
  Runner = makeLinkExecutor(std::move(Steps), Identity);
}

void Collective::begin() {
  const Call &It = *Arguments;
  if (It.Send.packedBytes())
    Error = It.Send.pack(Areas[Area::Send], PackedSend.get());
  if (It.ReadsReceive && It.Receive.packedBytes())
    Error = It.Receive.pack(Areas[Area::Receive], PackedReceive.get());
  if (Runner)
    Runner->start(Areas);
}

bool Collective::advance() {
  if (!Runner) {
    if (!Inquiry->complete(Task))
      return false;
    writeProgram();
    Inquiry.reset();
    Runner->start(Areas);
  }
  if (!Runner->advance(Error))
    return false;
  const Call &It = *Arguments;
  if (It.WritesReceive && It.Receive.packedBytes() && !Error)
    Error = It.Receive.unpack(PackedReceive.get(), Areas[Area::Receive]);
  return true;
}

} // namespace mpi2gpu::pnbc
