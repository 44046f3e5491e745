// The host's side of the protocol in abi/Port.h, for one port.

#ifndef MPI2GPU_HOST_GPU_PORTCALL_H
#define MPI2GPU_HOST_GPU_PORTCALL_H

#include "abi/Port.h"
#include "host/network/Share.h"

#include <functional>
#include <string>
#include <string_view>

namespace mpi2gpu::host {

/// The call that is under way on a port.
class PortCall {
public:
  using Server = std::function<abi::HostReply(
      uint32_t Rank, abi::HostCall, std::string_view Request, std::string &)>;

  /// Takes the port's packet, and leaves the answer there. Returns false for
  /// one that no rank of `Own` can have meant to send.
  bool answer(abi::Port &Port, const Share &Own, const Server &Serve);

private:
  std::string Request, Reply;
  size_t Replied = 0;
};

} // namespace mpi2gpu::host

#endif
