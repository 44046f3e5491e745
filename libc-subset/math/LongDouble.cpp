// `long double` is `double`, so these must never reach a library that takes it
// to be longer.

#include <complex.h>
#include <math.h>

using Long = long double;
using LongComplex = long double _Complex;

Long acosl(Long X) { return __builtin_acos(X); }
Long asinl(Long X) { return __builtin_asin(X); }
Long atanl(Long X) { return __builtin_atan(X); }
Long ceill(Long X) { return __builtin_ceil(X); }
Long cosl(Long X) { return __builtin_cos(X); }
Long coshl(Long X) { return __builtin_cosh(X); }
Long expl(Long X) { return __builtin_exp(X); }
Long fabsl(Long X) { return __builtin_fabs(X); }
Long floorl(Long X) { return __builtin_floor(X); }
Long logl(Long X) { return __builtin_log(X); }
Long log10l(Long X) { return __builtin_log10(X); }
Long sinl(Long X) { return __builtin_sin(X); }
Long sinhl(Long X) { return __builtin_sinh(X); }
Long sqrtl(Long X) { return __builtin_sqrt(X); }
Long tanl(Long X) { return __builtin_tan(X); }
Long tanhl(Long X) { return __builtin_tanh(X); }
Long atan2l(Long X, Long Y) { return __builtin_atan2(X, Y); }
Long fmodl(Long X, Long Y) { return __builtin_fmod(X, Y); }
Long powl(Long X, Long Y) { return __builtin_pow(X, Y); }
Long frexpl(Long X, int *N) { return __builtin_frexp(X, N); }
Long ldexpl(Long X, int N) { return __builtin_ldexp(X, N); }
Long acoshl(Long X) { return __builtin_acosh(X); }
Long asinhl(Long X) { return __builtin_asinh(X); }
Long atanhl(Long X) { return __builtin_atanh(X); }
Long cbrtl(Long X) { return __builtin_cbrt(X); }
Long erfl(Long X) { return __builtin_erf(X); }
Long erfcl(Long X) { return __builtin_erfc(X); }
Long exp2l(Long X) { return __builtin_exp2(X); }
Long expm1l(Long X) { return __builtin_expm1(X); }
Long lgammal(Long X) { return __builtin_lgamma(X); }
Long log1pl(Long X) { return __builtin_log1p(X); }
Long log2l(Long X) { return __builtin_log2(X); }
Long logbl(Long X) { return __builtin_logb(X); }
Long nearbyintl(Long X) { return __builtin_nearbyint(X); }
Long rintl(Long X) { return __builtin_rint(X); }
Long roundl(Long X) { return __builtin_round(X); }
Long tgammal(Long X) { return __builtin_tgamma(X); }
Long truncl(Long X) { return __builtin_trunc(X); }
Long copysignl(Long X, Long Y) { return __builtin_copysign(X, Y); }
Long fdiml(Long X, Long Y) { return __builtin_fdim(X, Y); }
Long fmaxl(Long X, Long Y) { return __builtin_fmax(X, Y); }
Long fminl(Long X, Long Y) { return __builtin_fmin(X, Y); }
Long hypotl(Long X, Long Y) { return __builtin_hypot(X, Y); }
Long nextafterl(Long X, Long Y) { return __builtin_nextafter(X, Y); }
Long remainderl(Long X, Long Y) { return __builtin_remainder(X, Y); }
Long fmal(Long X, Long Y, Long Z) { return __builtin_fma(X, Y, Z); }
int ilogbl(Long X) { return __builtin_ilogb(X); }
long long llrintl(Long X) { return __builtin_llrint(X); }
long long llroundl(Long X) { return __builtin_llround(X); }
long lrintl(Long X) { return __builtin_lrint(X); }
long lroundl(Long X) { return __builtin_lround(X); }
Long nanl(const char *Tag) { return nan(Tag); }
Long remquol(Long X, Long Y, int *N) { return __builtin_remquo(X, Y, N); }
Long scalblnl(Long X, long N) { return __builtin_scalbln(X, N); }
Long scalbnl(Long X, int N) { return __builtin_scalbn(X, N); }
Long j0l(Long X) { return j0(X); }
Long j1l(Long X) { return j1(X); }
Long y0l(Long X) { return y0(X); }
Long y1l(Long X) { return y1(X); }
Long jnl(int N, Long X) { return jn(N, X); }
Long ynl(int N, Long X) { return yn(N, X); }
Long exp10l(Long X) { return __builtin_exp10(X); }

Long cabsl(LongComplex Z) { return cabs(Z); }
Long cargl(LongComplex Z) { return carg(Z); }
Long cimagl(LongComplex Z) { return __builtin_cimag(Z); }
Long creall(LongComplex Z) { return __builtin_creal(Z); }
LongComplex cacosl(LongComplex Z) { return cacos(Z); }
LongComplex cacoshl(LongComplex Z) { return cacosh(Z); }
LongComplex casinl(LongComplex Z) { return casin(Z); }
LongComplex casinhl(LongComplex Z) { return casinh(Z); }
LongComplex catanl(LongComplex Z) { return catan(Z); }
LongComplex catanhl(LongComplex Z) { return catanh(Z); }
LongComplex ccosl(LongComplex Z) { return ccos(Z); }
LongComplex ccoshl(LongComplex Z) { return ccosh(Z); }
LongComplex cexpl(LongComplex Z) { return cexp(Z); }
LongComplex clogl(LongComplex Z) { return clog(Z); }
LongComplex conjl(LongComplex Z) { return __builtin_conj(Z); }
LongComplex cprojl(LongComplex Z) { return cproj(Z); }
LongComplex csinl(LongComplex Z) { return csin(Z); }
LongComplex csinhl(LongComplex Z) { return csinh(Z); }
LongComplex csqrtl(LongComplex Z) { return csqrt(Z); }
LongComplex ctanl(LongComplex Z) { return ctan(Z); }
LongComplex ctanhl(LongComplex Z) { return ctanh(Z); }
LongComplex cpowl(LongComplex Z, LongComplex W) { return cpow(Z, W); }

Long modfl(Long X, Long *Whole) {
  double Truncated;
  double Fraction = modf(X, &Truncated);
  *Whole = Truncated;
  return Fraction;
}

void sincosl(Long X, Long *Sine, Long *Cosine) {
  *Sine = __builtin_sin(X);
  *Cosine = __builtin_cos(X);
}
