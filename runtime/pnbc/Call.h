// The arguments of a collective call, in the planner's terms.

#ifndef MPI2GPU_PNBC_CALL_H
#define MPI2GPU_PNBC_CALL_H

#include "plan/planner/Planner.h"
#include "pnbc/Blocks.h"
#include "pnbc/Reduction.h"
#include "pnbc/include/pnbc/collectives.h"

namespace mpi2gpu::pnbc {

struct Call {
  const plan::Operation *Kind = nullptr;
  const void *SendBuffer = nullptr;
  void *ReceiveBuffer = nullptr;
  Blocks Send, Receive;
  Reduction Operator;
  int Root = 0;
  bool InPlace = false;
  /// Whether the receive buffer holds input, and whether it takes output.
  bool ReadsReceive = false, WritesReceive = true;
  /// As in `plan::Terms`.
  size_t Scale = 0;
  bool IsVaried = false;
  /// Blocks vary or go to neighbours, so that no member knows the others'.
  bool IsIrregular = false;
};

/// Each returns null for a call that is left to the MPI: one that is in error,
/// or of a sort that no member can plan.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define PNBC_DECLARE(Name, name, parameters, arguments)                        \
  std::unique_ptr<Call> describe##Name parameters;
// NOLINTEND(bugprone-macro-parentheses)
PNBC_COLLECTIVES(PNBC_DECLARE)
#undef PNBC_DECLARE

} // namespace mpi2gpu::pnbc

#endif
