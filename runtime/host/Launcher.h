// What an executable and whatever started it tell each other, beside the job's
// options.

#ifndef MPI2GPU_HOST_LAUNCHER_H
#define MPI2GPU_HOST_LAUNCHER_H

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <unistd.h>

namespace mpi2gpu::host {

/// The number of processes that mpirun or srun started, this being one of them.
/// It is 0 in a batch script, and in the shell of `srun --pty` or salloc.
inline uint32_t launchedProcesses() {
  const char *Count = getenv("OMPI_COMM_WORLD_SIZE");
  Count = Count ? Count : getenv("PMI_SIZE");
  if (!Count && !getenv("SLURM_PTY_PORT"))
    Count = getenv("SLURM_STEP_NUM_TASKS");
  return Count ? strtoul(Count, nullptr, 10) : 0;
}

/// Lets rv1run supply its own transport to an executable built elsewhere.
inline constexpr char TransportVariable[] = "MPI2GPU_TRANSPORT_LIBRARY";
inline constexpr char TransportLibrary[] = "libmpi2gpu-transport.so";

/// Set if rv1run reads the job's stderr, from which it takes lines of `Marker`,
/// a `Milestone` and the exit status. A job that ends in order then exits with
/// 0, since mpirun answers any other status with a delay and a wrong diagnosis.
inline constexpr char SupervisedVariable[] = "MPI2GPU_SUPERVISED";
inline constexpr char Marker[] = "\x1e"
                                 "mpi2gpu:";
enum class Milestone : char {
  /// In place of a status, 1 says that the job answers SIGUSR1.
  Started = 's',
  /// It has done so.
  Answered = 'a',
  Ended = 'e',
  /// The job has failed and said why, but some of its processes may never leave
  /// by themselves.
  Broken = 'b',
};

inline bool isSupervised() { return getenv(SupervisedVariable); }

inline void tellLauncher(Milestone Reached, int Status) {
  if (isSupervised())
    dprintf(STDERR_FILENO, "%s%c%d\n", Marker, static_cast<char>(Reached),
            Status);
}

} // namespace mpi2gpu::host

#endif
