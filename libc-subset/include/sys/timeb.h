/* The time of day, in milliseconds. */

#ifndef _SYS_TIMEB_H
#define _SYS_TIMEB_H

#include <bits/time.h>
#include <features.h>

struct timeb {
  time_t time;
  unsigned short millitm;
  short timezone;
  short dstflag;
};

__BEGIN_DECLS

int ftime(struct timeb *);

__END_DECLS

#endif
