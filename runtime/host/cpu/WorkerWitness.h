// Finds out where CPU ranks are. They cannot be left to answer, since one that
// computes keeps all others of its worker from running. So a signal interrupts
// each worker, which then looks at its ranks while none of them can move.

#ifndef MPI2GPU_HOST_CPU_WORKERWITNESS_H
#define MPI2GPU_HOST_CPU_WORKERWITNESS_H

#include "host/watch/Witness.h"

#include <atomic>
#include <pthread.h>
#include <vector>

namespace mpi2gpu::host {

/// A process has one, which it makes before it starts the workers.
class WorkerWitness : public Witness {
public:
  WorkerWitness();
  void addWorker(pthread_t Thread) { Workers.push_back(Thread); }

  void beginSurvey() override;
  bool endSurvey(const Listener &Tell) override;

private:
  static void answer(int Signal);

  std::vector<pthread_t> Workers;
  /// By slot.
  std::vector<abi::Whereabouts> Found;
  std::atomic<size_t> Unanswered = 0;
};

} // namespace mpi2gpu::host

#endif
