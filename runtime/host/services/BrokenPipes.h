// A write to a closed pipe ends the process with SIGPIPE, as it does a native
// one. For a rank that ignores or blocks the signal, it fails with EPIPE.

#ifndef MPI2GPU_HOST_SERVICES_BROKENPIPES_H
#define MPI2GPU_HOST_SERVICES_BROKENPIPES_H

#include <csignal>
#include <cstdint>
#include <optional>
#include <unordered_set>

namespace mpi2gpu::host {

class BrokenPipes {
public:
  void ignore(uint32_t Rank, bool Ignores);

  /// Gives this thread a rank's choice, for the time of one call.
  class Guard {
  public:
    Guard(const BrokenPipes &Choices, uint32_t Rank);
    Guard(const Guard &) = delete;
    Guard &operator=(const Guard &) = delete;
    ~Guard();

  private:
    std::optional<sigset_t> EarlierMask;
  };

private:
  std::unordered_set<uint32_t> Ignoring;
};

} // namespace mpi2gpu::host

#endif
