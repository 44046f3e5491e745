// The host's side of the protocol in abi/Port.h.

#ifndef MPI2GPU_HOST_GPU_PORTSERVER_H
#define MPI2GPU_HOST_GPU_PORTSERVER_H

#include "abi/Port.h"
#include "host/Job.h"

#include <span>
#include <vector>

namespace mpi2gpu::host {

class PortServer {
public:
  /// The ports are all zero.
  PortServer(Job &Work, std::span<abi::Port> Ports);

  /// Answers every packet that waits, and says whether there was one.
  bool poll();

private:
  /// The call that is under way on a port.
  struct Call {
    std::string Request, Reply;
    size_t Replied = 0;
  };

  void answer(abi::Port &Port, Call &Current);

  Job &Work;
  std::span<abi::Port> Ports;
  std::vector<Call> Calls;
};

} // namespace mpi2gpu::host

#endif
