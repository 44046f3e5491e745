// The rank for which Flang's library is working.

#ifndef MPI2GPU_HOST_FORTRAN_CALLER_H
#define MPI2GPU_HOST_FORTRAN_CALLER_H

#include "host/fortran/Units.h"
#include "host/services/LibcServices.h"

#include <csetjmp>
#include <functional>

namespace mpi2gpu::host::fortran {

struct Caller {
  uint32_t Rank;
  LibcServices &Libc;
  Units &Connected;
  /// Returns when the rank has asked again. Empty when the job is ending.
  std::function<void()> Pause;
  /// Ends the request with a message, and does not return.
  std::function<void(std::string)> Fail;
  /// Set while a namelist is being read.
  std::jmp_buf *AfterBadSubscript = nullptr;
};

/// Calls come one at a time.
inline Caller *Current;

} // namespace mpi2gpu::host::fortran

#endif
