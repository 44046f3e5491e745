// Runs the fibers of CPU ranks on worker threads.

#ifndef MPI2GPU_HOST_CPU_SCHEDULER_H
#define MPI2GPU_HOST_CPU_SCHEDULER_H

#include "abi/Program.h"
#include "host/Job.h"
#include "host/cpu/Memory.h"

#include <condition_variable>
#include <vector>

namespace mpi2gpu::host {

struct Standstill;
class Worker;

/// Each worker owns a run of consecutive ranks, so that neighbours share a
/// cache. A rank runs until it waits, yields or ends.
class Scheduler {
public:
  Scheduler(Job &Work, const Stacks &RankStacks, const abi::Program &Program,
            uint32_t WorkerCount);
  ~Scheduler();

  /// The workers never end, so the process must before this object does.
  void start();

  /// Whether all ranks have ended. If the rest are parked, it tells the job of
  /// a deadlock. Where packets may yet come, only the network can tell that.
  bool waitUntilEnded(std::chrono::milliseconds Timeout);

  bool haveAllEnded() const { return Unended == 0; }

  /// The slot of the rank that the calling thread is in, if any.
  static std::optional<uint32_t> runningSlot();
  static bool isInCourier();

  // For ranks and the courier.
  void wake(uint32_t Slot);
  void rouseWorkers();
  Job &job() const { return Work; }

private:
  friend class Worker;

  bool stepCourier();
  /// `IdleMutex` must be held.
  std::optional<Standstill> findStandstill() const;

  Job &Work;
  const Stacks &RankStacks;
  const abi::Program &Program;
  Network *Net = Work.network();
  Share Own = Work.share();
  bool CourierStarted = false;
  std::atomic<uint32_t> Unended = Own.RankCount;
  std::vector<std::unique_ptr<Worker>> Workers;

  std::mutex IdleMutex;
  std::condition_variable AllIdle;
  /// Those that sleep until another wakes one of their ranks.
  size_t IdleWorkers = 0;
};

} // namespace mpi2gpu::host

#endif
