#include "pnbc/Communicator.h"

#include <mutex>
#include <numeric>
#include <unordered_map>

namespace mpi2gpu::pnbc {

using Attribute = std::shared_ptr<Communicator>;

static int AttributeKey = MPI_KEYVAL_INVALID;
/// Guards `Namesakes`, and what is made on first use.
static std::mutex Lock;
/// How many communicators have been named by the same members and seed.
static std::unordered_map<uint64_t, uint64_t> Namesakes;

static std::vector<int> worldRanks(MPI_Comm Handle, bool OfRemoteGroup) {
  MPI_Group Group, World;
  (OfRemoteGroup ? PMPI_Comm_remote_group : PMPI_Comm_group)(Handle, &Group);
  PMPI_Comm_group(MPI_COMM_WORLD, &World);
  int Size;
  PMPI_Group_size(Group, &Size);
  std::vector<int> Ranks(Size), InWorld(Size);
  std::iota(Ranks.begin(), Ranks.end(), 0);
  PMPI_Group_translate_ranks(Group, Size, Ranks.data(), World, InWorld.data());
  PMPI_Group_free(&Group);
  PMPI_Group_free(&World);
  return InWorld;
}

static bool joinsGroups(MPI_Comm Handle) {
  int Joins;
  PMPI_Comm_test_inter(Handle, &Joins);
  return Joins;
}

static Name nameOfMembers(MPI_Comm Handle) {
  auto HashOf = [&](bool RemoteGroup) {
    Name Result;
    for (int Rank : worldRanks(Handle, RemoteGroup))
      Result = Result / Rank;
    return Result.Hash;
  };
  // A sum is the same from both sides.
  return {HashOf(false) + (joinsGroups(Handle) ? HashOf(true) : 0)};
}

int Communicator::onDuplicate(MPI_Comm, int, void *, void *Parent, void *Child,
                              int *IsCopied) {
  Communicator &Original = **static_cast<Attribute *>(Parent);
  *IsCopied = IsDuplicating && Original.CanNameChildren;
  if (*IsCopied)
    *static_cast<Attribute **>(Child) =
        new Attribute(std::make_shared<Communicator>(MPI_COMM_NULL,
                                                     Original.nameNextChild()));
  return MPI_SUCCESS;
}

int Communicator::onFree(MPI_Comm, int, void *Value, void *) {
  const auto *Self = static_cast<Attribute *>(Value);
  (*Self)->Handle = MPI_COMM_NULL;
  delete Self;
  return MPI_SUCCESS;
}

void Communicator::startNaming() {
  PMPI_Comm_create_keyval(onDuplicate, onFree, &AttributeKey, nullptr);
  attach(MPI_COMM_WORLD, Name{1});
}

void Communicator::stopNaming() {
  PMPI_Comm_delete_attr(MPI_COMM_WORLD, AttributeKey);
  PMPI_Comm_free_keyval(&AttributeKey);
}

Attribute Communicator::attach(MPI_Comm Handle, Name Identity) {
  auto *Self = new Attribute(std::make_shared<Communicator>(Handle, Identity));
  PMPI_Comm_set_attr(Handle, AttributeKey, Self);
  return *Self;
}

Attribute Communicator::find(MPI_Comm Handle) {
  Attribute *Self;
  int IsFound = false;
  PMPI_Comm_get_attr(Handle, AttributeKey, &Self, &IsFound);
  if (!IsFound)
    return nullptr;
  // A duplicate had no handle yet when it was named.
  if ((*Self)->Handle != Handle)
    (*Self)->Handle = Handle;
  return *Self;
}

Attribute Communicator::get(MPI_Comm Handle) {
  const std::lock_guard Guard(Lock);
  if (Attribute Known = find(Handle))
    return Known;
  Attribute Stranger = attach(Handle, nameOfMembers(Handle));
  Stranger->CanNameChildren = false;
  return Stranger;
}

void Communicator::nameChild(MPI_Comm Parent, MPI_Comm Child) {
  const Attribute Known = find(Parent);
  if (!Known || !Known->CanNameChildren)
    return;
  const Name Identity = Known->nameNextChild();
  if (Child != MPI_COMM_NULL)
    attach(Child, Identity);
}

void Communicator::nameByMembers(MPI_Comm Handle, uint64_t Seed) {
  const Name Family = nameOfMembers(Handle) / Seed;
  const std::lock_guard Guard(Lock);
  attach(Handle, Family / Namesakes[Family.Hash]++);
}

const std::vector<int> &Communicator::peers() {
  const std::lock_guard Guard(Lock);
  if (Peers.empty())
    Peers = worldRanks(Handle, joinsGroups(Handle));
  return Peers;
}

int Communicator::raise(int Error) const {
  if (Error != MPI_SUCCESS)
    PMPI_Comm_call_errhandler(Handle == MPI_COMM_NULL ? MPI_COMM_WORLD : Handle,
                              Error);
  return Error;
}

} // namespace mpi2gpu::pnbc
