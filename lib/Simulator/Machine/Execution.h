// The kernels that are live at once, one to a device. Their warps share one
// schedule and their threads one numbering, so a seed fixes the order across
// devices too, and waits, deadlocks and races need no cases for a link.

#ifndef MPI2GPU_SIMULATOR_MACHINE_EXECUTION_H
#define MPI2GPU_SIMULATOR_MACHINE_EXECUTION_H

#include "Simulator/Machine/Grid.h"
#include "Simulator/Settings.h"

namespace mpi2gpu::sim {

class Execution {
public:
  Execution(std::span<const LaunchRequest> Launches, const Settings &Chosen);
  ~Execution();

  /// Returns when every kernel has ended, one has faulted or `Cancelled` is
  /// set. Throws an `Error` if they are in deadlock.
  void run(const std::atomic<bool> &Cancelled);

  /// "block B, thread T", after "GPU G, " if there are several. The host turns
  /// these words into a rank.
  std::string nameThread(unsigned Thread) const;
  const Grid &gridOf(unsigned Thread) const {
    return *Warps[Thread / WarpSize].Home->Owner;
  }

  std::vector<Warp> Warps;
  Schedule Queue;
  Parking Waiters;
  /// Null unless races are checked.
  std::unique_ptr<RaceDetector> Races;

private:
  void startWanted();
  std::string describeWait(unsigned Thread) const;
  std::string explainDeadlock() const;

  std::deque<Grid> Grids;
  std::vector<Grid *> Unstarted;
  bool IsShuffled;
};

} // namespace mpi2gpu::sim

#endif
