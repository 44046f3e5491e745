// Clocks and sleeps. Programs poll all of them, so each lets other ranks run.
// A rank has a thread to itself, so its processor time is the time since it
// started.

#include "include/omp.h" // Not the one that Clang may have.
#include "platform/Platform.h"
#include "process/Process.h"
#include "support/System.h"
#include "time/Sleep.h"

#include <sys/param.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/timeb.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>

using namespace mpi2gpu;
using namespace mpi2gpu::libc;

static constexpr int64_t Microsecond = 1000;
static constexpr int64_t Millisecond = 1000 * Microsecond;
static constexpr int64_t Second = 1000 * Millisecond;

/// The wall clock minus the platform's, or 0 until a rank has asked the host.
/// It is shared so that all ranks agree.
MPI2GPU_SHARED static platform::Atomic<int64_t> WallOffset;

static int64_t steadyTime() {
  platform::yield();
  return platform::clock();
}

static int64_t processorTime() { return steadyTime() - StartTime; }

[[gnu::noinline]] static int64_t wallTime() {
  int64_t Offset = WallOffset.load(platform::Relaxed);
  if (!Offset) {
    int64_t Measured = callSystem({LibcCall::WallClock});
    Measured = (Measured - platform::clock()) | 1;
    if (WallOffset.compareExchange(Offset, Measured, platform::Relaxed))
      Offset = Measured;
  }
  return Offset + steadyTime();
}

static bool isClock(clockid_t Clock) {
  return Clock >= CLOCK_REALTIME && Clock <= CLOCK_BOOTTIME;
}

static int64_t timeOn(clockid_t Clock) {
  if (Clock == CLOCK_REALTIME || Clock == CLOCK_REALTIME_COARSE)
    return wallTime();
  if (Clock == CLOCK_PROCESS_CPUTIME_ID || Clock == CLOCK_THREAD_CPUTIME_ID)
    return processorTime();
  return steadyTime();
}

static timespec timespecOf(uint64_t Time) {
  return {time_t(Time / Second), long(Time % Second)};
}

static timeval timevalOf(uint64_t Time) {
  return {time_t(Time / Second), long(Time % Second / Microsecond)};
}

time_t time(time_t *Copy) {
  time_t Now = timespecOf(wallTime()).tv_sec;
  if (Copy)
    *Copy = Now;
  return Now;
}

int gettimeofday(timeval *Now, void *Zone) {
  if (Now)
    *Now = timevalOf(wallTime());
  if (Zone)
    *static_cast<timezone *>(Zone) = {};
  return 0;
}

int ftime(timeb *Now) {
  timespec Exact = timespecOf(wallTime());
  *Now = {Exact.tv_sec,
          static_cast<unsigned short>(Exact.tv_nsec / Millisecond)};
  return 0;
}

int timespec_get(timespec *Now, int Base) {
  if (Base != TIME_UTC)
    return 0;
  *Now = timespecOf(wallTime());
  return Base;
}

int clock_gettime(clockid_t Clock, timespec *Now) {
  if (!isClock(Clock))
    return fail(EINVAL);
  *Now = timespecOf(timeOn(Clock));
  return 0;
}

int clock_getres(clockid_t Clock, timespec *Resolution) {
  if (!isClock(Clock))
    return fail(EINVAL);
  if (Resolution)
    *Resolution = timespecOf(1);
  return 0;
}

double omp_get_wtime() { return steadyTime() * 1e-9; }
double omp_get_wtick() { return 1e-9; }

clock_t clock() { return processorTime() / (Second / CLOCKS_PER_SEC); }

clock_t times(tms *Used) {
  if (Used)
    *Used = {.tms_utime = processorTime() / (Second / HZ)};
  return steadyTime() / (Second / HZ);
}

int getrusage(int Who, rusage *Used) {
  if (Who != RUSAGE_SELF && Who != RUSAGE_THREAD && Who != RUSAGE_CHILDREN)
    return fail(EINVAL);
  *Used = {.ru_utime = timevalOf(Who == RUSAGE_CHILDREN ? 0 : processorTime())};
  return 0;
}

/// Returns -1 for what is no length of time.
static int64_t nanosecondsOf(const timespec &Time) {
  constexpr int64_t Longest = INT64_MAX / Second - 1;
  if (Time.tv_sec < 0 || Time.tv_nsec < 0 || Time.tv_nsec >= Second)
    return -1;
  return smaller(Time.tv_sec, Longest) * Second + Time.tv_nsec;
}

[[gnu::noinline]] static int rest(int64_t Time) {
  if (Time < 0)
    return fail(EINVAL);
  if (Time == 0)
    platform::yield();
  else
    platform::sleepFor(Time);
  return 0;
}

unsigned sleep(unsigned Seconds) { return rest(Seconds * Second); }
int usleep(useconds_t Time) { return rest(Time * Microsecond); }

int nanosleep(const timespec *Time, timespec *) {
  return rest(nanosecondsOf(*Time));
}

int libc::sleepOn(clockid_t Clock, int Flags, const timespec &Time) {
  int64_t Length = nanosecondsOf(Time);
  if (Length < 0 || !isClock(Clock))
    return EINVAL;
  if (Flags & TIMER_ABSTIME)
    Length = larger<int64_t>(Length - timeOn(Clock), 0);
  return rest(Length);
}

int clock_nanosleep(clockid_t Clock, int Flags, const timespec *Time,
                    timespec *) {
  return sleepOn(Clock, Flags, *Time);
}

int select(int Count, fd_set *Reading, fd_set *Writing, fd_set *Failing,
           timeval *Limit) {
  if (!Limit || (Count > 0 && (Reading || Writing || Failing)))
    return unsupported("select, other than to sleep,");
  constexpr long PerSecond = Second / Microsecond;
  int64_t Length = nanosecondsOf({Limit->tv_sec + Limit->tv_usec / PerSecond,
                                  Limit->tv_usec % PerSecond * Microsecond});
  if (Length >= 0)
    *Limit = {};
  return rest(Length);
}
