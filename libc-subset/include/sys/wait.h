/* Waiting for child processes, of which a rank has none. */

#ifndef _SYS_WAIT_H
#define _SYS_WAIT_H

#include <bits/waitstatus.h>
#include <signal.h>

typedef int pid_t;

__BEGIN_DECLS

pid_t wait(int *);
pid_t waitpid(pid_t, int *, int);

__END_DECLS

#endif
