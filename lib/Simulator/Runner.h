// The host thread on which the live kernels of all devices run.

#ifndef MPI2GPU_SIMULATOR_RUNNER_H
#define MPI2GPU_SIMULATOR_RUNNER_H

#include "Simulator/Machine/Grid.h"
#include "Simulator/Settings.h"

#include <thread>

namespace mpi2gpu::sim {

class Runner {
public:
  explicit Runner(const Settings &Chosen) : Chosen(Chosen) {}
  /// Abandons the kernels that have not ended.
  ~Runner();

  void add(LaunchRequest Launch) { Launches.push_back(std::move(Launch)); }
  /// No launch may be added afterwards.
  void start();
  bool hasStarted() const { return Thread.joinable(); }

private:
  void run();
  void fail(const Error &Fault);

  const Settings &Chosen;
  std::vector<LaunchRequest> Launches;
  std::atomic<bool> IsCancelled = false;
  std::thread Thread;
};

} // namespace mpi2gpu::sim

#endif
