// Calls that cannot work on a GPU. They link, since programs often hold them on
// paths that are never taken.

#include "support/System.h"

#include <dirent.h>
#include <dlfcn.h>
#include <execinfo.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace mpi2gpu::libc;

pid_t fork() { return unsupported("fork"); }
int execl(const char *, const char *, ...) { return unsupported("execl"); }
int execlp(const char *, const char *, ...) { return unsupported("execlp"); }
int execv(const char *, char *const[]) { return unsupported("execv"); }
int execvp(const char *, char *const[]) { return unsupported("execvp"); }
int execve(const char *, char *const[], char *const[]) {
  return unsupported("execve");
}
long syscall(long, ...) { return unsupported("syscall"); }
int ioctl(int, unsigned long, ...) { return unsupported("ioctl"); }
int fcntl(int, int, ...) { return unsupported("fcntl"); }
void sync() { unsupported("sync"); }
int flock(int, int) { return unsupported("flock"); }
int mlock(const void *, size_t) { return unsupported("mlock"); }
int munlock(const void *, size_t) { return unsupported("munlock"); }
int setitimer(int, const itimerval *, itimerval *) {
  return unsupported("setitimer");
}
void *sbrk(intptr_t) {
  return reinterpret_cast<void *>(intptr_t{unsupported("sbrk")});
}
int pipe(int[2]) { return unsupported("pipe"); }
int setrlimit(int, const rlimit *) { return unsupported("setrlimit"); }
int sched_setscheduler(pid_t, int, const struct sched_param *) {
  return unsupported("sched_setscheduler");
}
int dirfd(DIR *) { return unsupported("dirfd"); }
int chown(const char *, uid_t, gid_t) { return unsupported("chown"); }
int fchmod(int, mode_t) { return unsupported("fchmod"); }
int mkfifo(const char *, mode_t) { return unsupported("mkfifo"); }
int mknod(const char *, mode_t, dev_t) { return unsupported("mknod"); }
int fstatfs(int, struct statfs *) { return unsupported("fstatfs"); }
int fstatvfs(int, struct statvfs *) { return unsupported("fstatvfs"); }
int msync(void *, size_t, int) { return unsupported("msync"); }
int mprotect(void *, size_t, int) { return unsupported("mprotect"); }
int mlockall(int) { return unsupported("mlockall"); }
int munlockall() { return unsupported("munlockall"); }
int shm_open(const char *, int, mode_t) { return unsupported("shm_open"); }
int shm_unlink(const char *) { return unsupported("shm_unlink"); }

/// A null command asks whether there is a shell.
int system(const char *Command) { return Command ? unsupported("system") : 0; }

FILE *popen(const char *, const char *) {
  unsupported("popen");
  return nullptr;
}

int pclose(FILE *) { return fail(ECHILD); }
pid_t wait(int *) { return fail(ECHILD); }
pid_t waitpid(pid_t, int *, int) { return fail(ECHILD); }

unsigned alarm(unsigned Seconds) {
  if (Seconds)
    unsupported("alarm");
  return 0;
}

int pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *),
                   void *) {
  unsupported("pthread_create");
  return ENOSYS;
}

static bool LoadingFailed;

static void *failToLoad(const char *Function) {
  unsupported(Function);
  LoadingFailed = true;
  return nullptr;
}

void *dlopen(const char *, int) { return failToLoad("dlopen"); }
void *dlsym(void *, const char *) { return failToLoad("dlsym"); }

int dlclose(void *) {
  LoadingFailed = true;
  return fail(EINVAL);
}

char *dlerror() {
  const char *Reason = LoadingFailed ? "a rank cannot load code" : nullptr;
  LoadingFailed = false;
  return const_cast<char *>(Reason);
}

// A GPU thread cannot walk its stack, so there is never a frame to name.
int backtrace(void **, int) { return 0; }
char **backtrace_symbols(void *const *, int) { return failNull(ENOSYS); }
void backtrace_symbols_fd(void *const *, int, int) {}
