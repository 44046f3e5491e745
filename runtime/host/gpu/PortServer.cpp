#include "host/gpu/PortServer.h"

#include <atomic>

namespace mpi2gpu::host {

PortServer::PortServer(Job &Work, std::span<abi::Port> Ports)
    : Work(Work), Ports(Ports), Calls(Ports.size()) {}

void PortServer::answer(abi::Port &Port, Call &Current) {
  uint32_t Rank = Port.Rank, Length = Port.Length;
  abi::Packet Kind = Port.Kind;
  if (Rank >= Work.rankCount() || Length > abi::Port::Capacity)
    return Work.fail(1, "a rank overwrote the runtime's memory; run with "
                        "--device sim to find the bad access");

  if (Kind != abi::Packet::NextReplyPart)
    Current.Request.append(Port.Data, Length);
  if (Kind == abi::Packet::RequestPart)
    return;
  if (Kind == abi::Packet::RequestEnd) {
    Port.Reply = Work.serve(Rank, Port.Call, Current.Request, Current.Reply);
    Current.Request.clear();
    Current.Replied = 0;
  }
  Current.Replied +=
      Current.Reply.copy(Port.Data, abi::Port::Capacity, Current.Replied);
}

bool PortServer::poll() {
  bool Served = false;
  for (size_t Index = 0; Index < Ports.size(); ++Index) {
    abi::Port &Port = Ports[Index];
    uint32_t Turn =
        std::atomic_ref(Port.RankTurn).load(std::memory_order_acquire);
    if (Turn == Port.HostTurn)
      continue;
    answer(Port, Calls[Index]);
    std::atomic_ref(Port.HostTurn).store(Turn, std::memory_order_release);
    Served = true;
  }
  return Served;
}

} // namespace mpi2gpu::host
