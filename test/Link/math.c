// REQUIRES: libdevice
// RUN: mpi2gpu -O2 %s -o %t -lm
// RUN: run-everywhere -np 1 %t | FileCheck %s

// Without libdevice the program is still built, for the CPU.
// RUN: env CUDA_HOME=/nonexistent mpi2gpu %s -o %t.cpu 2>&1 | FileCheck %s --check-prefix=NOTE
// RUN: %t.cpu | sort | FileCheck %s
// NOTE: note: {{.*}} is built for the CPU alone: '{{.*}}' needs libdevice on the GPU; install the CUDA toolkit
// RUN: not env CUDA_HOME=/nonexistent mpi2gpu --targets=gpu %s -o %t.gpu 2>&1 | FileCheck %s --check-prefix=ERROR
// ERROR: error: '{{.*}}' needs libdevice on the GPU

#include <math.h>
#include <stdio.h>

int main(void) {
  volatile double half = 0.5, huge = 1e22, tenth = 0.1;
  volatile float two = 2;
  double (*volatile root)(double) = sqrt;
  int exponent;
  double fraction = frexp(huge, &exponent);

  // CHECK: a 0.479425538604 1.648721270700 -0.693147180560 0.707106781187
  printf("a %.12f %.12f %.12f %.12f\n", sin(half), exp(half), log(half),
         pow(half, half));
  // CHECK: b 1 0x1.6a09e6p+0 0x1.6a09e667f3bcdp-1 1 0.529396 74
  printf("b %g %a %a %ld %f %d\n", fmod(huge, 3), sqrtf(two), root(half),
         lround(half), fraction, exponent);
  // A fused multiply-add would leave the rounding error of the product.
  // CHECK: c 0x0p+0 0x1p-54
  printf("c %a %a\n", tenth * 10 - 1, fma(tenth, 10, -1));
  return 0;
}
