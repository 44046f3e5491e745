// Locks and flushes.
//
// Each rank's memory has a lock, and one more stands above them all. An
// exclusive lock also holds that one, with intent, so MPI_Win_lock_all takes
// just the one lock however many ranks there are.

#include "mpi/rma/Window.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

using Mode = core::AccessLock::Mode;

static void holdWhole(Window &Win, Mode How) {
  if (Win.WholeLockUses++ == 0)
    Win.Memory.lockWhole(How);
}

static void releaseWhole(Window &Win, Mode How) {
  if (--Win.WholeLockUses == 0)
    Win.Memory.unlockWhole(How);
}

static bool checkLockType(int Type) {
  return Type == MPI_LOCK_SHARED || Type == MPI_LOCK_EXCLUSIVE ||
         reject(
             MPI_ERR_LOCKTYPE,
             "lock_type %d is neither MPI_LOCK_SHARED nor MPI_LOCK_EXCLUSIVE",
             Type);
}

int MPI_Win_lock(int Type, int Rank, int Assertion, MPI_Win Handle) {
  Window *Win = enter(__func__, Handle);
  if (!Win || !checkLockType(Type) || !checkTarget(*Win, Rank) ||
      !checkAssertion(Assertion, MPI_MODE_NOCHECK) ||
      (Win->Access != Epoch::Lock && !checkNoAccess(*Win)))
    return raiseError();
  if (Rank != MPI_PROC_NULL && Win->Targets.find(Rank))
    return leave(reject(MPI_ERR_RMA_SYNC,
                        "target rank %d is locked already by this rank", Rank));
  // Others get their turn now, rather than while the lock is held.
  core::poll();
  const EpochTarget Target{
      Rank, Rank != MPI_PROC_NULL && !(Assertion & MPI_MODE_NOCHECK),
      Type == MPI_LOCK_SHARED ? Mode::Shared : Mode::Exclusive};
  Win->Targets.insert(Target);
  Win->Access = Epoch::Lock;
  if (!Target.IsLocked) {
    core::complete();
    return MPI_SUCCESS;
  }
  if (Target.How == Mode::Exclusive)
    holdWhole(*Win, Mode::Intent);
  Win->Memory[Rank].lock(Target.How);
  return MPI_SUCCESS;
}

int MPI_Win_unlock(int Rank, MPI_Win Handle) {
  Window *Win = enter(__func__, Handle);
  if (!Win || !checkTarget(*Win, Rank))
    return raiseError();
  EpochTarget *Target =
      Win->Access == Epoch::Lock ? Win->Targets.find(Rank) : nullptr;
  if (!Target)
    return leave(reject(MPI_ERR_RMA_SYNC,
                        "no MPI_Win_lock of target rank %d has come before",
                        Rank));
  core::complete();
  if (Target->IsLocked) {
    Win->Memory[Rank].unlock(Target->How);
    if (Target->How == Mode::Exclusive)
      releaseWhole(*Win, Mode::Intent);
  }
  Win->Targets.erase(Target);
  if (Win->Targets.empty())
    Win->Access = Epoch::None;
  return MPI_SUCCESS;
}

int MPI_Win_lock_all(int Assertion, MPI_Win Handle) {
  Window *Win = enter(__func__, Handle);
  if (!Win || !checkAssertion(Assertion, MPI_MODE_NOCHECK) ||
      !checkNoAccess(*Win))
    return raiseError();
  core::poll();
  if (Assertion & MPI_MODE_NOCHECK)
    core::complete();
  else
    holdWhole(*Win, Mode::Shared);
  Win->Access = Epoch::LockAll;
  return MPI_SUCCESS;
}

int MPI_Win_unlock_all(MPI_Win Handle) {
  Window *Win = enter(__func__, Handle);
  if (!Win)
    return raiseError();
  if (Win->Access != Epoch::LockAll)
    return leave(
        reject(MPI_ERR_RMA_SYNC, "no MPI_Win_lock_all has come before"));
  core::complete();
  if (Win->WholeLockUses)
    releaseWhole(*Win, Mode::Shared);
  Win->Access = Epoch::None;
  return MPI_SUCCESS;
}

enum class At : bool { Origin, Target };

/// Operations are complete at the origin from the start, and one call completes
/// them at every target. Programs poll with these calls.
static bool synchronise(At Where) {
  core::poll();
  if (Where == At::Target)
    core::far::confirm();
  platform::fence(platform::Sequential);
  return true;
}

[[gnu::noinline]] static int flush(const char *Name, int Rank, MPI_Win Handle,
                                   At Where) {
  Window *Win = enter(Name, Handle);
  return leave(Win && checkTarget(*Win, Rank) && checkPassive(*Win) &&
               (Rank == MPI_PROC_NULL || checkEpochReaches(*Win, Rank)) &&
               synchronise(Where));
}

int MPI_Win_flush(int Rank, MPI_Win Handle) {
  return flush(__func__, Rank, Handle, At::Target);
}

int MPI_Win_flush_local(int Rank, MPI_Win Handle) {
  return flush(__func__, Rank, Handle, At::Origin);
}

int MPI_Win_flush_all(MPI_Win Handle) {
  return flush(__func__, MPI_PROC_NULL, Handle, At::Target);
}

int MPI_Win_flush_local_all(MPI_Win Handle) {
  return flush(__func__, MPI_PROC_NULL, Handle, At::Origin);
}

int MPI_Win_sync(MPI_Win Handle) {
  return leave(enter(__func__, Handle) && synchronise(At::Origin));
}
