/* System V's keys, for facilities that a rank does not have. */

#ifndef _SYS_IPC_H
#define _SYS_IPC_H

#include <sys/types.h>

#define IPC_PRIVATE 0
#define IPC_CREAT 01000
#define IPC_EXCL 02000
#define IPC_NOWAIT 04000
#define IPC_RMID 0
#define IPC_SET 1
#define IPC_STAT 2

typedef int key_t;

struct ipc_perm {
  key_t __key;
  uid_t uid;
  gid_t gid;
  uid_t cuid;
  gid_t cgid;
  mode_t mode;
  unsigned long __reserved[3];
};

__BEGIN_DECLS

key_t ftok(const char *, int) __MPI2GPU_NO_IPC;

__END_DECLS

#endif
