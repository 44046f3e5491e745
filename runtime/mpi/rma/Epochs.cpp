// The rules of which call may come in which epoch.

#include "mpi/rma/Window.h"

namespace mpi2gpu::mpi {

[[gnu::noinline]] bool checkIsNamed(const Window &Win, int Rank) {
  if (Win.Targets.find(Rank))
    return true;
  return reject(MPI_ERR_RMA_SYNC,
                Win.Access == Epoch::Start
                    ? "target rank %d is not in the group of MPI_Win_start"
                : Win.Access == Epoch::Lock
                    ? "target rank %d is not among those locked"
                    : "no epoch is open for target rank %d; begin one with "
                      "MPI_Win_fence, MPI_Win_start or MPI_Win_lock",
                Rank);
}

bool checkNoAccess(const Window &Win) {
  return Win.Access == Epoch::None || Win.Access == Epoch::Fence ||
         reject(MPI_ERR_RMA_SYNC,
                "an access epoch is still open; end it with MPI_Win_%s",
                Win.Access == Epoch::Start  ? "complete"
                : Win.Access == Epoch::Lock ? "unlock"
                                            : "unlock_all");
}

bool checkNoExposure(const Window &Win) {
  return !Win.IsExposed ||
         reject(MPI_ERR_RMA_SYNC,
                "an exposure epoch is still open; end it with MPI_Win_wait");
}

bool checkPassive(const Window &Win) {
  return Win.isPassive() ||
         reject(MPI_ERR_RMA_SYNC, "this call needs an epoch of MPI_Win_lock or "
                                  "MPI_Win_lock_all");
}

bool checkAssertion(int Assertion, int Allowed) {
  return !(Assertion & ~Allowed) ||
         reject(
             MPI_ERR_ASSERT,
             "assert is %d, and this call takes only the MPI_MODE bits in %d",
             Assertion, Allowed);
}

} // namespace mpi2gpu::mpi
