// The few functions of <math.h> that libdevice lacks.

#include <limits.h>
#include <math.h>

double nexttoward(double X, long double Y) { return nextafter(X, Y); }
long double nexttowardl(long double X, long double Y) {
  return nextafter(X, Y);
}

float nexttowardf(float X, long double Y) {
  if (isunordered(X, Y))
    return X + Y;
  return X == Y ? float(Y) : nextafterf(X, X < Y ? INFINITY : -INFINITY);
}

/// Any exponent beyond an int's range has the effect of its end.
static int clamped(long Exponent) {
  return Exponent > INT_MAX   ? INT_MAX
         : Exponent < INT_MIN ? INT_MIN
                              : int(Exponent);
}

double scalbln(double X, long N) { return scalbn(X, clamped(N)); }
float scalblnf(float X, long N) { return scalbnf(X, clamped(N)); }

// Old names.
double drem(double X, double Y) { return remainder(X, Y); }
double gamma(double X) { return lgamma(X); }
int finite(double X) { return isfinite(X); }
int finitef(float X) { return isfinite(X); }
int isinff(float X) { return isinf(X); }
int isnanf(float X) { return isnan(X); }

static int signOfGamma(double X) {
  // Below zero, gamma changes its sign at every integer.
  double Below = __builtin_floor(X);
  bool Negative = X == 0 ? signbit(X)
                         : X < 0 && X != Below && __builtin_fmod(Below, 2) != 0;
  return Negative ? -1 : 1;
}

double lgamma_r(double X, int *Sign) {
  *Sign = signOfGamma(X);
  return lgamma(X);
}

float lgammaf_r(float X, int *Sign) {
  *Sign = signOfGamma(X);
  return lgammaf(X);
}

long double lgammal_r(long double X, int *Sign) {
  *Sign = signOfGamma(X);
  return lgamma(X);
}
