#include "host/gpu/PortServer.h"

#include <atomic>

namespace mpi2gpu::host {

PortServer::PortServer(Job &Work, std::span<abi::Port> Ports)
    : Work(Work), Ports(Ports), Calls(Ports.size()) {}

bool PortServer::poll() {
  bool Served = false;
  for (size_t Index = 0; Index < Ports.size(); ++Index) {
    abi::Port &Port = Ports[Index];
    uint32_t Turn =
        std::atomic_ref(Port.RankTurn).load(std::memory_order_acquire);
    if (Turn == Port.HostTurn)
      continue;
    if (!Calls[Index].answer(Port, Own, Serve))
      Work.fail(1, "a rank overwrote the runtime's memory; run with "
                   "--device sim to find the bad access");
    std::atomic_ref(Port.HostTurn).store(Turn, std::memory_order_release);
    Served = true;
  }
  return Served;
}

} // namespace mpi2gpu::host
