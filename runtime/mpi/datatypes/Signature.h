// What the bytes of a type's stream mean: its sequence of basic types.

#ifndef MPI2GPU_MPI_DATATYPES_SIGNATURE_H
#define MPI2GPU_MPI_DATATYPES_SIGNATURE_H

#include "mpi/Datatype.h"

namespace mpi2gpu::mpi {

/// How many basic elements a type has. MPI_2INT and its like have two.
size_t elementsIn(const Datatype &Type);

/// A type's size in the representation "external32".
size_t externalSizeOf(const Datatype &Type);
/// The same of the first number of a predefined type.
size_t externalSizeOfFirst(const Datatype &Predefined);

/// Copies of one predefined type, end to end in a stream.
struct BasicRun {
  const Datatype *Type;
  size_t Size;
};

/// The run from `Offset` on in an array of `Type`; it need not be the longest.
BasicRun basicRunAt(const Datatype &Type, size_t Offset);

} // namespace mpi2gpu::mpi

#endif
