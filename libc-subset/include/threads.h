/* ISO C's threads, for a program that never has more than one. */

#ifndef _THREADS_H
#define _THREADS_H

#include <bits/time.h>
#include <time.h>

#if !defined __cplusplus && __STDC_VERSION__ - 0 < 202311L
#define thread_local _Thread_local
#endif
#define ONCE_FLAG_INIT {0}
#define TSS_DTOR_ITERATIONS 4

enum { thrd_success, thrd_busy, thrd_error, thrd_nomem, thrd_timedout };
enum { mtx_plain, mtx_recursive, mtx_timed };

typedef unsigned long thrd_t;
typedef unsigned tss_t;
typedef int (*thrd_start_t)(void *);
typedef void (*tss_dtor_t)(void *);

typedef struct {
  int __done;
} once_flag;

typedef struct {
  int __type;
  int __depth;
  long __reserved[4];
} mtx_t;

typedef struct {
  long __reserved[6];
} cnd_t;

__BEGIN_DECLS

int thrd_create(thrd_t *, thrd_start_t, void *) __MPI2GPU_UNSUPPORTED(
    "a rank is a single thread; this call will fail with ENOSYS");
int thrd_join(thrd_t, int *);
int thrd_detach(thrd_t);
void thrd_exit(int) __MPI2GPU_NORETURN;
thrd_t thrd_current(void);
int thrd_equal(thrd_t, thrd_t);
int thrd_sleep(const struct timespec *, struct timespec *);
void thrd_yield(void);
void call_once(once_flag *, void (*)(void));

int mtx_init(mtx_t *, int);
void mtx_destroy(mtx_t *);
int mtx_lock(mtx_t *);
int mtx_trylock(mtx_t *);
int mtx_timedlock(mtx_t *, const struct timespec *);
int mtx_unlock(mtx_t *);

int cnd_init(cnd_t *);
void cnd_destroy(cnd_t *);
int cnd_signal(cnd_t *);
int cnd_broadcast(cnd_t *);
int cnd_wait(cnd_t *, mtx_t *);
int cnd_timedwait(cnd_t *, mtx_t *, const struct timespec *);

int tss_create(tss_t *, tss_dtor_t);
void tss_delete(tss_t);
void *tss_get(tss_t);
int tss_set(tss_t, void *);

__END_DECLS

#endif
