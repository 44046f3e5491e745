// The thread that advances requests behind the program's back.

#ifndef MPI2GPU_PNBC_PROGRESSTHREAD_H
#define MPI2GPU_PNBC_PROGRESSTHREAD_H

#include <atomic>
#include <semaphore.h>
#include <thread>

namespace mpi2gpu::pnbc {

class ProgressThread {
public:
  /// An eager thread polls whenever a request is running, for overlap. Any
  /// other sleeps, and only sees to it that no request is left alone for long.
  explicit ProgressThread(bool IsEager);
  ~ProgressThread();

  bool isEager() const { return IsEager; }
  /// After a request has started.
  void wake();

private:
  void pollEagerly();
  void watch();

  const bool IsEager;
  std::atomic<bool> IsAsleep = false, MustStop = false;
  sem_t Alarm;
  std::thread Thread;
};

} // namespace mpi2gpu::pnbc

#endif
