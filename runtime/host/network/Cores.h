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
  /// For the thread that drives the network, if a core is spare.
  std::optional<cpu_set_t> Driver;
  cpu_set_t Others;
};

/// Gives process `Sharer` of `Sharers` its run of `Cores`. Returns nothing if
/// that would not hold its `BusyThreads`: then the kernel shares them better.
std::optional<Pinning> planPinning(std::span<const cpu_set_t> Cores,
                                   uint32_t Sharer, uint32_t Sharers,
                                   uint32_t BusyThreads);

/// Threads that this one starts later inherit it.
void pinThisThread(const cpu_set_t &Cpus);

} // namespace mpi2gpu::host

#endif
