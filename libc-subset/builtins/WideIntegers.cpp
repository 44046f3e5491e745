// Conversions between `__int128` and floating point, under libgcc's names.

#include <stdint.h>

using Signed = __int128;
using Unsigned = unsigned __int128;

template <typename Real> static Real toReal(Unsigned Value) {
  uint64_t High = Value >> 64;
  if (High == 0)
    return static_cast<uint64_t>(Value);
  // The lowest bit stands for all that are shifted out, so rounding is right.
  int Shift = 64 - __builtin_clzl(High);
  uint64_t Kept = Value >> Shift | (Value << (128 - Shift) != 0);
  return Real(Kept) * Real(uint64_t{1} << (Shift - 1)) * 2;
}

template <typename Real> static Real toReal(Signed Value) {
  Unsigned Bits = Value;
  return Value < 0 ? -toReal<Real>(-Bits) : toReal<Real>(Bits);
}

static Unsigned toUnsigned(double Value) {
  uint64_t High = Value * 0x1p-64;
  return Unsigned(High) << 64 | uint64_t(Value - High * 0x1p64);
}

static Signed toSigned(double Value) {
  return Value < 0 ? -toUnsigned(-Value) : toUnsigned(Value);
}

extern "C" {
double __floattidf(Signed Value) { return toReal<double>(Value); }
float __floattisf(Signed Value) { return toReal<float>(Value); }
double __floatuntidf(Unsigned Value) { return toReal<double>(Value); }
float __floatuntisf(Unsigned Value) { return toReal<float>(Value); }
Signed __fixdfti(double Value) { return toSigned(Value); }
Signed __fixsfti(float Value) { return toSigned(Value); }
Unsigned __fixunsdfti(double Value) { return toUnsigned(Value); }
Unsigned __fixunssfti(float Value) { return toUnsigned(Value); }
}
