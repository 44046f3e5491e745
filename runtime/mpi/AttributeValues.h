// An attribute is a pointer. One that Fortran has set points to its integer,
// which is what C must get (MPI 3.1, section 17.2.7).

#ifndef MPI2GPU_MPI_ATTRIBUTEVALUES_H
#define MPI2GPU_MPI_ATTRIBUTEVALUES_H

#include "mpi2gpu/mpi_functions.h"

namespace mpi2gpu::mpi {

/// The value lasts until all who have retained it have released it.
void *valueForInteger(MPI_Aint Integer);

/// What Fortran gets: its own integer, or C's pointer as one.
MPI_Aint integerOfValue(void *Value);

/// These leave C's pointers alone.
void retainValue(void *Value);
void releaseValue(void *Value);

} // namespace mpi2gpu::mpi

#endif
