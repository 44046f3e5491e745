// Finds the program that rv1run is to start, and checks that it can.

#ifndef MPI2GPU_LAUNCHER_EXECUTABLE_H
#define MPI2GPU_LAUNCHER_EXECUTABLE_H

#include <string>
#include <vector>

namespace mpi2gpu::launcher {

struct Executable {
  std::string Path;
  /// Whether it may be one of several processes. Earlier ones would each run
  /// the whole job.
  bool JoinsOthers;
};

/// Finds the command's first word. That may also be a script, or
/// a tool such as gdb that is given one of our executables. Throws a
/// `LaunchError`.
Executable findExecutable(const std::vector<std::string> &Command);

} // namespace mpi2gpu::launcher

#endif
