/* Real functions. They set neither errno nor floating-point flags. */

#ifndef _MATH_H
#define _MATH_H

#include <features.h>

#define HUGE_VAL (__builtin_huge_val())

#if defined __USE_MISC || defined __USE_XOPEN
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_E 2.7182818284590452354
#define M_LN10 2.30258509299404568402
#define M_LN2 0.69314718055994530942
#define M_LOG10E 0.43429448190325182765
#define M_LOG2E 1.4426950408889634074
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_SQRT1_2 0.70710678118654752440
#define M_SQRT2 1.41421356237309504880
#endif

#ifdef __USE_GNU
#define M_1_PIl ((long double)M_1_PI)
#define M_2_PIl ((long double)M_2_PI)
#define M_2_SQRTPIl ((long double)M_2_SQRTPI)
#define M_El ((long double)M_E)
#define M_LN10l ((long double)M_LN10)
#define M_LN2l ((long double)M_LN2)
#define M_LOG10El ((long double)M_LOG10E)
#define M_LOG2El ((long double)M_LOG2E)
#define M_PIl ((long double)M_PI)
#define M_PI_2l ((long double)M_PI_2)
#define M_PI_4l ((long double)M_PI_4)
#define M_SQRT1_2l ((long double)M_SQRT1_2)
#define M_SQRT2l ((long double)M_SQRT2)
#endif

#ifdef __USE_XOPEN
#define MAXFLOAT 3.40282347e+38F
#endif

#ifdef __USE_ISOC99
typedef float float_t;
typedef double double_t;

#define HUGE_VALF (__builtin_huge_valf())
#define HUGE_VALL (__builtin_huge_vall())
#undef INFINITY
#define INFINITY (__builtin_inff())
#undef NAN
#define NAN (__builtin_nanf(""))

#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4
#define FP_ILOGB0 (-2147483647 - 1)
#define FP_ILOGBNAN (-2147483647 - 1)
#define MATH_ERRNO 1
#define MATH_ERREXCEPT 2
#define math_errhandling 0

#define fpclassify(x)                                                          \
  __builtin_fpclassify(FP_NAN, FP_INFINITE, FP_NORMAL, FP_SUBNORMAL, FP_ZERO, x)
#define isfinite(x) __builtin_isfinite(x)
#define isinf(x) __builtin_isinf_sign(x)
#define isnan(x) __builtin_isnan(x)
#define isnormal(x) __builtin_isnormal(x)
#define signbit(x) __builtin_signbit(x)
#define isgreater(x, y) __builtin_isgreater(x, y)
#define isgreaterequal(x, y) __builtin_isgreaterequal(x, y)
#define isless(x, y) __builtin_isless(x, y)
#define islessequal(x, y) __builtin_islessequal(x, y)
#define islessgreater(x, y) __builtin_islessgreater(x, y)
#define isunordered(x, y) __builtin_isunordered(x, y)
#endif

__BEGIN_DECLS

double acos(double);
double asin(double);
double atan(double);
double ceil(double);
double cos(double);
double cosh(double);
double exp(double);
double fabs(double);
double floor(double);
double log(double);
double log10(double);
double sin(double);
double sinh(double);
double sqrt(double);
double tan(double);
double tanh(double);
double atan2(double, double);
double fmod(double, double);
double pow(double, double);
double frexp(double, int *);
double ldexp(double, int);
double modf(double, double *);

#if defined __USE_ISOC99 || defined __USE_XOPEN
double acosh(double);
double asinh(double);
double atanh(double);
double cbrt(double);
double erf(double);
double erfc(double);
double exp2(double);
double expm1(double);
double lgamma(double);
double log1p(double);
double log2(double);
double logb(double);
double nearbyint(double);
double rint(double);
double round(double);
double tgamma(double);
double trunc(double);
double copysign(double, double);
double fdim(double, double);
double fmax(double, double);
double fmin(double, double);
double hypot(double, double);
double nextafter(double, double);
double remainder(double, double);
double fma(double, double, double);
int ilogb(double);
long long llrint(double);
long long llround(double);
long lrint(double);
long lround(double);
double nan(const char *);
double nexttoward(double, long double);
double remquo(double, double, int *);
double scalbln(double, long);
double scalbn(double, int);
#endif

