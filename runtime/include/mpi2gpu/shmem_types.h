/* The types for which OpenSHMEM has functions. The declarations, the generic
 * names and the definitions are all made from these lists.
 *
 * A list applies `X` to each type and its name. A _DISTINCT list holds no type
 * twice, as _Generic needs, and the full one adds the other names of those. */

#ifndef MPI2GPU_SHMEM_TYPES_H
#define MPI2GPU_SHMEM_TYPES_H

/* clang-format off */
#define MPI2GPU_SHMEM_SIGNED(X, ...)                                           \
  X(int, int, __VA_ARGS__)                                                     \
  X(long, long, __VA_ARGS__)                                                   \
  X(long long, longlong, __VA_ARGS__)
#define MPI2GPU_SHMEM_UNSIGNED(X, ...)                                         \
  X(unsigned, uint, __VA_ARGS__)                                               \
  X(unsigned long, ulong, __VA_ARGS__)                                         \
  X(unsigned long long, ulonglong, __VA_ARGS__)
#define MPI2GPU_SHMEM_SHORT(X, ...)                                            \
  X(short, short, __VA_ARGS__)                                                 \
  X(unsigned short, ushort, __VA_ARGS__)
#define MPI2GPU_SHMEM_REAL(X, ...)                                             \
  X(float, float, __VA_ARGS__)                                                 \
  X(double, double, __VA_ARGS__)
#define MPI2GPU_SHMEM_EXACT_SIGNED(X, ...)                                     \
  X(int32_t, int32, __VA_ARGS__)                                               \
  X(int64_t, int64, __VA_ARGS__)
#define MPI2GPU_SHMEM_EXACT_UNSIGNED(X, ...)                                   \
  X(uint32_t, uint32, __VA_ARGS__)                                             \
  X(uint64_t, uint64, __VA_ARGS__)
#define MPI2GPU_SHMEM_ALIASES(X, ...)                                          \
  MPI2GPU_SHMEM_EXACT_SIGNED(X, __VA_ARGS__)                                   \
  MPI2GPU_SHMEM_EXACT_UNSIGNED(X, __VA_ARGS__)                                 \
  X(size_t, size, __VA_ARGS__)                                                 \
  X(ptrdiff_t, ptrdiff, __VA_ARGS__)

/* Add, increment, and compare-and-swap. */
#define MPI2GPU_SHMEM_STANDARD_DISTINCT(X, ...)                                \
  MPI2GPU_SHMEM_SIGNED(X, __VA_ARGS__)                                         \
  MPI2GPU_SHMEM_UNSIGNED(X, __VA_ARGS__)
#define MPI2GPU_SHMEM_STANDARD(X, ...)                                         \
  MPI2GPU_SHMEM_STANDARD_DISTINCT(X, __VA_ARGS__)                              \
  MPI2GPU_SHMEM_ALIASES(X, __VA_ARGS__)

/* Fetch, set and swap. */
#define MPI2GPU_SHMEM_EXTENDED_DISTINCT(X, ...)                                \
  MPI2GPU_SHMEM_STANDARD_DISTINCT(X, __VA_ARGS__)                              \
  MPI2GPU_SHMEM_REAL(X, __VA_ARGS__)
#define MPI2GPU_SHMEM_EXTENDED(X, ...)                                         \
  MPI2GPU_SHMEM_EXTENDED_DISTINCT(X, __VA_ARGS__)                              \
  MPI2GPU_SHMEM_ALIASES(X, __VA_ARGS__)

#define MPI2GPU_SHMEM_BITWISE_DISTINCT(X, ...)                                 \
  MPI2GPU_SHMEM_UNSIGNED(X, __VA_ARGS__)                                       \
  MPI2GPU_SHMEM_EXACT_SIGNED(X, __VA_ARGS__)
#define MPI2GPU_SHMEM_BITWISE(X, ...)                                          \
  MPI2GPU_SHMEM_BITWISE_DISTINCT(X, __VA_ARGS__)                               \
  MPI2GPU_SHMEM_EXACT_UNSIGNED(X, __VA_ARGS__)

#define MPI2GPU_SHMEM_WAIT_DISTINCT(X, ...)                                    \
  MPI2GPU_SHMEM_STANDARD_DISTINCT(X, __VA_ARGS__)                              \
  MPI2GPU_SHMEM_SHORT(X, __VA_ARGS__)
#define MPI2GPU_SHMEM_WAIT(X, ...)                                             \
  MPI2GPU_SHMEM_WAIT_DISTINCT(X, __VA_ARGS__)                                  \
  MPI2GPU_SHMEM_ALIASES(X, __VA_ARGS__)

/* Put and get. */
#define MPI2GPU_SHMEM_RMA_DISTINCT(X, ...)                                     \
  MPI2GPU_SHMEM_WAIT_DISTINCT(X, __VA_ARGS__)                                  \
  MPI2GPU_SHMEM_REAL(X, __VA_ARGS__)                                           \
  X(long double, longdouble, __VA_ARGS__)                                      \
  X(char, char, __VA_ARGS__)                                                   \
  X(signed char, schar, __VA_ARGS__)                                           \
  X(unsigned char, uchar, __VA_ARGS__)
#define MPI2GPU_SHMEM_RMA(X, ...)                                              \
  MPI2GPU_SHMEM_RMA_DISTINCT(X, __VA_ARGS__)                                   \
  MPI2GPU_SHMEM_ALIASES(X, __VA_ARGS__)                                        \
  X(int8_t, int8, __VA_ARGS__)                                                 \
  X(int16_t, int16, __VA_ARGS__)                                               \
  X(uint8_t, uint8, __VA_ARGS__)                                               \
  X(uint16_t, uint16, __VA_ARGS__)
#define MPI2GPU_SHMEM_BITS(X, ...)                                             \
  X(8, __VA_ARGS__) X(16, __VA_ARGS__) X(32, __VA_ARGS__) X(64, __VA_ARGS__)   \
  X(128, __VA_ARGS__)

/* Reductions: all have sum and product, ordered ones minimum and maximum, and
 * integers the bitwise operators. */
#define MPI2GPU_SHMEM_INTEGER(X, ...)                                          \
  X(short, short, __VA_ARGS__)                                                 \
  MPI2GPU_SHMEM_SIGNED(X, __VA_ARGS__)
#define MPI2GPU_SHMEM_ORDERED(X, ...)                                          \
  MPI2GPU_SHMEM_INTEGER(X, __VA_ARGS__)                                        \
  MPI2GPU_SHMEM_REAL(X, __VA_ARGS__)                                           \
  X(long double, longdouble, __VA_ARGS__)
#define MPI2GPU_SHMEM_ARITHMETIC(X, ...)                                       \
  MPI2GPU_SHMEM_ORDERED(X, __VA_ARGS__)                                        \
  X(float _Complex, complexf, __VA_ARGS__)                                     \
  X(double _Complex, complexd, __VA_ARGS__)

/* Fetch, set and swap under their deprecated names. */
#define MPI2GPU_SHMEM_OLD_EXTENDED(X, ...)                                     \
  MPI2GPU_SHMEM_SIGNED(X, __VA_ARGS__)                                         \
  MPI2GPU_SHMEM_REAL(X, __VA_ARGS__)
/* clang-format on */

#endif
