/* Sockets, which a rank does not have. */

#ifndef _SYS_SOCKET_H
#define _SYS_SOCKET_H

#include <sys/types.h>
#include <sys/uio.h>

#define AF_UNSPEC 0
#define AF_UNIX 1
#define AF_LOCAL 1
#define AF_INET 2
#define AF_INET6 10
#define PF_UNSPEC 0
#define PF_UNIX 1
#define PF_LOCAL 1
#define PF_INET 2
#define PF_INET6 10

#define SOCK_STREAM 1
#define SOCK_DGRAM 2
#define SOCK_RAW 3

#define SOL_SOCKET 1
#define SOMAXCONN 4096
#define SO_REUSEADDR 2
#define SO_ERROR 4
#define SO_BROADCAST 6
#define SO_SNDBUF 7
#define SO_RCVBUF 8
#define SO_KEEPALIVE 9
#define SO_LINGER 13
#define SO_REUSEPORT 15
#define SO_RCVTIMEO 20
#define SO_SNDTIMEO 21

#define MSG_PEEK 0x2
#define MSG_DONTWAIT 0x40
#define MSG_WAITALL 0x100
#define MSG_NOSIGNAL 0x4000

#define SHUT_RD 0
#define SHUT_WR 1
#define SHUT_RDWR 2

typedef unsigned socklen_t;
typedef unsigned short sa_family_t;

struct sockaddr {
  sa_family_t sa_family;
  char sa_data[14];
};

struct sockaddr_storage {
  sa_family_t ss_family;
  unsigned long __reserved[15];
};

struct linger {
  int l_onoff;
  int l_linger;
};

__BEGIN_DECLS

int socket(int, int, int) __MPI2GPU_NO_NETWORK;
int socketpair(int, int, int, int[2]) __MPI2GPU_NO_NETWORK;
int bind(int, const struct sockaddr *, socklen_t) __MPI2GPU_NO_NETWORK;
int listen(int, int) __MPI2GPU_NO_NETWORK;
int accept(int, struct sockaddr *, socklen_t *) __MPI2GPU_NO_NETWORK;
int connect(int, const struct sockaddr *, socklen_t) __MPI2GPU_NO_NETWORK;
int shutdown(int, int) __MPI2GPU_NO_NETWORK;
int getsockname(int, struct sockaddr *, socklen_t *) __MPI2GPU_NO_NETWORK;
int getpeername(int, struct sockaddr *, socklen_t *) __MPI2GPU_NO_NETWORK;
int getsockopt(int, int, int, void *, socklen_t *) __MPI2GPU_NO_NETWORK;
int setsockopt(int, int, int, const void *, socklen_t) __MPI2GPU_NO_NETWORK;
ssize_t send(int, const void *, size_t, int) __MPI2GPU_NO_NETWORK;
ssize_t recv(int, void *, size_t, int) __MPI2GPU_NO_NETWORK;
ssize_t sendto(int, const void *, size_t, int, const struct sockaddr *,
               socklen_t) __MPI2GPU_NO_NETWORK;
ssize_t recvfrom(int, void *, size_t, int, struct sockaddr *,
                 socklen_t *) __MPI2GPU_NO_NETWORK;

__END_DECLS

#endif
