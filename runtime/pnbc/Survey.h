// To gather an irregular exchange's blocks node by node, the planner must know
// the patterns of a node's members, and what the largest block and the largest
// degree are. A survey finds out in the background.

#ifndef MPI2GPU_PNBC_SURVEY_H
#define MPI2GPU_PNBC_SURVEY_H

#include "plan/planner/Problem.h"
#include "pnbc/Mail.h"

namespace mpi2gpu::pnbc {

class Survey {
public:
  /// Collective over `Comm`, but does not wait.
  Survey(const plan::Problem &Task, MPI_Comm Comm,
         const std::vector<int> &WorldRanks, Name Subject);
  Survey(const Survey &) = delete;
  ~Survey();

  /// Returns whether all answers are in, and if so, adds them to `Task`, which
  /// then points into the survey.
  bool complete(plan::Problem &Task);

private:
  struct Side {
    std::vector<size_t> Sizes;
    std::vector<int> Neighbours;
  };
  /// What others write to, and so may outlive us.
  struct Answers {
    uint64_t Largest[2];
    std::vector<Side> Sides;
    std::vector<plan::Pattern> Patterns;
    size_t Missing;
    /// Never started. It keeps the communicator alive, as Open MPI's
    /// nonblocking collectives do not.
    MPI_Request Anchor = MPI_REQUEST_NULL;

    ~Answers() { PMPI_Request_free(&Anchor); }
    Mail::Body readSide(Mail::Body Words, size_t Index, plan::Side &Result);
  };

  std::shared_ptr<Answers> Found = std::make_shared<Answers>();
  MPI_Request Maximum;
};

} // namespace mpi2gpu::pnbc

#endif
