/* Letting other ranks run, and the one processor that a rank sees. */

#ifndef _SCHED_H
#define _SCHED_H

#include <bits/time.h>
#include <time.h>

typedef int pid_t;

#define SCHED_OTHER 0
#define SCHED_FIFO 1
#define SCHED_RR 2

struct sched_param {
  int sched_priority;
};

__BEGIN_DECLS

int sched_yield(void);
int sched_setscheduler(pid_t, int,
                       const struct sched_param *) __MPI2GPU_NO_SERVICE;

#ifdef __USE_GNU
#define CPU_SETSIZE 1024

typedef struct {
  unsigned char __members[CPU_SETSIZE / 8];
} cpu_set_t;

#define CPU_ZERO(set) ((void)__builtin_memset(set, 0, sizeof(cpu_set_t)))
#define CPU_SET(cpu, set)                                                      \
  ((void)((set)->__members[(cpu) / 8] |= 1 << (cpu) % 8))
#define CPU_CLR(cpu, set)                                                      \
  ((void)((set)->__members[(cpu) / 8] &= ~(1 << (cpu) % 8)))
#define CPU_ISSET(cpu, set) ((set)->__members[(cpu) / 8] >> (cpu) % 8 & 1)
#define CPU_COUNT(set) __sched_cpucount(sizeof(cpu_set_t), set)

int __sched_cpucount(size_t, const cpu_set_t *);
int sched_getcpu(void);
int sched_getaffinity(pid_t, size_t, cpu_set_t *);
int sched_setaffinity(pid_t, size_t, const cpu_set_t *);
#endif

__END_DECLS

#endif
