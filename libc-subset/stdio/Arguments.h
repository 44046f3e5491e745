// What the printf and scanf families share.

#ifndef MPI2GPU_LIBC_STDIO_ARGUMENTS_H
#define MPI2GPU_LIBC_STDIO_ARGUMENTS_H

#include <stdarg.h>
#include <stdint.h>

/// The body of a function whose last named parameter is `Format`.
#define RETURN_WITH_ARGUMENTS(Function, ...)                                   \
  va_list Arguments;                                                           \
  va_start(Arguments, Format);                                                 \
  int Result = Function(__VA_ARGS__, Format, Arguments);                       \
  va_end(Arguments);                                                           \
  return Result

namespace mpi2gpu::libc {

inline void storeInteger(void *Into, uint8_t Size, uint64_t Value) {
  if (Size == 1)
    *static_cast<uint8_t *>(Into) = Value;
  else if (Size == 2)
    *static_cast<uint16_t *>(Into) = Value;
  else if (Size == 4)
    *static_cast<uint32_t *>(Into) = Value;
  else
    *static_cast<uint64_t *>(Into) = Value;
}

} // namespace mpi2gpu::libc

#endif
