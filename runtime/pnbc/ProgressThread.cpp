#include "pnbc/ProgressThread.h"

#include "pnbc/Engine.h"
#include "pnbc/links/Copy.h"

#include <csignal>
#include <unistd.h>

namespace mpi2gpu::pnbc {

/// How long a thread goes on polling after there was last something to do.
constexpr uint64_t PatienceNanoseconds = 200'000;

ProgressThread::ProgressThread(bool IsEager) : IsEager(IsEager) {
  sem_init(&Alarm, 0, 0);
  // The program's signals are not for this thread.
  sigset_t All, Before;
  sigfillset(&All);
  pthread_sigmask(SIG_SETMASK, &All, &Before);
  Thread = std::thread(
      IsEager ? &ProgressThread::pollEagerly : &ProgressThread::watch, this);
  pthread_sigmask(SIG_SETMASK, &Before, nullptr);
}

ProgressThread::~ProgressThread() {
  MustStop = true;
  sem_post(&Alarm);
  Thread.join();
  sem_destroy(&Alarm);
}

void ProgressThread::wake() {
  if (IsAsleep.exchange(false))
    sem_post(&Alarm);
}

void ProgressThread::pollEagerly() {
  for (uint64_t LastBusy = 0; !MustStop;) {
    if (engine().isBusy()) {
      if (!engine().progress())
        sched_yield();
      LastBusy = nanoseconds();
    } else if (nanoseconds() - LastBusy < PatienceNanoseconds) {
      sched_yield();
    } else {
      // An exchange, to see the request of a `wake` that came just before.
      IsAsleep.exchange(true);
      if (!engine().isBusy())
        sem_wait(&Alarm);
    }
  }
}

void ProgressThread::watch() {
  Engine &Here = engine();
  while (!MustStop) {
    const unsigned Polls = Here.Polls;
    usleep(Here.isBusy() ? 1000 : 10'000);
    if (Here.Polls != Polls)
      continue;
    for (uint64_t LastMoved = nanoseconds();
         Here.isBusy() && nanoseconds() - LastMoved < PatienceNanoseconds;)
      if (Here.progress())
        LastMoved = nanoseconds();
      else
        sched_yield();
  }
}

} // namespace mpi2gpu::pnbc
