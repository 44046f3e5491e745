/* OpenSHMEM's profiling interface: every shmem_x is also pshmem_x. */

#ifndef MPI2GPU_PSHMEM_H
#define MPI2GPU_PSHMEM_H

#include "shmem.h"

#ifdef __cplusplus
extern "C" {
#endif

#define MPI2GPU_SHMEM_F(R, NAME, PARAMETERS, ...) R pshmem##NAME PARAMETERS;
#include "mpi2gpu/shmem_functions.h"

#ifdef __cplusplus
}
#endif

#endif
