// The builtins that nvcc has only on the host. A port that uses one defines it
// for nvcc alone.

#include "Rewrite/Port.h"

namespace mpi2gpu::rewrite {

constexpr char ClassificationForNvcc[] = R"(
#ifdef __NVCC__ // It has these only on the host.
#define __builtin_isinf_sign(x) __mpi2gpu_classify(0, 1, 0, 0, 0, x, -1)
#define __builtin_fpclassify(nan, infinite, ...) __mpi2gpu_classify(nan, infinite, __VA_ARGS__, infinite)
template <class T> __device__ int __mpi2gpu_classify(int nan, int above, int normal, int subnormal, int zero, T x, int below) {
  double size = x < 0 ? -x : x;
  if (x != x) return nan;
  if (size > 0x1.fffffffffffffp1023) return x < 0 ? below : above;
  return size >= (sizeof x == 4 ? 0x1p-126 : 0x1p-1022) ? normal : size > 0 ? subnormal : zero;
}
#endif
)";

constexpr char BitsForNvcc[] = R"(
#ifdef __NVCC__ // It has these only on the host.
#define __MPI2GPU_BITS(type, name) __host__ __device__ constexpr type __mpi2gpu_##name
__MPI2GPU_BITS(int, ones)(unsigned long x) { return x ? 1 + __mpi2gpu_ones(x & (x - 1)) : 0; }
__MPI2GPU_BITS(int, width)(unsigned long x) { return x ? 1 + __mpi2gpu_width(x >> 1) : 0; }
__MPI2GPU_BITS(int, lowest)(unsigned long x) { return __mpi2gpu_width(x & (0 - x)); }
__MPI2GPU_BITS(int, signed_width)(long x) { return 1 + __mpi2gpu_width(x < 0 ? ~x : x); }
__MPI2GPU_BITS(unsigned long, reversed)(unsigned long x, int bytes) { return bytes ? (x & 255) << 8 * (bytes - 1) | __mpi2gpu_reversed(x >> 8, bytes - 1) : 0; }
#define __builtin_parity(x) (__mpi2gpu_ones((unsigned)(x)) & 1)
#define __builtin_parityl(x) (__mpi2gpu_ones(x) & 1)
#define __builtin_parityll(x) (__mpi2gpu_ones(x) & 1)
#define __builtin_popcountl(x) __mpi2gpu_ones(x)
#define __builtin_clzl(x) (64 - __mpi2gpu_width(x))
#define __builtin_ctz(x) (__mpi2gpu_lowest((unsigned)(x)) - 1)
#define __builtin_ctzl(x) (__mpi2gpu_lowest(x) - 1)
#define __builtin_ctzll(x) (__mpi2gpu_lowest(x) - 1)
#define __builtin_ffsl(x) __mpi2gpu_lowest(x)
#define __builtin_clrsb(x) (32 - __mpi2gpu_signed_width((int)(x)))
#define __builtin_clrsbl(x) (64 - __mpi2gpu_signed_width(x))
#define __builtin_clrsbll(x) (64 - __mpi2gpu_signed_width(x))
#define __builtin_bswap16(x) ((unsigned short)__mpi2gpu_reversed(x, 2))
#define __builtin_bswap32(x) ((unsigned)__mpi2gpu_reversed(x, 4))
#define __builtin_bswap64(x) __mpi2gpu_reversed(x, 8)
#endif
)";

void rewriteBuiltins(Port &P) {
  for (const char *Word : {"__builtin_isinf_sign", "__builtin_fpclassify"})
    P.Support.push_back({Word, ClassificationForNvcc});
  for (const char *Word :
       {"__builtin_parity", "__builtin_parityl", "__builtin_parityll",
        "__builtin_popcountl", "__builtin_clzl", "__builtin_ctz",
        "__builtin_ctzl", "__builtin_ctzll", "__builtin_ffsl",
        "__builtin_clrsb", "__builtin_clrsbl", "__builtin_clrsbll",
        "__builtin_bswap16", "__builtin_bswap32", "__builtin_bswap64"})
    P.Support.push_back({Word, BitsForNvcc});
}

} // namespace mpi2gpu::rewrite
