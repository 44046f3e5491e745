/* Opening files. */

#ifndef _FCNTL_H
#define _FCNTL_H

#include <bits/seek.h>
#include <bits/stat.h>

typedef int pid_t;

#define O_RDONLY 00
#define O_WRONLY 01
#define O_RDWR 02
#define O_ACCMODE 03
#define O_CREAT 0100
#define O_EXCL 0200
#define O_NOCTTY 0400
#define O_TRUNC 01000
#define O_APPEND 02000
#define O_NONBLOCK 04000
#define O_NDELAY O_NONBLOCK
#define O_DSYNC 010000
#define O_DIRECTORY 0200000
#define O_NOFOLLOW 0400000
#define O_CLOEXEC 02000000
#define O_SYNC 04010000
#define O_LARGEFILE 0
#ifdef __USE_GNU
#define O_DIRECT 040000
#endif

#define F_GETFD 1
#define F_SETFD 2
#define F_GETFL 3
#define F_SETFL 4
#define F_GETLK 5
#define F_SETLK 6
#define F_SETLKW 7
#define FD_CLOEXEC 1
#define F_RDLCK 0
#define F_WRLCK 1
#define F_UNLCK 2

struct flock {
  short l_type;
  short l_whence;
  off_t l_start;
  off_t l_len;
  pid_t l_pid;
};

#ifdef __USE_MISC
#define F_OK 0
#define X_OK 1
#define W_OK 2
#define R_OK 4
#endif

__BEGIN_DECLS

int open(const char *, int, ...);
int creat(const char *, mode_t);
int fcntl(int, int, ...)
    __MPI2GPU_UNSUPPORTED("a rank cannot lock a file or change its flags; this "
                          "call will fail with ENOSYS");

#ifdef __USE_XOPEN2K
#define POSIX_FADV_NORMAL 0
#define POSIX_FADV_RANDOM 1
#define POSIX_FADV_SEQUENTIAL 2
#define POSIX_FADV_WILLNEED 3
#define POSIX_FADV_DONTNEED 4
#define POSIX_FADV_NOREUSE 5

int posix_fadvise(int, off_t, off_t, int);
int posix_fallocate(int, off_t, off_t);
#endif

#if defined __USE_GNU || defined _LARGEFILE64_SOURCE
typedef long off64_t;

int open64(const char *, int, ...);
int creat64(const char *, mode_t);
#endif

__END_DECLS

#endif
