/* Declares what libpnbc provides, for an MPI that is older than 4.0. Include it
 * after mpi.h, or in its place, or give the compiler `-include pnbc.h`. */

#ifndef PNBC_H
#define PNBC_H

#include "pnbc/collectives.h"
#include <mpi.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define PNBC_DECLARE_MPI(Name, name, parameters, arguments)                    \
  int MPI_##Name##_init(PNBC_LIST parameters, MPI_Info info,                   \
                        MPI_Request *request);
#define PNBC_DECLARE_MPIX(Name, name, parameters, arguments)                   \
  int MPIX_##Name##_init(PNBC_LIST parameters, MPI_Info info,                  \
                         MPI_Request *request);
/* NOLINTEND(bugprone-macro-parentheses) */

PNBC_COLLECTIVES(PNBC_DECLARE_MPIX)

#if MPI_VERSION < 4
PNBC_COLLECTIVES(PNBC_DECLARE_MPI)

int MPI_Psend_init(const void *buffer, int partitions, MPI_Count count,
                   MPI_Datatype type, int dest, int tag, MPI_Comm comm,
                   MPI_Info info, MPI_Request *request);
int MPI_Precv_init(void *buffer, int partitions, MPI_Count count,
                   MPI_Datatype type, int source, int tag, MPI_Comm comm,
                   MPI_Info info, MPI_Request *request);
int MPI_Pready(int partition, MPI_Request request);
int MPI_Pready_range(int low, int high, MPI_Request request);
int MPI_Pready_list(int length, const int partitions[], MPI_Request request);
int MPI_Parrived(MPI_Request request, int partition, int *flag);
#endif

#undef PNBC_DECLARE_MPI
#undef PNBC_DECLARE_MPIX

#ifdef __cplusplus
}
#endif

#endif
