/* Which names the other headers show. The rules and the macros' names are
 * glibc's, since programs use POSIX's names for their own things where glibc
 * hides them. */

#ifndef _FEATURES_H
#define _FEATURES_H

#ifdef _GNU_SOURCE
#undef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE 1
#undef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700
#define __USE_GNU 1
#endif

#if defined _DEFAULT_SOURCE || defined _BSD_SOURCE || defined _SVID_SOURCE ||  \
    !(defined __STRICT_ANSI__ || defined _ISOC99_SOURCE ||                     \
      defined _ISOC11_SOURCE || defined _POSIX_SOURCE ||                       \
      defined _POSIX_C_SOURCE || defined _XOPEN_SOURCE)
#undef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE 1
#undef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#define __USE_MISC 1
#endif

#ifdef _XOPEN_SOURCE
#define __USE_XOPEN 1
#endif
#if _XOPEN_SOURCE - 0 >= 500 || defined _XOPEN_SOURCE_EXTENDED
#define __USE_XOPEN_EXTENDED 1
#endif
#if defined _POSIX_SOURCE || defined _POSIX_C_SOURCE ||                        \
    defined _XOPEN_SOURCE || defined _REENTRANT || !defined __STRICT_ANSI__
#define __USE_POSIX 1
#endif
#if _POSIX_C_SOURCE - 0 >= 200112L || _XOPEN_SOURCE - 0 >= 600 ||              \
    !(defined __STRICT_ANSI__ || defined _POSIX_C_SOURCE ||                    \
      defined _XOPEN_SOURCE)
#define __USE_XOPEN2K 1
#endif
#if _POSIX_C_SOURCE - 0 >= 200809L || _XOPEN_SOURCE - 0 >= 700 ||              \
    !(defined __STRICT_ANSI__ || defined _POSIX_C_SOURCE ||                    \
      defined _XOPEN_SOURCE)
#define __USE_XOPEN2K8 1
#endif
#if __STDC_VERSION__ - 0 >= 199901L || defined __cplusplus ||                  \
    defined _ISOC99_SOURCE || defined _ISOC11_SOURCE || defined __USE_XOPEN2K
#define __USE_ISOC99 1
#endif
#if __STDC_VERSION__ - 0 >= 201112L || defined __cplusplus ||                  \
    defined _ISOC11_SOURCE || defined __USE_GNU
#define __USE_ISOC11 1
#endif

#ifdef __cplusplus
#define __BEGIN_DECLS extern "C" {
#define __END_DECLS }
#else
#define __BEGIN_DECLS
#define __END_DECLS
#endif

#define __WORDSIZE 64

/* glibc's own names for integers, which nearly all its headers show. */
typedef signed char __int8_t;
typedef short __int16_t;
typedef int __int32_t;
typedef long __int64_t;
typedef unsigned char __uint8_t;
typedef unsigned short __uint16_t;
typedef unsigned __uint32_t;
typedef unsigned long __uint64_t;

#define __MPI2GPU_NORETURN __attribute__((__noreturn__))
#define __MPI2GPU_MALLOC __attribute__((__malloc__))
#define __MPI2GPU_PRINTF(format, first)                                        \
  __attribute__((__format__(__printf__, format, first)))
#define __MPI2GPU_SCANF(format, first)                                         \
  __attribute__((__format__(__scanf__, format, first)))

/* A call that links, but fails when it is run. */
#define __MPI2GPU_UNSUPPORTED(why)                                             \
  __attribute__((__diagnose_if__(1, why, "warning")))
#define __MPI2GPU_NO_PROCESSES                                                 \
  __MPI2GPU_UNSUPPORTED(                                                       \
      "a rank cannot start a process; this call will fail with ENOSYS")
#define __MPI2GPU_NO_NETWORK                                                   \
  __MPI2GPU_UNSUPPORTED(                                                       \
      "a rank has no network but MPI; this call will fail with ENOSYS")
#define __MPI2GPU_NO_IPC                                                       \
  __MPI2GPU_UNSUPPORTED(                                                       \
      "ranks share memory only through MPI; this call will fail with ENOSYS")
#define __MPI2GPU_NO_SERVICE                                                   \
  __MPI2GPU_UNSUPPORTED(                                                       \
      "the host does not do this for a rank; this call will fail with ENOSYS")

#endif
