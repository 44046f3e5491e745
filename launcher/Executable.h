// Finds the program that rv1run is to start, and checks that it can.

#ifndef MPI2GPU_LAUNCHER_EXECUTABLE_H
#define MPI2GPU_LAUNCHER_EXECUTABLE_H

#include <string>
#include <vector>

namespace mpi2gpu::launcher {

/// Returns the path of the command's first word. That may also be a script, or
/// a tool such as gdb that is given one of our executables. Throws a
/// `LaunchError`.
std::string findExecutable(const std::vector<std::string> &Command);

} // namespace mpi2gpu::launcher

#endif
