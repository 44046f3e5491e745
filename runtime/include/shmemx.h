/* What mpi2gpu adds to OpenSHMEM. */

#ifndef MPI2GPU_SHMEMX_H
#define MPI2GPU_SHMEMX_H

#include "shmem.h"

/* Kinds of atomic operation, in any interface. */
#define SHMEMX_ATOMIC_SWAP 1 /* Also fetch, set and compare-and-swap. */
#define SHMEMX_ATOMIC_ADD 2
#define SHMEMX_ATOMIC_BITWISE 3
#define SHMEMX_ATOMIC_REAL_ADD 4
#define SHMEMX_ATOMIC_OTHER 5 /* Such as minimum, maximum and product. */

/* Mechanisms, fastest first. */
#define SHMEMX_BY_HARDWARE 1
#define SHMEMX_BY_COMPARE_SWAP 2
#define SHMEMX_BY_LOCK 3
#define SHMEMX_BY_OWNER 4

#ifdef __cplusplus
extern "C" {
#endif

/* How the caller's operation on one aligned number of `size` bytes at `pe` is
 * carried out. */
int shmemx_atomic_mechanism(int kind, size_t size, int pe);

#ifdef __cplusplus
}
#endif

#endif
