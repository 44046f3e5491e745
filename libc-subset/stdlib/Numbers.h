// Numbers from text, for the strto family and scanf.

#ifndef MPI2GPU_LIBC_STDLIB_NUMBERS_H
#define MPI2GPU_LIBC_STDLIB_NUMBERS_H

#include "support/System.h"

namespace mpi2gpu::libc {

/// An integer, put together digit by digit.
struct Integer {
  bool Negative = false;
  bool Overflowed = false;
  uint64_t Magnitude = 0;

  void append(int Digit, int Base) {
    Overflowed |= __builtin_mul_overflow(Magnitude, Base, &Magnitude);
    Overflowed |= __builtin_add_overflow(Magnitude, Digit, &Magnitude);
  }

  /// What strtol or strtoul returns. A value out of range sets errno.
  uint64_t value(bool Signed) const {
    uint64_t Limit = Signed ? uint64_t{INT64_MAX} + Negative : UINT64_MAX;
    if (!Overflowed && Magnitude <= Limit)
      return Negative ? 0 - Magnitude : Magnitude;
    errno = ERANGE;
    return Limit;
  }
};

/// Like strtod. With `IsFloat` it rounds once, as strtof does.
double parseReal(const char *Text, char **End, bool IsFloat);

} // namespace mpi2gpu::libc

#endif
