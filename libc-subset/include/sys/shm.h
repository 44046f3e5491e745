/* System V's shared memory, which a rank does not have. */

#ifndef _SYS_SHM_H
#define _SYS_SHM_H

#include <sys/ipc.h>

#define SHM_R 0400
#define SHM_W 0200
#define SHM_HUGETLB 04000
#define SHM_RDONLY 010000
#define SHM_RND 020000

struct shmid_ds {
  struct ipc_perm shm_perm;
  size_t shm_segsz;
  time_t shm_atime;
  time_t shm_dtime;
  time_t shm_ctime;
  pid_t shm_cpid;
  pid_t shm_lpid;
  unsigned long shm_nattch;
  unsigned long __reserved[2];
};

__BEGIN_DECLS

int shmget(key_t, size_t, int) __MPI2GPU_NO_IPC;
void *shmat(int, const void *, int) __MPI2GPU_NO_IPC;
int shmdt(const void *) __MPI2GPU_NO_IPC;
int shmctl(int, int, struct shmid_ds *) __MPI2GPU_NO_IPC;

__END_DECLS

#endif
