/* System V's semaphores, which a rank does not have. */

#ifndef _SYS_SEM_H
#define _SYS_SEM_H

#include <sys/ipc.h>

#define SEM_UNDO 0x1000
#define GETVAL 12
#define GETALL 13
#define SETVAL 16
#define SETALL 17

struct sembuf {
  unsigned short sem_num;
  short sem_op;
  short sem_flg;
};

__BEGIN_DECLS

int semget(key_t, int, int) __MPI2GPU_NO_IPC;
int semop(int, struct sembuf *, size_t) __MPI2GPU_NO_IPC;
int semctl(int, int, int, ...) __MPI2GPU_NO_IPC;

__END_DECLS

#endif
