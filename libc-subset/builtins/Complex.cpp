// Complex arithmetic and functions, for the GPU. The inverse functions use
// Kahan's formulas, which are accurate near the branch cuts and give a zero's
// sign its meaning there. Single precision is worked out in double.

#include <complex.h>
#include <math.h>

using Complex = double _Complex;
using Single = float _Complex;

static Complex make(double Real, double Imaginary) {
  return __builtin_complex(Real, Imaginary);
}
static double re(Complex Z) { return __real__ Z; }
static double im(Complex Z) { return __imag__ Z; }
static Complex timesI(Complex Z) { return make(-im(Z), re(Z)); }
static Complex overI(Complex Z) { return make(im(Z), -re(Z)); }

static double magnitude(double X) { return __builtin_fabs(X); }
static double withSignOf(double X, double Sign) {
  return __builtin_copysign(X, Sign);
}

static bool isInfinite(double A, double B) { return isinf(A) || isinf(B); }

/// A part of a number that is infinite: 1 if this part is, and otherwise 0.
static double direction(double Part) {
  return withSignOf(isinf(Part) != 0, Part);
}

/// As `Factor * X`, except that a zero stays one, whatever it meets.
static double scaled(double Factor, double X) {
  return X == 0 && !isfinite(Factor) ? X * withSignOf(1, Factor) : Factor * X;
}

static double largerPart(double A, double B) {
  return __builtin_fmax(magnitude(A), magnitude(B));
}

/// Beyond this, squares may overflow, and 1 is nothing beside them.
static constexpr double Huge = 0x1p500;

extern "C" {

/// The compiler calls this when the plain product has two NaNs. By ISO C's
/// Annex G, an infinity times anything but zero is still infinite.
Complex __muldc3(double A, double B, double C, double D) {
  auto Product = [&] { return make(A * C - B * D, A * D + B * C); };
  Complex Plain = Product();
  bool LeftInfinite = isInfinite(A, B), RightInfinite = isInfinite(C, D);
  bool Overflowed = isInfinite(A * C, B * D) || isInfinite(A * D, B * C);
  if (!isnan(re(Plain)) || !isnan(im(Plain)) ||
      !(LeftInfinite || RightInfinite || Overflowed))
    return Plain;
  auto Tamed = [](double Part, bool Infinite) {
    return Infinite || isnan(Part) ? direction(Part) : Part;
  };
  A = Tamed(A, LeftInfinite), B = Tamed(B, LeftInfinite);
  C = Tamed(C, RightInfinite), D = Tamed(D, RightInfinite);
  return Product() * double(INFINITY);
}

/// Smith's method, with the operations of libgcc's, so that ordinary quotients
/// have the same bits on every device.
Complex __divdc3(double A, double B, double C, double D) {
  if (C == 0 && D == 0)
    return make(A, B) * withSignOf(INFINITY, C);
  double Limit = 1;
  if (isInfinite(A, B) && isfinite(C) && isfinite(D)) {
    A = direction(A), B = direction(B), Limit = INFINITY;
  } else if (isInfinite(C, D) && isfinite(A) && isfinite(B)) {
    C = direction(C), D = direction(D), Limit = 0;
  } else if (largerPart(C, D) > 0x1p1022) {
    A /= 2, B /= 2, C /= 2, D /= 2;
  }
  if (magnitude(C) < magnitude(D)) {
    double Ratio = C / D, Divisor = C * Ratio + D;
    return make((A * Ratio + B) / Divisor, (B * Ratio - A) / Divisor) * Limit;
  }
  double Ratio = D / C, Divisor = D * Ratio + C;
  return make((B * Ratio + A) / Divisor, (B - A * Ratio) / Divisor) * Limit;
}

Single __mulsc3(float A, float B, float C, float D) {
  Single Plain = __builtin_complex(A * C - B * D, A * D + B * C);
  return isnan(re(Plain)) && isnan(im(Plain)) ? Single(__muldc3(A, B, C, D))
                                              : Plain;
}

Single __divsc3(float A, float B, float C, float D) {
  double Norm = double(C) * C + double(D) * D;
  Complex Plain = make((double(A) * C + double(B) * D) / Norm,
                       (double(B) * C - double(A) * D) / Norm);
  return isnan(re(Plain)) && isnan(im(Plain)) ? __divdc3(A, B, C, D) : Plain;
}
}

double creal(Complex Z) { return re(Z); }
double cimag(Complex Z) { return im(Z); }
double cabs(Complex Z) { return hypot(re(Z), im(Z)); }
double carg(Complex Z) { return atan2(im(Z), re(Z)); }
Complex conj(Complex Z) { return make(re(Z), -im(Z)); }

Complex cproj(Complex Z) {
  return isInfinite(re(Z), im(Z)) ? make(INFINITY, withSignOf(0, im(Z))) : Z;
}

Complex cexp(Complex Z) {
  double X = re(Z), Y = im(Z);
  if (X == -INFINITY && !isfinite(Y))
    return make(0, withSignOf(0, Y));
  // The parts may be in range where the magnitude is not.
  bool InHalves = X > 709;
  double Factor = exp(InHalves ? X / 2 : X), Again = InHalves ? Factor : 1;
  return make(Factor * cos(Y) * Again, scaled(Again, scaled(Factor, sin(Y))));
}

Complex clog(Complex Z) {
  double Large = largerPart(re(Z), im(Z));
  double Small = __builtin_fmin(magnitude(re(Z)), magnitude(im(Z)));
  // Near the unit circle, the logarithm of the rounded modulus has few digits.
  bool NearOne = Large > 0.7 && Large < 1.5 && !isnan(re(Z) + im(Z));
  double Modulus =
      NearOne
          ? log1p(__builtin_fma(Small, Small, (Large - 1) * (Large + 1))) / 2
      : Large > Huge ? log(cabs(Z / 2.0)) + M_LN2
                     : log(cabs(Z));
  return make(Modulus, carg(Z));
}

