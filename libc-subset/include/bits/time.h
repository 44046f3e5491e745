/* The two structures that hold a time. */

#ifndef _BITS_TIME_H
#define _BITS_TIME_H

typedef long time_t;

struct timespec {
  time_t tv_sec;
  long tv_nsec;
};

struct timeval {
  time_t tv_sec;
  long tv_usec;
};

#endif
