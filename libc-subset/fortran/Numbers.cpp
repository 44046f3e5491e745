// The numeric intrinsics that Flang does not leave to LLVM or <math.h>.

#include "fortran/Descriptor.h"

#include <float.h>
#include <math.h>

namespace mpi2gpu::fortran {

template <typename Real> static Real remainderOf(Real A, Real P) {
  if constexpr (sizeof(Real) == sizeof(float))
    return fmodf(A, P);
  else
    return fmod(A, P);
}

static int exponentOf(double X) {
  int Exponent = INT32_MAX;
  if (__builtin_isfinite(X))
    frexp(X, &Exponent);
  return Exponent;
}

static int clamped(int64_t Exponent) {
  return Exponent < -9999 ? -9999 : Exponent > 9999 ? 9999 : Exponent;
}

template <typename Number> static Number power(Number Base, int64_t N) {
  Number Result = 1;
  for (uint64_t Bits = N < 0 ? -uint64_t(N) : N; Bits; Bits >>= 1) {
    if (Bits & 1)
      Result *= Base;
    if (Bits > 1)
      Base *= Base;
  }
  return N < 0 ? 1 / Result : Result;
}

extern "C" {

#define OF_KIND(Kind, Real, Limits, Letter)                                    \
  Real ENTRY(ModReal##Kind)(Real A, Real P, const char *, int) {               \
    return remainderOf(A, P);                                                  \
  }                                                                            \
  Real ENTRY(ModuloReal##Kind)(Real A, Real P, const char *, int) {            \
    Real Rest = remainderOf(A, P);                                             \
    return Rest != 0 && (Rest < 0) != (P < 0) ? Rest + P : Rest;               \
  }                                                                            \
  int32_t ENTRY(Exponent##Kind##_4)(Real X) { return exponentOf(X); }          \
  Real ENTRY(Fraction##Kind)(Real X) {                                         \
    return __builtin_isfinite(X) ? ldexp(X, -exponentOf(X)) : NAN;             \
  }                                                                            \
  Real ENTRY(Scale##Kind)(Real X, int64_t By) {                                \
    return ldexp(X, clamped(By));                                              \
  }                                                                            \
  Real ENTRY(SetExponent##Kind)(Real X, int64_t To) {                          \
    return ldexp(ENTRY(Fraction##Kind)(X), clamped(To));                       \
  }                                                                            \
  Real ENTRY(Spacing##Kind)(Real X) {                                          \
    if (!__builtin_isfinite(X))                                                \
      return NAN;                                                              \
    double Step = X == 0 ? 0 : ldexp(1, exponentOf(X) - Limits##_MANT_DIG);    \
    return Step < Limits##_MIN ? Limits##_MIN : Step;                          \
  }                                                                            \
  Real ENTRY(RRSpacing##Kind)(Real X) {                                        \
    return ldexp(fabs(double(ENTRY(Fraction##Kind)(X))), Limits##_MANT_DIG);   \
  }                                                                            \
  Real ENTRY(FPow##Kind##i)(Real Base, int32_t N) { return power(Base, N); }   \
  Real ENTRY(FPow##Kind##k)(Real Base, int64_t N) { return power(Base, N); }   \
  _Complex Real ENTRY(Letter##powi)(_Complex Real Base, int32_t N) {           \
    return power(Base, N);                                                     \
  }                                                                            \
  _Complex Real ENTRY(Letter##powk)(_Complex Real Base, int64_t N) {           \
    return power(Base, N);                                                     \
  }

OF_KIND(4, float, FLT, c)
OF_KIND(8, double, DBL, z)

// NEAREST and others raise IEEE flags. No program that links can ask for them.
uint32_t ENTRY(MapException)(uint32_t Flags) { return Flags; }
void ENTRY(feraiseexcept)(uint32_t) {}

int ENTRY(SelectedIntKind)(const char *, int, const void *Range, int Kind) {
  int64_t Digits = loadInteger(Range, Kind);
  return Digits <= 2    ? 1
         : Digits <= 4  ? 2
         : Digits <= 9  ? 4
         : Digits <= 18 ? 8
         : Digits <= 38 ? 16
                        : -1;
}

/// The negative results are the standard's.
int ENTRY(SelectedRealKind)(const char *, int, const void *Precision,
                            int PrecisionKind, const void *Range, int RangeKind,
                            const void *Radix, int RadixKind) {
  if (Radix && loadInteger(Radix, RadixKind) != FLT_RADIX)
    return -5;
  int64_t Digits = Precision ? loadInteger(Precision, PrecisionKind) : 0;
  int64_t Power = Range ? loadInteger(Range, RangeKind) : 0;
  if (Digits <= FLT_DIG && Power <= -FLT_MIN_10_EXP)
    return 4;
  int Lacking = (Digits > DBL_DIG ? 1 : 0) | (Power > -DBL_MIN_10_EXP ? 2 : 0);
  return Lacking ? -Lacking : 8;
}
}

} // namespace mpi2gpu::fortran
