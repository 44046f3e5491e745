/* select, as far as programs use it to sleep. */

#ifndef _SYS_SELECT_H
#define _SYS_SELECT_H

#include <bits/sigset.h>
#include <bits/time.h>
#include <features.h>

typedef long suseconds_t;

#define FD_SETSIZE 1024

typedef struct {
  unsigned long __bits[FD_SETSIZE / 64];
} fd_set;

#define FD_ZERO(set) ((void)__builtin_memset(set, 0, sizeof(fd_set)))
#define FD_SET(fd, set) ((void)((set)->__bits[(fd) / 64] |= 1UL << (fd) % 64))
#define FD_CLR(fd, set)                                                        \
  ((void)((set)->__bits[(fd) / 64] &= ~(1UL << (fd) % 64)))
#define FD_ISSET(fd, set) ((int)((set)->__bits[(fd) / 64] >> (fd) % 64 & 1))

__BEGIN_DECLS

int select(int, fd_set *, fd_set *, fd_set *, struct timeval *);

__END_DECLS

#endif
