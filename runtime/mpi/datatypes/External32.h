// The portable representation: big-endian numbers of sizes that the standard
// fixes, end to end.

#ifndef MPI2GPU_MPI_DATATYPES_EXTERNAL32_H
#define MPI2GPU_MPI_DATATYPES_EXTERNAL32_H

#include "mpi/Datatype.h"

namespace mpi2gpu::mpi {

// `Data` is a whole number of elements of `Type`.
void encodeExternal32(char *Output, const Buffer &Data, const Datatype &Type);
void decodeExternal32(const Buffer &Data, const Datatype &Type,
                      const char *Input);

} // namespace mpi2gpu::mpi

#endif
