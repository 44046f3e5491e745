/* POSIX's limits. The compiler's header of this name has ISO C's. */

#ifndef _LIBC_LIMITS_H_
#define _LIBC_LIMITS_H_

#include <features.h>

#define MB_LEN_MAX 16

#ifdef __USE_ISOC99
#define LLONG_MAX __LONG_LONG_MAX__
#define LLONG_MIN (-__LONG_LONG_MAX__ - 1LL)
#define ULLONG_MAX (__LONG_LONG_MAX__ * 2ULL + 1ULL)
#endif

#ifdef __USE_POSIX
#define _POSIX_HOST_NAME_MAX 255
#define _POSIX_PATH_MAX 256
#define HOST_NAME_MAX 64
#define LINE_MAX 2048
#define LOGIN_NAME_MAX 256
#define NAME_MAX 255
#define PATH_MAX 4096
#define PIPE_BUF 4096
#define SSIZE_MAX __LONG_MAX__
#endif

#ifdef __USE_XOPEN
#define LONG_BIT 64
#define WORD_BIT 32
#endif

#endif
