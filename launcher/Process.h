// Starting and ending other programs.

#ifndef MPI2GPU_LAUNCHER_PROCESS_H
#define MPI2GPU_LAUNCHER_PROCESS_H

#include <chrono>
#include <csignal>
#include <string>
#include <vector>

namespace mpi2gpu::launcher {

using Command = std::vector<std::string>;
using Clock = std::chrono::steady_clock;

/// Replaces this process with the program at `Path`. Throws a `LaunchError`.
[[noreturn]] void become(const std::string &Path, Command Words);

/// Ends this process's children, and whatever orphans it has adopted.
void killChildren();

} // namespace mpi2gpu::launcher

#endif
