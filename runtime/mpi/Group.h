// Groups as the user holds them.

#ifndef MPI2GPU_MPI_GROUP_H
#define MPI2GPU_MPI_GROUP_H

#include "mpi/Communicator.h"

namespace mpi2gpu::mpi {

/// Ranks of the job.
class Group : public core::HeapObject, core::Immovable {
public:
  static constexpr int Unknown = -2;

  /// Takes over the reference to `Members`.
  explicit Group(core::Group Members, int Rank = Unknown)
      : Members(Members), Rank(Rank) {}
  ~Group() { Members.release(); }

  /// This rank's, or `core::Group::Absent`.
  int rank() const {
    return Rank == Unknown ? Members.find(platform::rank()) : Rank;
  }

  const core::Group Members;

private:
  int Rank;
};

/// Rejects what it cannot find.
const Group *findGroup(MPI_Group Handle);

/// The work of MPI_Comm_group and its like: `Part` is the communicator's
/// `Roles.Own` or `Roles.Peers`.
bool giveGroup(MPI_Group *Handle, const Communicator &Comm, plan::Span Part);

} // namespace mpi2gpu::mpi

#endif
