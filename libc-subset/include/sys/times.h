/* The time that a rank has used. */

#ifndef _SYS_TIMES_H
#define _SYS_TIMES_H

#include <features.h>

typedef long clock_t;

struct tms {
  clock_t tms_utime;
  clock_t tms_stime;
  clock_t tms_cutime;
  clock_t tms_cstime;
};

__BEGIN_DECLS

clock_t times(struct tms *);

__END_DECLS

#endif
