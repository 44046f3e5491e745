// Flang's library trusts its caller, and a rank's request may be damaged. So a
// step must come in an order, and with sizes, that compiled code can give.

#ifndef MPI2GPU_HOST_FORTRAN_STEPCHECKER_H
#define MPI2GPU_HOST_FORTRAN_STEPCHECKER_H

#include "abi/FortranCalls.h"

#include <optional>

namespace mpi2gpu::host::fortran {

/// Follows one statement.
class StepChecker {
public:
  /// Whether `Step` may come next. Its bytes must all be there.
  bool admits(const abi::IoStep &Step);

private:
  bool admitsBeforeBegin(const abi::IoStep &Step);
  bool admitsAfterBegin(const abi::IoStep &Step);

  /// The shape so far of a namelist's member whose elements have not come yet.
  struct Shape {
    int Rank = 0;
    int64_t Count = 1;
  };

  std::optional<abi::IoStatement> Begun;
  bool IsInternal = false;
  std::optional<Shape> Member;
};

} // namespace mpi2gpu::host::fortran

#endif
