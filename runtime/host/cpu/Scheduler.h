// Runs the fibers of CPU ranks on worker threads.

#ifndef MPI2GPU_HOST_CPU_SCHEDULER_H
#define MPI2GPU_HOST_CPU_SCHEDULER_H

#include "host/Job.h"
#include "host/cpu/Memory.h"

#include <condition_variable>
#include <vector>

namespace mpi2gpu::host {

struct Fiber;
class Worker;

/// Each worker owns a run of consecutive ranks, so that neighbours share a
/// cache. A rank runs until it waits, yields or ends.
class Scheduler {
public:
  Scheduler(Job &Work, const Stacks &RankStacks, void (*Entry)(uint32_t),
            uint32_t WorkerCount);
  ~Scheduler();

  /// The workers never end, so the process must before this object does.
  void start();

  /// Whether no rank will ever run again. If some have not ended, that is a
  /// deadlock, and the job has failed.
  bool waitUntilIdle(std::chrono::milliseconds Timeout);

  /// The rank that the calling thread is in, if any.
  static std::optional<uint32_t> runningRank();

private:
  friend class Worker;

  void reportDeadlock();

  Job &Work;
  const Stacks &RankStacks;
  void (*Entry)(uint32_t);
  std::unique_ptr<Fiber[]> Fibers;
  std::vector<std::unique_ptr<Worker>> Workers;

  std::mutex IdleMutex;
  std::condition_variable AllIdle;
  /// Those that sleep until another wakes one of their ranks.
  size_t IdleWorkers = 0;
};

} // namespace mpi2gpu::host

#endif