[[gnu::noinline]] Complex csqrt(Complex Z) {
  double X = re(Z), Y = im(Z);
  if (isinf(Y))
    return make(INFINITY, Y);
  if (X == 0 && Y == 0)
    return make(0, Y);
  double Large = largerPart(X, Y);
  double Scale = Large > Huge ? 0x1p-1 : Large < 1 / Huge ? 0x1p100 : 1;
  Complex Scaled = Z * (Scale * Scale);
  double Root =
      __builtin_sqrt((magnitude(re(Scaled)) + cabs(Scaled)) / 2) / Scale;
  double Other = magnitude(Y) / (2 * Root);
  return X < 0 ? make(Other, withSignOf(Root, Y))
               : make(Root, withSignOf(Other, Y));
}

Complex cpow(Complex Z, Complex Power) { return cexp(Power * clog(Z)); }

Complex csinh(Complex Z) {
  return make(scaled(cos(im(Z)), sinh(re(Z))), scaled(cosh(re(Z)), sin(im(Z))));
}

Complex ccosh(Complex Z) {
  double Sinh = sinh(re(Z)), Sin = sin(im(Z));
  return make(cosh(re(Z)) * cos(im(Z)),
              Sinh == 0 ? scaled(Sin, Sinh) : scaled(Sinh, Sin));
}

Complex ctanh(Complex Z) {
  double X = re(Z), Y = im(Z);
  if (magnitude(X) > 22)
    return make(withSignOf(1, X),
                isinf(X) && !isfinite(Y)
                    ? withSignOf(0, Y)
                    : 4 * sin(Y) * cos(Y) * exp(-2 * magnitude(X)));
  double Sinh = sinh(X), Cos = cos(Y);
  double Divisor = Sinh * Sinh + Cos * Cos;
  return make(Sinh * cosh(X) / Divisor, Y == 0 ? Y : sin(Y) * Cos / Divisor);
}

Complex csin(Complex Z) { return overI(csinh(timesI(Z))); }
Complex ccos(Complex Z) { return ccosh(timesI(Z)); }
Complex ctan(Complex Z) { return overI(ctanh(timesI(Z))); }

/// The size of the imaginary part of asin and acos, far from the origin.
static double logOfTwice(Complex Z) { return re(clog(Z)) + M_LN2; }
static bool isFar(Complex Z) { return largerPart(re(Z), im(Z)) > Huge; }

Complex casin(Complex Z) {
  double X = re(Z), Y = im(Z);
  if (isFar(Z))
    return make(atan2(X, magnitude(Y)), withSignOf(logOfTwice(Z), Y));
  Complex Minus = csqrt(make(1 - X, -Y)), Plus = csqrt(make(1 + X, Y));
  return make(atan2(X, re(Minus) * re(Plus) - im(Minus) * im(Plus)),
              asinh(re(Minus) * im(Plus) - im(Minus) * re(Plus)));
}

Complex cacos(Complex Z) {
  double X = re(Z), Y = im(Z);
  if (isFar(Z))
    return make(atan2(magnitude(Y), X), -withSignOf(logOfTwice(Z), Y));
  Complex Minus = csqrt(make(1 - X, -Y)), Plus = csqrt(make(1 + X, Y));
  return make(2 * atan2(re(Minus), re(Plus)),
              asinh(re(Plus) * im(Minus) - im(Plus) * re(Minus)));
}

Complex casinh(Complex Z) { return timesI(casin(overI(Z))); }

Complex cacosh(Complex Z) {
  Complex Angle = cacos(Z);
  return make(magnitude(im(Angle)), withSignOf(re(Angle), im(Z)));
}

Complex catanh(Complex Z) {
  double X = magnitude(re(Z)), Y = im(Z);
  if (isFar(Z)) {
    double Modulus = cabs(Z);
    return make(withSignOf(isinf(Modulus) ? 0 : X / Modulus / Modulus, re(Z)),
                withSignOf(M_PI_2, Y));
  }
  double Real = log1p(4 * X / ((1 - X) * (1 - X) + Y * Y)) / 4;
  return make(withSignOf(Real, re(Z)),
              atan2(2 * Y, (1 - X) * (1 + X) - Y * Y) / 2);
}

Complex catan(Complex Z) { return overI(catanh(timesI(Z))); }

float crealf(Single Z) { return re(Z); }
float cimagf(Single Z) { return im(Z); }
float cabsf(Single Z) { return cabs(Z); }
float cargf(Single Z) { return carg(Z); }
Single cpowf(Single Z, Single Power) { return cpow(Z, Power); }
Single conjf(Single Z) { return conj(Z); }
Single cprojf(Single Z) { return cproj(Z); }
Single cexpf(Single Z) { return cexp(Z); }
Single clogf(Single Z) { return clog(Z); }
Single csqrtf(Single Z) { return csqrt(Z); }
Single csinhf(Single Z) { return csinh(Z); }
Single ccoshf(Single Z) { return ccosh(Z); }
Single ctanhf(Single Z) { return ctanh(Z); }
Single csinf(Single Z) { return csin(Z); }
Single ccosf(Single Z) { return ccos(Z); }
Single ctanf(Single Z) { return ctan(Z); }
Single casinf(Single Z) { return casin(Z); }
Single cacosf(Single Z) { return cacos(Z); }
Single casinhf(Single Z) { return casinh(Z); }
Single cacoshf(Single Z) { return cacosh(Z); }
Single catanhf(Single Z) { return catanh(Z); }
Single catanf(Single Z) { return catan(Z); }
