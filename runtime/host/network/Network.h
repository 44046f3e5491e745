// The link between the processes of a job. It carries the packets that the
// couriers of this process's devices write to their rings to the host.

#ifndef MPI2GPU_HOST_NETWORK_NETWORK_H
#define MPI2GPU_HOST_NETWORK_NETWORK_H

#include "abi/Transport.h"

#include <span>
#include <string>
#include <vector>

namespace mpi2gpu::host {

/// A device of this process.
struct Endpoint {
  /// In the job.
  uint32_t FirstRank;
  char *Globals;
  /// Its route to the host, as the host addresses it: the courier writes `Out`
  /// and reads `In`. The rings must last as long as the process.
  abi::Route Route;
  /// Such as a GPU's UUID. Two devices with the same one are refused, unless it
  /// is empty.
  std::string Identity;
};

struct DeviceTable {
  /// For `Launch::Devices`, so with the entry after the last. Every `Route` is
  /// 0, for the caller to set.
  std::vector<abi::Device> Devices;
  /// The number of this process's first device.
  uint32_t FirstOwn;
};

class Network {
public:
  /// Waits for all processes to bring their devices, in the order of their
  /// ranks. Throws a `LaunchError` if those cannot work together.
  DeviceTable connect(std::span<const Endpoint> Own, uint64_t GlobalsStride);

  /// Starts a thread that carries packets until `Job::finish`, which drains the
  /// rings. Where cores are spare, it and the calling thread, which serves the
  /// ranks, each get one of their own.
  void driveInBackground();
};

} // namespace mpi2gpu::host

#endif
