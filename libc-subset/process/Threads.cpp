// POSIX and ISO threads, in a rank that is the only thread there is. Waiting
// for another thread would be for ever, so it is reported.

#include "platform/Platform.h"
#include "platform/Report.h"
#include "process/Process.h"
#include "support/System.h"
#include "time/Sleep.h"

#include <pthread.h>
#include <stdlib.h>
#include <threads.h>

using namespace mpi2gpu;
using namespace mpi2gpu::libc;

static constexpr pthread_t OnlyThread = 1;

void libc::waitForever(const char *Function) {
  platform::abortJob(
      1, "deadlock: %s waits for another thread, and a rank has only one",
      Function);
}

static int store(auto &To, auto Value) {
  To = Value;
  return 0;
}

int sched_yield() {
  platform::yield();
  return 0;
}

pthread_t pthread_self() { return OnlyThread; }
int pthread_equal(pthread_t A, pthread_t B) { return A == B; }
int pthread_detach(pthread_t Thread) {
  return Thread == OnlyThread ? 0 : ESRCH;
}
int pthread_join(pthread_t Thread, void **) {
  return Thread == OnlyThread ? EDEADLK : ESRCH;
}

int pthread_once(pthread_once_t *Done, void (*Run)()) {
  if (!*Done) {
    *Done = true;
    Run();
  }
  return 0;
}

int pthread_attr_init(pthread_attr_t *Attributes) {
  return store(*Attributes, pthread_attr_t{});
}
int pthread_attr_destroy(pthread_attr_t *) { return 0; }
int pthread_attr_setdetachstate(pthread_attr_t *Attributes, int State) {
  return store(Attributes->__detached, State);
}
int pthread_attr_setstacksize(pthread_attr_t *Attributes, size_t Size) {
  return store(Attributes->__stack_size, Size);
}

int pthread_mutexattr_init(pthread_mutexattr_t *Attributes) {
  return store(Attributes->__type, PTHREAD_MUTEX_DEFAULT);
}
int pthread_mutexattr_destroy(pthread_mutexattr_t *) { return 0; }
int pthread_mutexattr_settype(pthread_mutexattr_t *Attributes, int Type) {
  bool IsKnown = Type >= 0 && Type <= PTHREAD_MUTEX_ERRORCHECK;
  return IsKnown ? store(Attributes->__type, Type) : EINVAL;
}

int pthread_mutex_init(pthread_mutex_t *Mutex,
                       const pthread_mutexattr_t *Attributes) {
  return store(*Mutex, pthread_mutex_t{Attributes ? Attributes->__type : 0});
}
int pthread_mutex_destroy(pthread_mutex_t *Mutex) {
  return Mutex->__depth ? EBUSY : 0;
}

static int tryToLock(auto &Mutex) {
  if (Mutex.__depth && Mutex.__type != PTHREAD_MUTEX_RECURSIVE)
    return EBUSY;
  ++Mutex.__depth;
  return 0;
}

int pthread_mutex_trylock(pthread_mutex_t *Mutex) { return tryToLock(*Mutex); }

int pthread_mutex_lock(pthread_mutex_t *Mutex) {
  if (tryToLock(*Mutex) == 0)
    return 0;
  if (Mutex->__type != PTHREAD_MUTEX_ERRORCHECK)
    waitForever("pthread_mutex_lock");
  return EDEADLK;
}

int pthread_mutex_unlock(pthread_mutex_t *Mutex) {
  return Mutex->__depth ? store(Mutex->__depth, Mutex->__depth - 1) : EPERM;
}

// No thread can be waiting on a condition.
int pthread_cond_init(pthread_cond_t *, const pthread_condattr_t *) {
  return 0;
}
int pthread_cond_destroy(pthread_cond_t *) { return 0; }
int pthread_cond_signal(pthread_cond_t *) { return 0; }
int pthread_cond_broadcast(pthread_cond_t *) { return 0; }
int pthread_cond_wait(pthread_cond_t *, pthread_mutex_t *) {
  waitForever("pthread_cond_wait");
}

int pthread_barrier_init(pthread_barrier_t *Barrier,
                         const pthread_barrierattr_t *, unsigned Count) {
  return Count ? store(Barrier->__count, Count) : EINVAL;
}
int pthread_barrier_destroy(pthread_barrier_t *) { return 0; }
int pthread_barrier_wait(pthread_barrier_t *Barrier) {
  if (Barrier->__count > 1)
    waitForever("pthread_barrier_wait");
  return PTHREAD_BARRIER_SERIAL_THREAD;
}

namespace {

struct Key {
  const void *Value;
  void (*Destroy)(void *);
  bool InUse;
};

Key *Keys;
pthread_key_t KeyCount;

} // namespace

