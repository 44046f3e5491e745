#include "pnbc/Partitioned.h"

#include <algorithm>

namespace mpi2gpu::pnbc {

Partitioned::Partitioned(std::shared_ptr<Communicator> Team,
                         const Stream &Given)
    : Request(std::move(Team)), Given(Given), Type(Given.Type),
      PartitionBytes(Given.Count * Type.size()) {
  if (!Type.isDense())
    Packed = std::make_unique<char[]>(totalBytes());
}

PartitionedSend::PartitionedSend(std::shared_ptr<Communicator> Team,
                                 const Stream &Given)
    : Partitioned(std::move(Team), Given), IsReady(Given.Partitions) {
  Queue.reserve(Given.Partitions);
  if (Given.Peer != MPI_PROC_NULL)
    Link.emplace(Comm->peers()[Given.Peer], Comm->nameStream(Given.Tag));
}

void PartitionedSend::begin() {
  IsReady.assign(Given.Partitions, false);
  Queue.clear();
  Taken = 0;
}

int PartitionedSend::markReady(std::span<const int> Indices) {
  if (state() == Inactive)
    return MPI_ERR_REQUEST;
  const size_t Before = Queue.size();
  for (int Index : Indices) {
    if (!hasPartition(Index) || IsReady[Index]) {
      for (; Queue.size() > Before; Queue.pop_back())
        IsReady[Queue.back()] = false;
      return MPI_ERR_ARG;
    }
    IsReady[Index] = true;
    Queue.push_back(Index);
  }
  return MPI_SUCCESS;
}

void PartitionedSend::takeRun() {
  const int First = Queue.empty() ? 0 : Queue[Taken];
  int Length = 0;
  for (; Taken < Queue.size() && Queue[Taken] == First + Length; ++Taken)
    ++Length;
  Run = {First * PartitionBytes, Length * PartitionBytes,
         Taken == IsReady.size()};
  if (!Type.isDense())
    if (const int Failure = Type.pack(elements(First), Length * Given.Count,
                                      data() + Run.Offset))
      Error = Failure;
}

bool PartitionedSend::advance() {
  if (!Link)
    return Queue.size() == IsReady.size();
  do {
    if (!HasRun) {
      if (Taken == Queue.size() && Given.Partitions)
        return false;
      takeRun();
      HasRun = true;
    }
    IsAnnounced =
        IsAnnounced || Link->push(reinterpret_cast<char *>(&Run), sizeof Run);
    if (!IsAnnounced || !Link->push(data() + Run.Offset, Run.Bytes))
      return false;
    HasRun = IsAnnounced = false;
  } while (!Run.IsLast);
  return true;
}

PartitionedReceive::PartitionedReceive(std::shared_ptr<Communicator> Team,
                                       const Stream &Given)
    : Partitioned(std::move(Team), Given), Missing(Given.Partitions) {
  if (Given.Peer == MPI_PROC_NULL)
    return;
  // The sender's runs are not known, so expect some of each length.
  const Traffic Load = {2 * std::max<size_t>(Given.Partitions, 4), totalBytes(),
                        std::max(totalBytes() / 4, sizeof(Note))};
  Link =
      openInlet(Comm->peers()[Given.Peer], Comm->nameStream(Given.Tag), Load);
}

void PartitionedReceive::begin() {
  std::ranges::fill(Missing, PartitionBytes);
  Received = 0;
}

void PartitionedReceive::credit(size_t Offset, size_t Bytes) {
  Received += Bytes;
  for (const size_t End = Offset + Bytes; Offset < End;) {
    const int Partition = Offset / PartitionBytes;
    const size_t Start = Partition * PartitionBytes;
    const size_t Share = std::min(End, Start + PartitionBytes) - Offset;
    Offset += Share;
    Missing[Partition] -= Share;
    if (!Missing[Partition] && !Type.isDense())
      if (const int Failure =
              Type.unpack(data() + Start, elements(Partition), Given.Count))
        Error = Failure;
  }
}

bool PartitionedReceive::advance() {
  if (!Link)
    return true;
  do {
    IsAnnounced =
        IsAnnounced ||
        Link->pull({reinterpret_cast<char *>(&Run), sizeof Run}, Error);
    if (!IsAnnounced)
      return false;
    const size_t Offset = std::min(Run.Offset, totalBytes());
    const size_t Bytes = std::min(Run.Bytes, totalBytes() - Offset);
    if (!Link->pull({data() + Offset, Bytes}, Error))
      return false;
    IsAnnounced = false;
    credit(Offset, Bytes);
  } while (!Run.IsLast);

  // A message that is too short may end within a partition.
  if (!Type.isDense() && Received < totalBytes()) {
    const size_t Rest = Received % PartitionBytes;
    Type.unpack(data() + Received - Rest, elements(Received / PartitionBytes),
                Rest / Type.size());
  }
  return true;
}

void PartitionedReceive::describe(MPI_Status &Status) const {
  Status.MPI_SOURCE = Given.Peer;
  if (Link)
    Status.MPI_TAG = Given.Tag;
  PMPI_Status_set_elements_x(&Status, MPI_BYTE, Received);
}

} // namespace mpi2gpu::pnbc
