// The remote end of a one-sided operation.

#ifndef MPI2GPU_MPI_RMA_TARGET_H
#define MPI2GPU_MPI_RMA_TARGET_H

#include "mpi/Datatype.h"
#include "mpi/rma/Window.h"

namespace mpi2gpu::mpi {

/// The arguments that say which memory an operation is for.
struct TargetArguments {
  int Rank;
  MPI_Aint Displacement;
  int Count;
  MPI_Datatype Type;
};

struct Target {
  /// Empty if the rank is MPI_PROC_NULL.
  Buffer Data;
  const Datatype *Type;
  bool IsNobody;
  /// Its number in the job.
  int Owner;
};

/// Checks the arguments, the epoch and the window's bounds, and waits until the
/// memory may be accessed.
bool reach(Target &Remote, Window &Win, const TargetArguments &Given);

/// Checks that an operation's data has room where it goes.
bool checkFits(const Target &Remote, const Buffer &To, const Buffer &From);

/// Called by whatever a program may read with in a loop. A loop that can end
/// also synchronises, which yields every time, so this need do it only seldom.
inline void pollSometimes() {
  static uint8_t Calls;
  if (++Calls == 0)
    core::poll();
}

/// Begins MPI_Rput or its like.
[[nodiscard]] Window *enterWithRequest(const char *Name, MPI_Win Handle,
                                       const MPI_Request *Made);
/// Ends it, since the operation is complete.
bool giveCompleteRequest(MPI_Request *Made);

} // namespace mpi2gpu::mpi

#endif
