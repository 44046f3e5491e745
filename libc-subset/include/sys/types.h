/* POSIX's types. */

#ifndef _SYS_TYPES_H
#define _SYS_TYPES_H

#include <bits/null.h>

typedef long blkcnt_t;
typedef long blksize_t;
typedef long clock_t;
typedef int clockid_t;
typedef unsigned long dev_t;
typedef unsigned gid_t;
typedef unsigned long ino_t;
typedef unsigned mode_t;
typedef unsigned long nlink_t;
typedef long off_t;
typedef int pid_t;
typedef long ssize_t;
typedef long time_t;
typedef unsigned uid_t;

typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t;
typedef unsigned char u_int8_t;
typedef unsigned short u_int16_t;
typedef unsigned u_int32_t;
typedef unsigned long u_int64_t;

#if defined __USE_XOPEN || defined __USE_XOPEN2K8
typedef unsigned id_t;
typedef int key_t;
typedef long suseconds_t;
#endif

#if defined __USE_XOPEN2K || defined __USE_XOPEN_EXTENDED
#include <bits/pthread.h>
#endif

#ifdef __USE_XOPEN
typedef unsigned useconds_t;
#endif

#if defined __USE_GNU || defined _LARGEFILE64_SOURCE
typedef long off64_t;
#endif

#ifdef __USE_MISC
typedef char *caddr_t;
typedef unsigned char u_char;
typedef unsigned short u_short;
typedef unsigned u_int;
typedef unsigned long u_long;
typedef unsigned short ushort;
typedef unsigned uint;
typedef unsigned long ulong;

#include <endian.h>
#include <sys/select.h>
#endif

#endif
