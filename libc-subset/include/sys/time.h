/* The time of day. */

#ifndef _SYS_TIME_H
#define _SYS_TIME_H

#include <bits/time.h>
#include <sys/select.h>

#define ITIMER_REAL 0
#define ITIMER_VIRTUAL 1
#define ITIMER_PROF 2

struct itimerval {
  struct timeval it_interval;
  struct timeval it_value;
};

#ifdef __USE_MISC
struct timezone {
  int tz_minuteswest;
  int tz_dsttime;
};

#define timerisset(time) ((time)->tv_sec || (time)->tv_usec)
#define timerclear(time) ((time)->tv_sec = (time)->tv_usec = 0)
#define timercmp(a, b, is)                                                     \
  ((a)->tv_sec == (b)->tv_sec ? (a)->tv_usec is(b)->tv_usec                    \
                              : (a)->tv_sec is(b)->tv_sec)
#define timeradd(a, b, sum)                                                    \
  ((void)((sum)->tv_sec = (a)->tv_sec + (b)->tv_sec,                           \
          ((sum)->tv_usec = (a)->tv_usec + (b)->tv_usec) >= 1000000 &&         \
              (++(sum)->tv_sec, (sum)->tv_usec -= 1000000)))
#define timersub(a, b, rest)                                                   \
  ((void)((rest)->tv_sec = (a)->tv_sec - (b)->tv_sec,                          \
          ((rest)->tv_usec = (a)->tv_usec - (b)->tv_usec) < 0 &&               \
              (--(rest)->tv_sec, (rest)->tv_usec += 1000000)))
#endif

__BEGIN_DECLS

int gettimeofday(struct timeval *, void *);
int setitimer(int, const struct itimerval *, struct itimerval *)
    __MPI2GPU_UNSUPPORTED(
        "nothing can interrupt a rank; this call will fail with ENOSYS");

__END_DECLS

#endif
