/* Letting other ranks run. */

#ifndef _SCHED_H
#define _SCHED_H

#include <time.h>

__BEGIN_DECLS

int sched_yield(void);

__END_DECLS

#endif
