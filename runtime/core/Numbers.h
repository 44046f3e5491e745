// Arithmetic on one number of any type, widened to 64 bits. That changes no
// result: a float sum or product rounded by way of double is the same.

#ifndef MPI2GPU_CORE_NUMBERS_H
#define MPI2GPU_CORE_NUMBERS_H

#include "core/Arithmetic.h"

namespace mpi2gpu::core {

/// An integer extended to 64 bits, or the bits of a double.
using Wide = uint64_t;

inline double real(Wide Bits) { return __builtin_bit_cast(double, Bits); }
inline Wide wide(double Value) { return __builtin_bit_cast(Wide, Value); }

Wide loadNumber(const char *At, Number Type);
void storeNumber(char *At, Number Type, Wide Value);

bool isLess(Wide A, Wide B, Number Type);

/// `A Op B`, for the operators up to `LogicalXor`. The result may be an operand
/// of the same operator again.
Wide combineNumbers(Operator Op, Number Type, Wide A, Wide B);

} // namespace mpi2gpu::core

#endif
