// The partitioned calls. Any thread may ready a partition or ask about one, at
// any level of thread support: one that may not call the MPI moves what it can
// without, and leaves the rest to the main thread.

#include "pnbc/Partitioned.h"
#include "pnbc/library/Handles.h"

#include <numeric>

namespace mpi2gpu::pnbc {

static int check(const Stream &Given, Communicator &Team) {
  int *HighestTag, HasIt;
  PMPI_Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB, &HighestTag, &HasIt);
  if (Given.Partitions < 0)
    return MPI_ERR_ARG;
  if (Given.Count < 0)
    return MPI_ERR_COUNT;
  if (Given.Type == MPI_DATATYPE_NULL || !Datatype(Given.Type).isUsable())
    return MPI_ERR_TYPE;
  if (Given.Tag < 0 || Given.Tag > *HighestTag)
    return MPI_ERR_TAG;
  if (Given.Peer != MPI_PROC_NULL && size_t(Given.Peer) >= Team.peers().size())
    return MPI_ERR_RANK;
  return MPI_SUCCESS;
}

template <typename End>
static int initialise(const char *Profiled, const Stream &Given, MPI_Comm Comm,
                      MPI_Info Info, MPI_Request *Handle) {
  auto LeaveToMpi = [&] {
    return callBeneath(findBeneath(Profiled), Profiled + 1, Comm, Given.Buffer,
                       Given.Partitions, Given.Count, Given.Type, Given.Peer,
                       Given.Tag, Comm, Info, Handle);
  };
  if (!Engine::Instance)
    return LeaveToMpi();
  if (Comm == MPI_COMM_NULL)
    return Communicator::get(MPI_COMM_WORLD)->raise(MPI_ERR_COMM);
  const std::shared_ptr<Communicator> Team = Communicator::get(Comm);
  if (const int Error = Handle ? check(Given, *Team) : MPI_ERR_ARG)
    return Team->raise(Error);
  if (Given.Peer != MPI_PROC_NULL && Team->peers()[Given.Peer] == MPI_UNDEFINED)
    return LeaveToMpi();

  std::unique_lock Guard(engine().Lock);
  engine().tidy();
  auto Operation = std::make_unique<End>(Team, Given);
  Guard.unlock();
  *Handle = makeHandle(std::move(Operation));
  return MPI_SUCCESS;
}

PNBC_ENTRY(MPI_Psend_init, void *Buffer, int Partitions, MPI_Count Count,
           MPI_Datatype Type, int Peer, int Tag, MPI_Comm Comm, MPI_Info Info,
           MPI_Request *Handle) {
  return initialise<PartitionedSend>(
      "PMPI_Psend_init",
      {static_cast<char *>(Buffer), Partitions, Count, Type, Peer, Tag}, Comm,
      Info, Handle);
}

PNBC_ENTRY(MPI_Precv_init, void *Buffer, int Partitions, MPI_Count Count,
           MPI_Datatype Type, int Peer, int Tag, MPI_Comm Comm, MPI_Info Info,
           MPI_Request *Handle) {
  return initialise<PartitionedReceive>(
      "PMPI_Precv_init",
      {static_cast<char *>(Buffer), Partitions, Count, Type, Peer, Tag}, Comm,
      Info, Handle);
}

/// Calls `Action` under the lock if the request is an `End`, and otherwise the
/// MPI's own function, which may know the request.
template <typename End, typename Function, typename... Types>
static int withRequest(MPI_Request Handle, Function Action,
                       const char *Profiled, Types... Arguments) {
  Request *Operation = findRequest(Handle);
  if (!Operation) {
    if (void *Beneath = findBeneath(Profiled))
      return callBeneath(Beneath, Profiled + 1, MPI_COMM_WORLD, Arguments...);
    PMPI_Comm_call_errhandler(MPI_COMM_WORLD, MPI_ERR_REQUEST);
    return MPI_ERR_REQUEST;
  }
  int Error = MPI_ERR_REQUEST;
  if (auto *Own = dynamic_cast<End *>(Operation)) {
    const std::lock_guard Guard(engine().Lock);
    Error = Action(*Own);
  }
  return Operation->Comm->raise(Error);
}

static int ready(PartitionedSend &Send, std::span<const int> Partitions) {
  const int Error = Send.markReady(Partitions);
  engine().advanceIfAllowed(Send);
  return Error;
}

PNBC_ENTRY(MPI_Pready, int Partition, MPI_Request Handle) {
  auto Mark = [&](PartitionedSend &Send) {
    return ready(Send, {&Partition, 1});
  };
  return withRequest<PartitionedSend>(Handle, Mark, "PMPI_Pready", Partition,
                                      Handle);
}

PNBC_ENTRY(MPI_Pready_range, int Low, int High, MPI_Request Handle) {
  auto Mark = [&](PartitionedSend &Send) -> int {
    if (!Send.hasPartition(Low) || !Send.hasPartition(High) || Low > High)
      return MPI_ERR_ARG;
    std::vector<int> Partitions(High - Low + 1);
    std::iota(Partitions.begin(), Partitions.end(), Low);
    return ready(Send, Partitions);
  };
  return withRequest<PartitionedSend>(Handle, Mark, "PMPI_Pready_range", Low,
                                      High, Handle);
}

PNBC_ENTRY(MPI_Pready_list, int Length, const int *Partitions,
           MPI_Request Handle) {
  auto Mark = [&](PartitionedSend &Send) -> int {
    if (Length < 0 || (Length && !Partitions))
      return MPI_ERR_ARG;
    return ready(Send, {Partitions, size_t(Length)});
  };
  return withRequest<PartitionedSend>(Handle, Mark, "PMPI_Pready_list", Length,
                                      Partitions, Handle);
}

PNBC_ENTRY(MPI_Parrived, MPI_Request Handle, int Partition, int *HasArrived) {
  if (Handle == MPI_REQUEST_NULL && HasArrived) {
    *HasArrived = true;
    return MPI_SUCCESS;
  }
  if (haveHandles() && engine().mayCallMpi())
    engine().progressOnce();
  auto Ask = [&](PartitionedReceive &Receive) -> int {
    if (!Receive.hasPartition(Partition) || !HasArrived)
      return MPI_ERR_ARG;
    engine().advanceIfAllowed(Receive);
    *HasArrived = Receive.hasArrived(Partition);
    return MPI_SUCCESS;
  };
  return withRequest<PartitionedReceive>(Handle, Ask, "PMPI_Parrived", Handle,
                                         Partition, HasArrived);
}

} // namespace mpi2gpu::pnbc
