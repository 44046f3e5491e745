// Passes on mpirun's stdout. Left to write it, mpirun would drop what a full
// disk refuses without a word, and crash on a closed pipe.

#ifndef MPI2GPU_LAUNCHER_OUTPUTRELAY_H
#define MPI2GPU_LAUNCHER_OUTPUTRELAY_H

#include <string>

namespace mpi2gpu::launcher {

/// A terminal is left to mpirun.
class OutputRelay {
public:
  OutputRelay();

  /// After the fork, in the child and in the parent.
  void becomeSource();
  void becomeRelay();

  /// To poll for input. It is -1 once there can be none.
  int descriptor() const { return Pipe[0]; }

  /// Returns false if there was nothing to pass on. It waits only briefly for a
  /// slow reader.
  bool relay();

  bool isStalled() const { return !Pending.empty(); }
  /// Whether output was lost. That has been reported, by SIGPIPE or in words.
  bool hasFailed() const { return HasFailed; }

private:
  void writePending();

  int Pipe[2] = {-1, -1};
  std::string Pending;
  bool HasFailed = false;
};

} // namespace mpi2gpu::launcher

#endif
