// Reduction operators.

#ifndef MPI2GPU_MPI_OPERATOR_H
#define MPI2GPU_MPI_OPERATOR_H

#include "mpi/Datatype.h"

namespace mpi2gpu::mpi {

/// `Custom` if the handle is not a predefined operator's.
core::Operator predefinedOperator(MPI_Op Op);

/// The predefined type that `Op` would work on in `Type`. Rejects a type that
/// has none, or one to which the operator does not apply.
const Datatype *findOperands(core::Operator Op, const Datatype &Type);

/// Checks that a collective can reduce `Type` with `Op`, and sets `Bound`. That
/// stays valid when the operator is freed.
bool bindOperator(core::Reduction &Bound, MPI_Op Op, const Datatype &Type);

/// `InOut = In Op InOut` for buffers of one size and any layouts, both wholly
/// made of `Basic`.
void combine(core::Operator Op, const Datatype &Basic, const Buffer &In,
             const Buffer &InOut);

} // namespace mpi2gpu::mpi

#endif
