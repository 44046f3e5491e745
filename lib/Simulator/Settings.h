// What the environment says about the simulated machine.

#ifndef MPI2GPU_SIMULATOR_SETTINGS_H
#define MPI2GPU_SIMULATOR_SETTINGS_H

#include <cstdint>
#include <string>

namespace mpi2gpu::sim {

struct Settings {
  /// Throws an `Error` that names the variable with the bad value.
  static Settings fromEnvironment();

  uint64_t Seed = 0;
  bool ChecksRaces = false;
  unsigned Gpus = 1;
  /// What the link between any two GPUs can do.
  bool HasPeerAccess = true, HasPeerAtomics = false;
  /// Where to write the counters of kernels that have ended, if anywhere.
  std::string CounterFile;
};

} // namespace mpi2gpu::sim

#endif
