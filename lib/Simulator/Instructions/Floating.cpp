#include "Simulator/Instructions/Floating.h"

namespace mpi2gpu::sim {
namespace {

constexpr uint16_t HalfSign = 0x8000, HalfInfinity = 0x7C00, HalfNaN = 0x7FFF;
constexpr int HalfFractionBits = 10;
/// The exponent of the last place of a subnormal half.
constexpr int HalfLastPlace = -24;

uint16_t flushHalf(uint16_t Bits) {
  return Bits & HalfInfinity ? Bits : Bits & HalfSign;
}

uint32_t flushHalves(uint32_t Pair) {
  return uint32_t{flushHalf(Pair >> 16)} << 16 | flushHalf(Pair);
}

template <typename T> T saturate(T A) { return A > 1 ? 1 : A > 0 ? A : 0; }

} // namespace

Operation flushFor(Type T) {
  return T == F64   ? Lanewise<flushSubnormal<double>>
         : T == F32 ? Lanewise<flushSubnormal<float>>
                    : Lanewise<flushHalves>;
}

double halfToDouble(uint16_t Bits) {
  int Exponent = (Bits & HalfInfinity) >> HalfFractionBits;
  int Fraction = Bits & lowBits(HalfFractionBits);
  double Magnitude = std::ldexp(Fraction, HalfLastPlace);
  if ((Bits & HalfInfinity) == HalfInfinity)
    Magnitude = Fraction ? NAN : INFINITY;
  else if (Exponent)
    Magnitude = std::ldexp(Fraction + (1 << HalfFractionBits),
                           HalfLastPlace + Exponent - 1);
  return Bits & HalfSign ? -Magnitude : Magnitude;
}

uint16_t doubleToHalf(double Value) {
  if (std::isnan(Value))
    return HalfNaN;
  uint16_t Sign = std::signbit(Value) ? HalfSign : 0;
  if (std::isinf(Value))
    return Sign | HalfInfinity;
  // A finite value that is too large rounds as one just short of 2^16 does.
  Value = std::copysign(std::fmin(std::fabs(Value), 65535), Value);
  int LastPlace = std::fmax(std::logb(Value) - HalfFractionBits, HalfLastPlace);
  int Units = std::fabs(std::nearbyint(std::ldexp(Value, -LastPlace)));
  // The leading one of `Units`, and any carry out of it, add to the exponent.
  return Sign | (((LastPlace - HalfLastPlace) << HalfFractionBits) + Units);
}

Operand emitFloatInput(Decoder &D, Type T, bool Flushes, Operand Value) {
  if (Flushes)
    Value = D.compute(flushFor(T), Value);
  return T == F16 ? D.compute(Lanewise<halfToDouble>, Value) : Value;
}

void emitFloatOutput(Decoder &D, Type T, bool Flushes, bool Saturates,
                     Rounding Mode, Register To, Operand Value) {
  if (Saturates)
    Value = D.compute(T == F32 ? Lanewise<saturate<float>>
                               : Lanewise<saturate<double>>,
                      Value);
  if (T == F16)
    Value = D.compute(Rounded<doubleToHalf>, Value, {}, {}, Mode);
  D.emit(Flushes ? flushFor(T) : Move, To, Value);
}

} // namespace mpi2gpu::sim
