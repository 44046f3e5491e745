// The processor, the pages and the limits that a rank is told of.

#include "platform/Platform.h"
#include "support/System.h"

#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <string.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <unistd.h>

using namespace mpi2gpu;
using namespace mpi2gpu::libc;

int getpagesize() { return PageSize; }

// A rank sees one processor, whose number is 0.
int get_nprocs() { return 1; }
int get_nprocs_conf() { return 1; }
int sched_getcpu() { return 0; }

static bool getAffinity(size_t Size, cpu_set_t *Set) {
  memset(Set, 0, Size);
  if (Size)
    CPU_SET(0, Set);
  return Size;
}

/// As on Linux, a set must hold a processor that the caller may use.
static bool allowsOurProcessor(size_t Size, const cpu_set_t *Set) {
  return Size && CPU_ISSET(0, Set);
}

int sched_getaffinity(pid_t, size_t Size, cpu_set_t *Set) {
  return getAffinity(Size, Set) ? 0 : fail(EINVAL);
}
int sched_setaffinity(pid_t, size_t Size, const cpu_set_t *Set) {
  return allowsOurProcessor(Size, Set) ? 0 : fail(EINVAL);
}
int pthread_getaffinity_np(pthread_t, size_t Size, cpu_set_t *Set) {
  return getAffinity(Size, Set) ? 0 : EINVAL;
}
int pthread_setaffinity_np(pthread_t, size_t Size, const cpu_set_t *Set) {
  return allowsOurProcessor(Size, Set) ? 0 : EINVAL;
}

int __sched_cpucount(size_t Size, const cpu_set_t *Set) {
  int Count = 0;
  while (Size)
    Count += __builtin_popcount(Set->__members[--Size]);
  return Count;
}

long sysconf(int Name) {
  switch (Name) {
  case _SC_CLK_TCK:
    return HZ;
  case _SC_OPEN_MAX:
    return abi::DescriptorLimit;
  case _SC_PAGESIZE:
    return PageSize;
  case _SC_NPROCESSORS_CONF:
  case _SC_NPROCESSORS_ONLN:
    return 1;
  case _SC_PHYS_PAGES:
    return platform::launch().ArenaSize / PageSize;
  case _SC_HOST_NAME_MAX:
    return HOST_NAME_MAX;
  default:
    return fail(EINVAL);
  }
}

int getrlimit(int Resource, rlimit *Limit) {
  if (Resource < 0 || Resource > RLIMIT_AS)
    return fail(EINVAL);
  rlim_t Most = Resource == RLIMIT_NOFILE ? abi::DescriptorLimit
                : Resource == RLIMIT_DATA ? platform::launch().ArenaSize
                                          : RLIM_INFINITY;
  *Limit = {Most, Most};
  return 0;
}