static bool isKey(pthread_key_t Index) {
  return Index < KeyCount && Keys[Index].InUse;
}

static int createKey(pthread_key_t *Created, void (*Destroy)(void *)) {
  pthread_key_t Index = 0;
  while (isKey(Index))
    ++Index;
  if (Index == KeyCount) {
    void *More = realloc(Keys, (KeyCount + 1) * sizeof(Key));
    if (!More)
      return ENOMEM;
    Keys = static_cast<Key *>(More);
    ++KeyCount;
  }
  Keys[Index] = {nullptr, Destroy, true};
  return store(*Created, Index);
}

int pthread_key_create(pthread_key_t *Created, void (*Destroy)(void *)) {
  return createKey(Created, Destroy);
}
int pthread_key_delete(pthread_key_t Index) {
  return isKey(Index) ? store(Keys[Index], Key{}) : EINVAL;
}
void *pthread_getspecific(pthread_key_t Index) {
  return isKey(Index) ? const_cast<void *>(Keys[Index].Value) : nullptr;
}
int pthread_setspecific(pthread_key_t Index, const void *Value) {
  return isKey(Index) ? store(Keys[Index].Value, Value) : EINVAL;
}

[[noreturn]] static void endThread() {
  for (pthread_key_t Index = 0; Index < KeyCount; ++Index)
    if (Key Ending = Keys[Index]; Ending.Value && Ending.Destroy)
      Ending.Destroy(const_cast<void *>(Ending.Value));
  exit(0);
}

void pthread_exit(void *) { endThread(); }

void thrd_exit(int) { endThread(); }
thrd_t thrd_current() { return OnlyThread; }
int thrd_equal(thrd_t A, thrd_t B) { return A == B; }
int thrd_join(thrd_t, int *) { return thrd_error; }
int thrd_detach(thrd_t Thread) {
  return Thread == OnlyThread ? thrd_success : thrd_error;
}
void thrd_yield() { platform::yield(); }

int thrd_create(thrd_t *, thrd_start_t, void *) {
  unsupported("thrd_create");
  return thrd_error;
}

int thrd_sleep(const timespec *Duration, timespec *) {
  return sleepOn(CLOCK_MONOTONIC, 0, *Duration) ? -2 : 0;
}

/// No other thread can end a wait early.
static int timeOut(const timespec &Deadline) {
  return sleepOn(CLOCK_REALTIME, TIMER_ABSTIME, Deadline) ? thrd_error
                                                          : thrd_timedout;
}

int pthread_cond_timedwait(pthread_cond_t *, pthread_mutex_t *,
                           const timespec *Deadline) {
  return timeOut(*Deadline) == thrd_timedout ? ETIMEDOUT : EINVAL;
}

void call_once(once_flag *Flag, void (*Run)()) {
  if (!Flag->__done) {
    Flag->__done = true;
    Run();
  }
}

int mtx_init(mtx_t *Mutex, int Type) {
  return store(*Mutex, mtx_t{Type & mtx_recursive ? PTHREAD_MUTEX_RECURSIVE
                                                  : PTHREAD_MUTEX_NORMAL});
}
void mtx_destroy(mtx_t *) {}
int mtx_trylock(mtx_t *Mutex) {
  return tryToLock(*Mutex) ? thrd_busy : thrd_success;
}
int mtx_timedlock(mtx_t *Mutex, const timespec *Deadline) {
  return tryToLock(*Mutex) ? timeOut(*Deadline) : thrd_success;
}
int mtx_lock(mtx_t *Mutex) {
  if (tryToLock(*Mutex))
    waitForever("mtx_lock");
  return thrd_success;
}
int mtx_unlock(mtx_t *Mutex) {
  return Mutex->__depth ? store(Mutex->__depth, Mutex->__depth - 1)
                        : thrd_error;
}

int cnd_init(cnd_t *) { return thrd_success; }
void cnd_destroy(cnd_t *) {}
int cnd_signal(cnd_t *) { return thrd_success; }
int cnd_broadcast(cnd_t *) { return thrd_success; }
int cnd_wait(cnd_t *, mtx_t *) { waitForever("cnd_wait"); }
int cnd_timedwait(cnd_t *, mtx_t *, const timespec *Deadline) {
  return timeOut(*Deadline);
}

int tss_create(tss_t *Created, tss_dtor_t Destroy) {
  return createKey(Created, Destroy) ? thrd_nomem : thrd_success;
}
void tss_delete(tss_t Index) {
  if (isKey(Index))
    Keys[Index] = {};
}
void *tss_get(tss_t Index) {
  return isKey(Index) ? const_cast<void *>(Keys[Index].Value) : nullptr;
}
int tss_set(tss_t Index, void *Value) {
  return isKey(Index) ? store(Keys[Index].Value, Value) : thrd_error;
}
