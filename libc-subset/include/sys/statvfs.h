/* The status of a file system. */

#ifndef _SYS_STATVFS_H
#define _SYS_STATVFS_H

#include <features.h>

typedef unsigned long fsblkcnt_t;
typedef unsigned long fsfilcnt_t;

#define ST_RDONLY 1
#define ST_NOSUID 2

struct statvfs {
  unsigned long f_bsize;
  unsigned long f_frsize;
  fsblkcnt_t f_blocks;
  fsblkcnt_t f_bfree;
  fsblkcnt_t f_bavail;
  fsfilcnt_t f_files;
  fsfilcnt_t f_ffree;
  fsfilcnt_t f_favail;
  unsigned long f_fsid;
  unsigned long f_flag;
  unsigned long f_namemax;
  int __reserved[6];
};

__BEGIN_DECLS

int statvfs(const char *, struct statvfs *);
int fstatvfs(int, struct statvfs *) __MPI2GPU_NO_SERVICE;

__END_DECLS

#endif
