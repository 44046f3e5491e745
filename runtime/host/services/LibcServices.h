// The host's side of libc-subset.

#ifndef MPI2GPU_HOST_SERVICES_LIBCSERVICES_H
#define MPI2GPU_HOST_SERVICES_LIBCSERVICES_H

#include "abi/HostCall.h"
#include "host/Console.h"

#include <memory>
#include <string>
#include <string_view>

namespace mpi2gpu::host {

/// Calls come one at a time, and must not block for long: while one is served,
/// other ranks' calls wait.
class LibcServices {
public:
  static std::unique_ptr<LibcServices> create(Console &Terminal);
  virtual ~LibcServices() = default;

  /// Serves a call from `FirstLibcCall` up, and puts the reply's bytes in
  /// `Reply`, which comes empty. The caller sets the result's `Size`.
  virtual abi::HostReply serve(uint32_t Rank, abi::HostCall Call,
                               std::string_view Request,
                               std::string &Reply) = 0;

  /// Called once when the job ends, also when it ends abruptly.
  virtual void finish() = 0;
};

} // namespace mpi2gpu::host

#endif
