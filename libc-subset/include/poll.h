/* Waiting on descriptors, which a rank cannot do. */

#ifndef _POLL_H
#define _POLL_H

#include <features.h>

#define POLLIN 0x1
#define POLLPRI 0x2
#define POLLOUT 0x4
#define POLLERR 0x8
#define POLLHUP 0x10
#define POLLNVAL 0x20

typedef unsigned long nfds_t;

struct pollfd {
  int fd;
  short events;
  short revents;
};

__BEGIN_DECLS

int poll(struct pollfd *, nfds_t, int) __MPI2GPU_NO_SERVICE;

__END_DECLS

#endif
