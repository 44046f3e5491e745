// Finds the program that rv1run is to start, and checks that it can.

#ifndef MPI2GPU_LAUNCHER_EXECUTABLE_H
#define MPI2GPU_LAUNCHER_EXECUTABLE_H

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace mpi2gpu::launcher {

struct Executable {
  std::string Path;
  /// Not known if a script starts the program.
  std::optional<uint64_t> Format;
  /// Whether `Path` is a script or a tool, and not the program.
  bool IsIndirect;

  /// Whether it may be one of several processes. Earlier ones would each run
  /// the whole job.
  bool joinsOthers() const { return Format != 1U; }
};

/// Finds the command's first word. That may also be a script, or a tool such as
/// gdb that is given one of our executables. Throws a `LaunchError`.
Executable findExecutable(const std::vector<std::string> &Command);

} // namespace mpi2gpu::launcher

#endif
