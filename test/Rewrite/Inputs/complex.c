#include "show.h"
#include <complex.h>

static double complex unit = 1 + 2 * I;

int main(void) {
  double complex z = unit * (3.0 - 1.5i) + __builtin_complex(1.0, 2.0);
  float complex f = z;
  double real = z;
  int whole = f;
  real += z;
  real *= z;
  z += 1;
  f = 2;
  f /= 4 * I;
  SHOW_REAL(real + whole + cimag(z) + cimagf(f) + (double)z + __imag__ ~z);
  SHOW(z == f || z == 0);
}
