// Serves a job's calls that come through the ports of one GPU.

#ifndef MPI2GPU_HOST_GPU_PORTSERVER_H
#define MPI2GPU_HOST_GPU_PORTSERVER_H

#include "host/Job.h"
#include "host/gpu/PortCall.h"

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
  Job &Work;
  Share Own = Work.share();
  PortCall::Server Serve = std::bind_front(&Job::serve, &Work);
  std::span<abi::Port> Ports;
  std::vector<PortCall> Calls;
};

} // namespace mpi2gpu::host

#endif
