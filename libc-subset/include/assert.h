/* Assertions. This header may be included again, with another NDEBUG. */

#ifndef _ASSERT_H
#define _ASSERT_H

#include <features.h>

#if defined __USE_ISOC11 && !defined __cplusplus &&                            \
    __STDC_VERSION__ - 0 < 202311L
#define static_assert _Static_assert
#endif

__BEGIN_DECLS

void __mpi2gpu_assert_failed(const char *, const char *, int)
    __MPI2GPU_NORETURN;

__END_DECLS

#endif

#undef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...)                                                            \
  ((__VA_ARGS__) ? (void)0                                                     \
                 : __mpi2gpu_assert_failed(#__VA_ARGS__, __FILE__, __LINE__))
#endif
