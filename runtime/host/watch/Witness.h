// Finds out where the ranks of this process are, on any kind of device.

#ifndef MPI2GPU_HOST_WATCH_WITNESS_H
#define MPI2GPU_HOST_WATCH_WITNESS_H

#include "abi/Whereabouts.h"

#include <functional>

namespace mpi2gpu::host {

/// No member waits, since the caller may be the one who serves the ranks.
class Witness {
public:
  using Listener = std::function<void(const abi::Whereabouts &)>;

  virtual ~Witness() = default;

  virtual void beginSurvey() = 0;
  /// A rank has answered for itself, with `HostCall::Locate`.
  virtual void noteAnswer(uint32_t /*Rank*/) {}
  /// Returns false if it is too early. Otherwise tells of all other ranks.
  virtual bool endSurvey(const Listener &Tell) = 0;
};

} // namespace mpi2gpu::host

#endif
