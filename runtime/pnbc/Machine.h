// The job's nodes, and the two windows that all plans draw on. Making a window
// blocks, so they are made once, while the MPI starts.

#ifndef MPI2GPU_PNBC_MACHINE_H
#define MPI2GPU_PNBC_MACHINE_H

#include "pnbc/Arena.h"
#include "pnbc/Settings.h"

#include <mpi.h>
#include <sys/types.h>
#include <unordered_map>
#include <vector>

namespace mpi2gpu::pnbc {

/// A process on this node, or this one.
struct Mate {
  /// Its share of the shared window, at our address for it.
  char *Shared;
  pid_t Process;
};

/// Making and destroying it are collective over MPI_COMM_WORLD.
struct Machine {
  explicit Machine(const Settings &Wishes);
  Machine(const Machine &) = delete;
  ~Machine();

  bool isNear(int Peer) const { return NodeOf[Peer] == NodeOf[Rank]; }
  /// Lets the MPI get on with its own work, and with one-sided calls that are
  /// aimed at this process.
  void pokeMpi() const;

  /// A private copy of MPI_COMM_WORLD, which returns its errors.
  MPI_Comm World;
  int Rank, Size;
  /// For each rank, the first rank of its node.
  std::vector<int> NodeOf;
  /// By rank. Empty if there is no shared window.
  std::unordered_map<int, Mate> Mates;
  /// How many cores this node's ranks may use, and whether they are too few.
  int Cores;
  bool IsCrowded;
  /// Whether the kernel lets mates read each other's memory.
  bool CanReadMates = false;

  Arena SharedMemory, WindowMemory;
  /// Spans all nodes. Null if there is one node, or the MPI cannot make it.
  MPI_Win Window = MPI_WIN_NULL;

private:
  void findNodes(int RanksPerNode);
  void shareMemory(size_t Bytes);
  void openWindow(size_t Bytes);

  MPI_Comm Node;
  MPI_Win SharedWindow = MPI_WIN_NULL;
  void *WindowBase = nullptr;
};

/// Copies from another process of this node, and returns whether it could.
bool readProcess(pid_t Process, void *To, const void *From, size_t Bytes);

} // namespace mpi2gpu::pnbc

#endif
