/* MPI 3.1 for C, as programs built with mpi2gpu see it. */

#ifndef MPI2GPU_MPI_H
#define MPI2GPU_MPI_H

/* Programs count on NULL and size_t, which other MPIs' headers bring along. */
#include <stddef.h>

#include "mpi2gpu/mpi_functions.h"
#include "mpi2gpu/pmpi_functions.h"

#endif
