// Which threads of a process get which cores.

#ifndef MPI2GPU_HOST_NETWORK_CORES_H
#define MPI2GPU_HOST_NETWORK_CORES_H

#include <cstdint>
#include <optional>
#include <sched.h>
#include <span>

namespace mpi2gpu::host {

cpu_set_t allowedCpus();

struct Pinning {
  /// For the thread that drives the network.
  cpu_set_t Driver;
  /// For the workers, or for the thread that serves a GPU's ranks.
  cpu_set_t Others;
};

/// Gives process `Sharer` of `Sharers` its run of `Cores`. Returns nothing
/// unless one of those is spare beside `BusyThreads`.
std::optional<Pinning> planPinning(std::span<const cpu_set_t> Cores,
                                   uint32_t Sharer, uint32_t Sharers,
                                   uint32_t BusyThreads);

/// Threads that this one starts later inherit it.
void pinThisThread(const cpu_set_t &Cpus);

} // namespace mpi2gpu::host

#endif
