// A process's state between MPI_Init and MPI_Finalize, and the progress of its
// running requests.
//
// The standard wants a started operation to advance while its process is in any
// call, also one that we never see. Open MPI lets us join its progress loop. On
// other MPIs a thread steps in when the program has left requests alone.

#ifndef MPI2GPU_PNBC_ENGINE_H
#define MPI2GPU_PNBC_ENGINE_H

#include "pnbc/Calibration.h"
#include "pnbc/Machine.h"
#include "pnbc/Mail.h"
#include "pnbc/Request.h"

#include <mutex>
#include <sched.h>

namespace mpi2gpu::pnbc {

class ProgressThread;

/// Cheaper than a mutex, and never held for longer than a copy takes.
class SpinLock {
public:
  bool try_lock() { return !IsHeld.exchange(true, std::memory_order_acquire); }
  void lock() {
    while (!try_lock())
      sched_yield();
  }
  void unlock() { IsHeld.store(false, std::memory_order_release); }

private:
  std::atomic<bool> IsHeld = false;
};

class Engine {
public:
  /// Collective, straight after the MPI has started. The engine stops itself in
  /// MPI_Finalize.
  static void launch(const Settings &Wishes);
  /// Whether `Wishes` take a thread, and so MPI_THREAD_MULTIPLE.
  static bool needsThread(const Settings &Wishes);
  /// Null before and after.
  static inline Engine *Instance = nullptr;

  // Under `Lock`.
  void start(Request &Operation);
  /// Advances a running request, unless this thread may not.
  void advanceIfAllowed(Request &Operation);
  /// Takes in letters, and frees what has waited for other processes.
  void tidy();
  void noteActivity() { ++Activity; }

  /// Advances all running requests, unless another thread is at it. Returns
  /// whether any data moved.
  bool progress();
  bool isBusy() const { return IsBusy.load(std::memory_order_relaxed); }
  /// For each turn of a loop that waits, with the turn's number.
  void relax(unsigned Turn) const;
  /// For a call that tests, and may be a turn of the program's own such loop.
  void progressOnce();
  template <typename Predicate> void waitUntil(Predicate IsOver) {
    for (unsigned Turn = 1; !IsOver(); ++Turn)
      if (progress())
        Turn = 0;
      else
        relax(Turn);
  }
  /// Whether the program's level of thread support lets this thread.
  bool mayCallMpi() const;
  bool isReporting() const { return Wishes.IsVerbose && Job.Rank == 0; }

  SpinLock Lock;
  const Settings Wishes;
  Machine Job;
  Mail Letters;
  Calibration Costs = {};
  /// Counts the calls of `progress`.
  std::atomic<unsigned> Polls = 0;

private:
  explicit Engine(const Settings &Wishes);
  ~Engine();
  static int stop(MPI_Comm, int, void *, void *);
  void startBackground();
  /// Returns whether the request is still running.
  bool advance(Request &Operation);

  std::vector<Request *> Running;
  std::atomic<bool> IsBusy = false;
  unsigned Activity = 0;
  int ThreadLevel;
  pthread_t MainThread = pthread_self();
  bool IsGuestOfMpi = false;
  std::unique_ptr<ProgressThread> Thread;
};

inline Engine &engine() { return *Engine::Instance; }

} // namespace mpi2gpu::pnbc

#endif
