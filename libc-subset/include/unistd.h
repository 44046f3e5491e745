/* Descriptors, paths, sleeping, and who a rank is. */

#ifndef _UNISTD_H
#define _UNISTD_H

#include <bits/null.h>
#include <bits/seek.h>

#ifdef __USE_POSIX
#include <bits/getopt.h>
#endif

typedef unsigned gid_t;
typedef long intptr_t;
typedef long off_t;
typedef int pid_t;
typedef long ssize_t;
typedef unsigned uid_t;
typedef unsigned useconds_t;

#define _POSIX_VERSION 200809L
#define _POSIX_TIMERS 200809L
#define _POSIX_MONOTONIC_CLOCK 200809L

#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2

#define F_OK 0
#define X_OK 1
#define W_OK 2
#define R_OK 4

#define _SC_CLK_TCK 2
#define _SC_OPEN_MAX 4
#define _SC_PAGESIZE 30
#define _SC_PAGE_SIZE _SC_PAGESIZE
#define _SC_NPROCESSORS_CONF 83
#define _SC_NPROCESSORS_ONLN 84
#define _SC_PHYS_PAGES 85
#define _SC_HOST_NAME_MAX 180

__BEGIN_DECLS

int close(int);
int dup(int);
int dup2(int, int);
ssize_t read(int, void *, size_t);
ssize_t write(int, const void *, size_t);
off_t lseek(int, off_t, int);
int fsync(int);
int isatty(int);

int access(const char *, int);
int chdir(const char *);
char *getcwd(char *, size_t);
int link(const char *, const char *);
int rmdir(const char *);
int unlink(const char *);

unsigned sleep(unsigned);
void _exit(int) __MPI2GPU_NORETURN;
long sysconf(int);
pid_t getpid(void);
pid_t getppid(void);
uid_t getuid(void);
uid_t geteuid(void);
gid_t getgid(void);
gid_t getegid(void);
char *getlogin(void);

pid_t fork(void) __MPI2GPU_NO_PROCESSES;
int execl(const char *, const char *, ...) __MPI2GPU_NO_PROCESSES;
int execlp(const char *, const char *, ...) __MPI2GPU_NO_PROCESSES;
int execv(const char *, char *const[]) __MPI2GPU_NO_PROCESSES;
int execve(const char *, char *const[], char *const[]) __MPI2GPU_NO_PROCESSES;
int execvp(const char *, char *const[]) __MPI2GPU_NO_PROCESSES;
int chown(const char *, uid_t, gid_t) __MPI2GPU_NO_SERVICE;
int pipe(int[2]) __MPI2GPU_UNSUPPORTED(
    "a rank has no pipes; this call will fail with ENOSYS");
unsigned alarm(unsigned) __MPI2GPU_UNSUPPORTED(
    "nothing can interrupt a rank; this alarm will never go off");

#if defined __USE_XOPEN2K || defined __USE_XOPEN_EXTENDED
ssize_t pread(int, void *, size_t, off_t);
ssize_t pwrite(int, const void *, size_t, off_t);
int fdatasync(int);
int ftruncate(int, off_t);
int truncate(const char *, off_t);
ssize_t readlink(const char *, char *, size_t);
int symlink(const char *, const char *);
int gethostname(char *, size_t);
#endif

#if defined __USE_MISC || defined __USE_XOPEN_EXTENDED
int getpagesize(void);
int usleep(useconds_t);
#endif

#ifdef __USE_MISC
void sync(void) __MPI2GPU_UNSUPPORTED(
    "a rank can only fsync its own files; this call will have no effect");
long syscall(long, ...) __MPI2GPU_UNSUPPORTED(
    "a rank cannot make system calls; this call will fail with ENOSYS");
void *sbrk(intptr_t) __MPI2GPU_UNSUPPORTED(
    "only malloc can give a rank memory; this call will fail with ENOSYS");
#endif

#ifdef __USE_GNU
extern char **environ;
#endif

#if defined __USE_GNU || defined _LARGEFILE64_SOURCE
typedef long off64_t;

off64_t lseek64(int, off64_t, int);
ssize_t pread64(int, void *, size_t, off64_t);
ssize_t pwrite64(int, const void *, size_t, off64_t);
int ftruncate64(int, off64_t);
#endif

__END_DECLS

#endif
