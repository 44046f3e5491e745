// A rank's view of a window. Windows have the unified memory model, and every
// operation is done with the origin's buffers when its call returns.

#ifndef MPI2GPU_MPI_RMA_WINDOW_H
#define MPI2GPU_MPI_RMA_WINDOW_H

#include "core/Mailbox.h"
#include "core/Region.h"
#include "mpi/Communicator.h"

namespace mpi2gpu::mpi {

/// The call that began this rank's access epoch.
enum class Epoch : uint8_t { None, Fence, Start, Lock, LockAll };

/// A rank that MPI_Win_start or MPI_Win_lock has named.
struct EpochTarget {
  int Rank;
  /// False under MPI_MODE_NOCHECK, and for MPI_Win_start.
  bool IsLocked;
  core::AccessLock::Mode How;

  int key() const { return Rank; }
};

/// Byte offsets from a segment's base, from `First` up to `End`.
struct Reach {
  ptrdiff_t First;
  ptrdiff_t End;
};

struct WindowProperties;

struct Window : CollectiveObject {
  core::Region Memory;
  /// An MPI_WIN_FLAVOR value.
  int Flavour;
  /// Whether the ranks' memory lies end to end.
  bool IsContiguous;
  /// What this rank releases with the window.
  void *Allocation;
  /// Stands for the check of the bounds if the window is dynamic.
  bool (*CheckAttached)(Window &Win, int Rank, const core::Buffer &Data,
                        Reach Touched);

  Epoch Access;
  core::SortedVector<EpochTarget> Targets;
  /// How many of this rank's locks rest on its hold of the whole's.
  int WholeLockUses;
  /// Set from MPI_Win_start until its targets are known to have posted.
  void (*AwaitPosts)(Window &Win);

  /// From MPI_Win_post until the epoch is seen to end.
  bool IsExposed;
  /// The messages that tell the origins of that post.
  core::Vector<core::Transfer> Posts;
  /// How many origins all exposure epochs so far have had.
  uint32_t Origins;

  /// Attributes and the like. Null until there are any.
  WindowProperties *Properties;
  bool (*DropProperties)(Window &Win);

  MPI_Win handle() const { return static_cast<MPI_Win>(Errors.Handle); }
  const core::Segment &own() const { return Memory[Comm->rank()]; }
  bool isPassive() const {
    return Access == Epoch::Lock || Access == Epoch::LockAll;
  }
};

/// Begins a function whose errors go to the window's handler.
[[nodiscard]] Window *enter(const char *Name, MPI_Win Handle);

/// Checks a rank of the window, which may also be MPI_PROC_NULL.
inline bool checkTarget(const Window &Win, int Rank) {
  return checkPeer(*Win.Comm, Rank, "target rank");
}

/// Checks that `Rank` is among the window's `Targets`.
bool checkIsNamed(const Window &Win, int Rank);

/// Checks that the present access epoch includes `Rank`.
inline bool checkEpochReaches(const Window &Win, int Rank) {
  return Win.Access == Epoch::Fence || Win.Access == Epoch::LockAll ||
         checkIsNamed(Win, Rank);
}

/// Checks that no access epoch is open, other than a fence's, which needs no
/// end if nothing was done in it.
bool checkNoAccess(const Window &Win);
bool checkNoExposure(const Window &Win);
bool checkPassive(const Window &Win);

/// `Allowed` are the MPI_MODE bits that the call takes.
bool checkAssertion(int Assertion, int Allowed);

} // namespace mpi2gpu::mpi

#endif
