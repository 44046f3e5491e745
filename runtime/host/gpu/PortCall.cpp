#include "host/gpu/PortCall.h"

#include <atomic>

namespace mpi2gpu::host {

/// Other ranks are running, and a stray write may come between two reads.
template <typename T> static T readOnce(T &Shared) {
  return std::atomic_ref(Shared).load(std::memory_order_relaxed);
}

bool PortCall::answer(abi::Port &Port, const Share &Own, const Server &Serve) {
  uint32_t Rank = readOnce(Port.Rank), Length = readOnce(Port.Length);
  abi::Packet Kind = readOnce(Port.Kind);
  if (Rank - Own.FirstRank >= Own.RankCount || Length > abi::Port::Capacity ||
      Kind > abi::Packet::NextReplyPart)
    return false;

  if (Kind == abi::Packet::NextReplyPart) {
    if (!Request.empty() || Replied == Reply.size())
      return false;
  } else {
    Request.append(Port.Data, Length);
    if (Kind == abi::Packet::RequestPart)
      return true;
    Port.Reply = Serve(Rank, readOnce(Port.Call), Request, Reply);
    Request.clear();
    Replied = 0;
  }
  Replied += Reply.copy(Port.Data, abi::Port::Capacity, Replied);
  return true;
}

} // namespace mpi2gpu::host
