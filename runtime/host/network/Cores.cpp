#include "host/network/Cores.h"

#include <algorithm>
#include <thread>
#include <utility>

namespace mpi2gpu::host {

cpu_set_t allowedCpus() {
  cpu_set_t Allowed{};
  // That fails on a machine with more than a set holds.
  if (sched_getaffinity(0, sizeof Allowed, &Allowed) != 0)
    for (unsigned Cpu = std::max(std::thread::hardware_concurrency(), 1U);
         Cpu-- > 0;)
      CPU_SET(Cpu, &Allowed);
  return Allowed;
}

std::optional<Pinning> planPinning(std::span<const cpu_set_t> Cores,
                                   uint32_t Sharer, uint32_t Sharers,
                                   uint32_t BusyThreads) {
  size_t Each = Cores.size() / Sharers;
  std::span Own = Cores.subspan(Sharer * Each, Each);
  Pinning Plan{};
  if (Each > BusyThreads) {
    Plan.Driver = Own.back();
    Own = Own.first(Each - 1);
  }
  for (const cpu_set_t &Core : Own)
    CPU_OR(&Plan.Others, &Plan.Others, &Core);
  if (std::cmp_less(CPU_COUNT(&Plan.Others), BusyThreads))
    return std::nullopt;
  return Plan;
}

void pinThisThread(const cpu_set_t &Cpus) {
  sched_setaffinity(0, sizeof Cpus, &Cpus);
}

} // namespace mpi2gpu::host
