// Complex functions and the long double forms agree with glibc's, but for the
// last places.
// REQUIRES: libdevice
// RUN: same-as-native %s %t

#define _GNU_SOURCE
#include "Inputs/show.h"

#include <complex.h>
#include <math.h>

/// A NaN's sign means nothing.
static double plain(double value) { return isnan(value) ? NAN : value; }

HELPER void show(const char *name, double complex z, double complex result) {
  printf("%s(%g, %g) = (%.11g, %.11g)\n", name, creal(z), cimag(z),
         plain(creal(result)), plain(cimag(result)));
}

#define APPLY(function) show(#function, z, function(z))

HELPER void applyInverses(double complex z) {
  APPLY(csqrt);
  APPLY(clog);
  APPLY(casin);
  APPLY(cacos);
  APPLY(catan);
  APPLY(casinh);
  APPLY(cacosh);
  APPLY(catanh);
  APPLY(cproj);
  APPLY(cabs);
  APPLY(carg);
}

HELPER void applyExponentials(double complex z) {
  APPLY(cexp);
  APPLY(csin);
  APPLY(ccos);
  APPLY(ctan);
  APPLY(csinh);
  APPLY(ccosh);
  APPLY(ctanh);
}

static void complexFunctions(void) {
  // Both sides of every branch cut, and the ends of the range.
  static const double parts[] = {0,   -0.0, 1e-9,  0.6,     -1,
                                 2.5, -30,  1e300, INFINITY};
  for (size_t i = 0; i < COUNT(parts) * COUNT(parts); i++) {
    double x = parts[i / COUNT(parts)], y = parts[i % COUNT(parts)];
    applyInverses(__builtin_complex(x, y));
    if (fabs(x) < 100 && fabs(y) < 100)
      applyExponentials(__builtin_complex(x, y));
  }
}

static void arithmetic(void) {
  for (int i = 0; i < 40; i++) {
    double complex a = below(1000) / 7.0 - below(1000) / 3.0 * I;
    double complex b = below(1000) / 9.0 + (1 + below(1000)) / 11.0 * I;
    double complex exact[] = {a / b, a * b,
                              (float complex)a / (float complex)b};
    mixBytes(exact, sizeof exact);
  }
  SHOW(digest);

  static volatile double infinite = INFINITY, zero = 0;
  double complex z = __builtin_complex((double)infinite, (double)infinite);
  double complex one = 1 + zero * I;
  show("times", z, z * one);
  show("single times", z, (float complex)z * (float complex)one);
  show("over", z, (one + I) / z);
  show("over zero", one, (one + I) / (one - 1));
  show("cpow", one, cpow(one + 2 * I, 0.5 - I));
  SHOW(cabsf(csqrtf(-3 + 4 * I)) * 1000);
  SHOW(cimagl(cexpl(one * I)) * 1e9);
}

static void longDoubles(void) {
  static volatile long double x = 2.75;
  long double whole;
  int exponent, sign;
  SHOW(sqrtl(x) * 1e9 + sinl(x) * 1e6 + powl(x, 3));
  SHOW(fabsl(-x) * 4 + floorl(x) + fmodl(x, 2) * 400);
  SHOW(lroundl(x) * 10 + ilogbl(x));
  SHOW(modfl(x, &whole) * 100);
  SHOW(frexpl(x, &exponent) * 1e4);
  SHOW(whole * 10 + exponent);
  SHOW(ldexpl(x, 4));
  SHOW(scalblnl(x, 4) + scalbln(x, -(1L << 32)));
  SHOW(nexttowardf(1, x) > 1);
  SHOW(lgamma_r(-x, &sign) * 1e9);
  SHOW(sign);
  SHOW(fpclassify((double)x) * 100 + isinf(-x / 0) * 10 + !!signbit(-x));
}

int main(void) {
  complexFunctions();
  arithmetic();
  longDoubles();
}
