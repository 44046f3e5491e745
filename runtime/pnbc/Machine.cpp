#include "pnbc/Machine.h"

#include <algorithm>
#include <cstdlib>
#include <sched.h>
#include <sys/statvfs.h>
#include <sys/uio.h>
#include <unistd.h>

namespace mpi2gpu::pnbc {

constexpr size_t PageBytes = 4096;

static bool holdsForAll(bool Fact, MPI_Comm Among) {
  int All = Fact;
  PMPI_Allreduce(MPI_IN_PLACE, &All, 1, MPI_INT, MPI_LAND, Among);
  return All;
}

bool readProcess(pid_t Process, void *To, const void *From, size_t Bytes) {
  for (size_t Done = 0; Done < Bytes;) {
    const iovec Here = {static_cast<char *>(To) + Done, Bytes - Done};
    const iovec There = {static_cast<char *>(const_cast<void *>(From)) + Done,
                         Bytes - Done};
    const ssize_t Read = process_vm_readv(Process, &Here, 1, &There, 1, 0);
    if (Read <= 0)
      return false;
    Done += Read;
  }
  return true;
}

Machine::Machine(const Settings &Wishes) {
  PMPI_Comm_dup(MPI_COMM_WORLD, &World);
  PMPI_Comm_set_errhandler(World, MPI_ERRORS_RETURN);
  PMPI_Comm_rank(World, &Rank);
  PMPI_Comm_size(World, &Size);
  findNodes(Wishes.RanksPerNode);
  if (!Wishes.WindowBytes)
    return;
  shareMemory(Wishes.WindowBytes);
  if (std::ranges::max(NodeOf) > 0 && Wishes.Network != Route::Messages)
    openWindow(Wishes.WindowBytes);
}

Machine::~Machine() {
  if (Window != MPI_WIN_NULL) {
    PMPI_Win_unlock_all(Window);
    PMPI_Win_free(&Window);
  }
  free(WindowBase);
  if (SharedWindow != MPI_WIN_NULL)
    PMPI_Win_free(&SharedWindow);
  PMPI_Comm_free(&Node);
  PMPI_Comm_free(&World);
}

void Machine::pokeMpi() const {
  // A probe that finds something may do nothing else. Nobody sends with tag 0.
  int IsFound;
  PMPI_Iprobe((Rank + 1) % Size, 0, World, &IsFound, MPI_STATUS_IGNORE);
}

void Machine::findNodes(int RanksPerNode) {
  MPI_Comm Host;
  int HostRank, HostSize;
  PMPI_Comm_split_type(World, MPI_COMM_TYPE_SHARED, Rank, MPI_INFO_NULL, &Host);
  PMPI_Comm_rank(Host, &HostRank);
  PMPI_Comm_size(Host, &HostSize);

  cpu_set_t Usable;
  if (sched_getaffinity(0, sizeof Usable, &Usable) != 0)
    std::fill_n(reinterpret_cast<char *>(&Usable), sizeof Usable, -1);
  PMPI_Allreduce(MPI_IN_PLACE, &Usable, sizeof Usable, MPI_BYTE, MPI_BOR, Host);
  Cores = CPU_COUNT(&Usable);
  IsCrowded = HostSize > Cores;

  PMPI_Comm_split(Host, HostRank / RanksPerNode, HostRank, &Node);
  PMPI_Comm_free(&Host);
  int First = Rank;
  PMPI_Bcast(&First, 1, MPI_INT, 0, Node);
  NodeOf.resize(Size);
  PMPI_Allgather(&First, 1, MPI_INT, NodeOf.data(), 1, MPI_INT, World);
}

void Machine::shareMemory(size_t Bytes) {
  int Count;
  PMPI_Comm_size(Node, &Count);
  // Containers have little of it, and a page too many is a bus error.
  if (struct statvfs Room; statvfs("/dev/shm", &Room) == 0 && Room.f_blocks)
    Bytes = std::min<size_t>(Bytes, Room.f_bavail * Room.f_frsize / 4 / Count);

  char *Base;
  const int Error = PMPI_Win_allocate_shared(
      Bytes + PageBytes, 1, MPI_INFO_NULL, Node, &Base, &SharedWindow);
  if (!holdsForAll(Error == MPI_SUCCESS, Node)) {
    SharedWindow = MPI_WIN_NULL;
    return;
  }

  struct Card {
    int Rank;
    pid_t Process;
    const Card *Address;
    bool operator==(const Card &) const = default;
  };
  const Card Own = {Rank, getpid(), &Own};
  std::vector<Card> Cards(Count);
  PMPI_Allgather(&Own, sizeof Own, MPI_BYTE, Cards.data(), sizeof Own, MPI_BYTE,
                 Node);
  bool CanRead = true;
  for (int Index = 0; Index < Count; ++Index) {
    MPI_Aint Length;
    int Unit;
    PMPI_Win_shared_query(SharedWindow, Index, &Length, &Unit, &Base);
    Base += -reinterpret_cast<uintptr_t>(Base) % PageBytes;
    const Card &Other = Cards[Index];
    Mates[Other.Rank] = {Base, Other.Process};
    // In another container, its number may be some other process's.
    Card Seen;
    CanRead = CanRead &&
              readProcess(Other.Process, &Seen, Other.Address, sizeof Seen) &&
              Seen == Other;
  }
  CanReadMates = holdsForAll(CanRead, Node);
  SharedMemory = Arena(Mates[Rank].Shared, Bytes);
}

void Machine::openWindow(size_t Bytes) {
  if (!holdsForAll(posix_memalign(&WindowBase, PageBytes, Bytes) == 0, World))
    return;
  const int Error =
      PMPI_Win_create(WindowBase, Bytes, 1, MPI_INFO_NULL, World, &Window);
  if (!holdsForAll(Error == MPI_SUCCESS, World)) {
    Window = MPI_WIN_NULL;
    return;
  }
  // Receivers poll their own memory, which only the unified model allows.
  int *Model, HasModel;
  PMPI_Win_get_attr(Window, MPI_WIN_MODEL, &Model, &HasModel);
  if (!holdsForAll(HasModel && *Model == MPI_WIN_UNIFIED, World)) {
    PMPI_Win_free(&Window);
    return;
  }
  PMPI_Win_lock_all(MPI_MODE_NOCHECK, Window);
  WindowMemory = Arena(static_cast<char *>(WindowBase), Bytes);
}

} // namespace mpi2gpu::pnbc
