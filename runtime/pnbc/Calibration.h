// The parameters of the cost model, measured while the MPI starts.

#ifndef MPI2GPU_PNBC_CALIBRATION_H
#define MPI2GPU_PNBC_CALIBRATION_H

#include "plan/planner/Model.h"

namespace mpi2gpu::pnbc {

/// The same on all ranks.
struct Calibration {
  /// As measured, or as the user gave it.
  plan::Model Actual;
  /// Does not vary from run to run, for plans whose algorithm shows in the last
  /// bits of their result.
  plan::Model Steady;
  /// The two routes between nodes.
  plan::Link Window, Messages;

  /// Collective. Rank 0 times a link to one rank of its own node and to one of
  /// another, for about a hundred transfers each.
  static Calibration measure();
};

} // namespace mpi2gpu::pnbc

#endif