#ifdef __USE_ISOC99
float acosf(float);
float asinf(float);
float atanf(float);
float ceilf(float);
float cosf(float);
float coshf(float);
float expf(float);
float fabsf(float);
float floorf(float);
float logf(float);
float log10f(float);
float sinf(float);
float sinhf(float);
float sqrtf(float);
float tanf(float);
float tanhf(float);
float atan2f(float, float);
float fmodf(float, float);
float powf(float, float);
float frexpf(float, int *);
float ldexpf(float, int);
float modff(float, float *);
float acoshf(float);
float asinhf(float);
float atanhf(float);
float cbrtf(float);
float erff(float);
float erfcf(float);
float exp2f(float);
float expm1f(float);
float lgammaf(float);
float log1pf(float);
float log2f(float);
float logbf(float);
float nearbyintf(float);
float rintf(float);
float roundf(float);
float tgammaf(float);
float truncf(float);
float copysignf(float, float);
float fdimf(float, float);
float fmaxf(float, float);
float fminf(float, float);
float hypotf(float, float);
float nextafterf(float, float);
float remainderf(float, float);
float fmaf(float, float, float);
int ilogbf(float);
long long llrintf(float);
long long llroundf(float);
long lrintf(float);
long lroundf(float);
float nanf(const char *);
float nexttowardf(float, long double);
float remquof(float, float, int *);
float scalblnf(float, long);
float scalbnf(float, int);

long double acosl(long double);
long double asinl(long double);
long double atanl(long double);
long double ceill(long double);
long double cosl(long double);
long double coshl(long double);
long double expl(long double);
long double fabsl(long double);
long double floorl(long double);
long double logl(long double);
long double log10l(long double);
long double sinl(long double);
long double sinhl(long double);
long double sqrtl(long double);
long double tanl(long double);
long double tanhl(long double);
long double atan2l(long double, long double);
long double fmodl(long double, long double);
long double powl(long double, long double);
long double frexpl(long double, int *);
long double ldexpl(long double, int);
long double modfl(long double, long double *);
long double acoshl(long double);
long double asinhl(long double);
long double atanhl(long double);
long double cbrtl(long double);
long double erfl(long double);
long double erfcl(long double);
long double exp2l(long double);
long double expm1l(long double);
long double lgammal(long double);
long double log1pl(long double);
long double log2l(long double);
long double logbl(long double);
long double nearbyintl(long double);
long double rintl(long double);
long double roundl(long double);
long double tgammal(long double);
long double truncl(long double);
long double copysignl(long double, long double);
long double fdiml(long double, long double);
long double fmaxl(long double, long double);
long double fminl(long double, long double);
long double hypotl(long double, long double);
long double nextafterl(long double, long double);
long double remainderl(long double, long double);
long double fmal(long double, long double, long double);
int ilogbl(long double);
long long llrintl(long double);
long long llroundl(long double);
long lrintl(long double);
long lroundl(long double);
long double nanl(const char *);
long double nexttowardl(long double, long double);
long double remquol(long double, long double, int *);
long double scalblnl(long double, long);
long double scalbnl(long double, int);
#endif

#if defined __USE_MISC || defined __USE_XOPEN
double j0(double);
double j1(double);
double y0(double);
double y1(double);
double jn(int, double);
double yn(int, double);
#endif

#ifdef __USE_MISC
float j0f(float);
float j1f(float);
float y0f(float);
float y1f(float);
float jnf(int, float);
float ynf(int, float);
long double j0l(long double);
long double j1l(long double);
long double y0l(long double);
long double y1l(long double);
long double jnl(int, long double);
long double ynl(int, long double);
double drem(double, double);
double gamma(double);
int finite(double);
int finitef(float);
int isinff(float);
int isnanf(float);
double lgamma_r(double, int *);
float lgammaf_r(float, int *);
long double lgammal_r(long double, int *);
#endif

#ifdef __USE_GNU
double exp10(double);
void sincos(double, double *, double *);
float exp10f(float);
void sincosf(float, float *, float *);
long double exp10l(long double);
void sincosl(long double, long double *, long double *);
#endif

__END_DECLS

#endif
