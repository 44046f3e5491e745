/* The status of a file system, in Linux's form. */

#ifndef _SYS_STATFS_H
#define _SYS_STATFS_H

#include <features.h>

struct statfs {
  long f_type;
  long f_bsize;
  unsigned long f_blocks;
  unsigned long f_bfree;
  unsigned long f_bavail;
  unsigned long f_files;
  unsigned long f_ffree;
  struct {
    int __val[2];
  } f_fsid;
  long f_namelen;
  long f_frsize;
  long f_flags;
  long f_spare[4];
};

__BEGIN_DECLS

int statfs(const char *, struct statfs *);
int fstatfs(int, struct statfs *) __MPI2GPU_NO_SERVICE;

__END_DECLS

#endif
