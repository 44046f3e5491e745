// `cvt`, between any two numeric types.

#include "Simulator/Instructions/Floating.h"

#include <algorithm>
#include <limits>

namespace mpi2gpu::sim {
namespace {

template <typename To, typename From> To convert(From A) {
  return static_cast<To>(A);
}

/// A `long double` holds any integer exactly, so there is just one rounding.
template <typename To, typename From> To convertExactly(From A) {
  long double Exact = A;
  pin(Exact);
  return static_cast<To>(Exact);
}

/// Rounds towards zero, and saturates.
template <typename To, typename From> To truncate(From A, Option NaNIsTopBit) {
  using Limits = std::numeric_limits<To>;
  if (std::isnan(A))
    return NaNIsTopBit != Option{} ? Word{1} << (BitsIn<To> - 1) : 0;
  if (A <= static_cast<From>(Limits::min()))
    return Limits::min();
  return A >= static_cast<From>(Limits::max()) ? Limits::max()
                                               : static_cast<To>(A);
}

template <typename T> T roundToInteger(T A, Option Mode) {
  switch (static_cast<Rounding>(Mode)) {
  case ToZero:
    return std::trunc(A);
  case Down:
    return std::floor(A);
  case Up:
    return std::ceil(A);
  default:
    return std::nearbyint(A);
  }
}

template <typename T> Word clampTo(T A, int64_t Lowest, Word Highest) {
  return std::clamp<__int128>(A, Lowest, Highest);
}

/// `Value` must have been extended to the whole word.
void emitClamp(Decoder &D, Register To, Type Range, Type From, Operand Value) {
  Word Highest = lowBits(Range.bits() - Range.isSigned());
  D.emit(From.isSigned() ? Lanewise<clampTo<int64_t>> : Lanewise<clampTo<Word>>,
         To, Value, constant(Range.isSigned() ? ~Highest : 0),
         constant(Highest));
}

struct Conversion {
  Decoder &D;
  Mnemonic &M;
  Type Target, Source;
  Register To;
  Operand Value;
  bool Saturates = M.take("sat");
  /// `.ftz` concerns only a side that is `f32`.
  bool Flushes = (Target == F32 || Source == F32) && M.take("ftz");

  Operation roundOperation() const {
    return Source == F32 ? Lanewise<roundToInteger<float>>
                         : Lanewise<roundToInteger<double>>;
  }
  std::optional<unsigned> takeIntegerRounding() {
    return M.takeAny({"rni", "rzi", "rmi", "rpi"});
  }
  void readFloat() {
    Value = emitFloatInput(D, Source, Flushes && Source == F32, Value);
  }
  void writeFloat(Operation Run, Rounding Mode) {
    if (Target != F16 && !Flushes && !Saturates)
      return D.emit(Run, To, Value, {}, {}, Mode);
    emitFloatOutput(D, Target, Flushes && Target == F32, Saturates, Mode, To,
                    D.compute(Run, Value, {}, {}, Mode));
  }

  void betweenIntegers() {
    if (Saturates)
      return emitClamp(D, To, Target, Source, D.compute(extend(Source), Value));
    // The register may be wider than the target, which decides how it is
    // filled.
    if (Target.Bytes <= Source.Bytes)
      return D.emit(extend(Target), To, Value);
    if (Source.isSigned() && !Target.isSigned() && Target.Bytes < 8)
      return D.emit(extend(Target), To, D.compute(extend(Source), Value));
    D.emit(extend(Source), To, Value);
  }

  template <typename Float> Operation fromInteger(Rounding Mode) {
    if (Mode == ToNearest)
      return forInteger(
          Source, []<typename T>(T) { return Lanewise<convert<Float, T>>; });
    Value = D.compute(extend(Source), Value);
    return Source.isSigned() ? Rounded<convertExactly<Float, int64_t>>
                             : Rounded<convertExactly<Float, uint64_t>>;
  }

  void integerToFloat() {
    auto Mode = Rounding(M.takeOne({"rn", "rz", "rm", "rp"}));
    if (Source.Bytes == 1)
      Value = D.compute(extend(Source), Value);
    writeFloat(Target == F32 ? fromInteger<float>(Mode)
                             : fromInteger<double>(Mode),
               Mode);
  }

  template <typename Float> Operation toInteger() const {
    return forInteger(
        Target, []<typename T>(T) { return Lanewise<truncate<T, Float>>; });
  }

  void floatToInteger() {
    std::optional<unsigned> Mode = takeIntegerRounding();
    M.require(Mode.has_value());
    readFloat();
    if (*Mode != ToZero)
      Value = D.compute(roundOperation(), Value, {}, {}, *Mode);
    Operation Run = Source == F32 ? toInteger<float>() : toInteger<double>();
    bool NaNIsTopBit = Source == F64 || Target.Bytes == 8;
    if (Target.Bytes > 1)
      return D.emit(Run, To, Value, {}, {}, NaNIsTopBit);
    emitClamp(D, To, Target, Target,
              D.compute(Run, Value, {}, {}, NaNIsTopBit));
  }

  void betweenFloats() {
    readFloat();
    if (Target == Source) {
      std::optional<unsigned> Mode = takeIntegerRounding();
      return writeFloat(Mode ? roundOperation() : Move,
                        Rounding(Mode.value_or(0)));
    }
    auto Mode = Rounding(takeRounding(M).value_or(0));
    if (Source == F32)
      writeFloat(Vectorised<convert<double, float>>, Mode);
    else if (Target != F32)
      writeFloat(Move, Mode);
    else if (Mode == ToNearest)
      writeFloat(Vectorised<convert<float, double>>, Mode);
    else
      writeFloat(Rounded<convert<float, double>>, Mode);
  }
};

void decodeConvert(Decoder &D, Mnemonic &M) {
  Type Target = M.takeType(), Source = M.takeType();
  M.require(Target.Kind <= Type::Float && Source.Kind <= Type::Float);
  Operands Parsed = D.operands(Source, 1);
  Conversion Each{D, M, Target, Source, Parsed.To, Parsed.A};
  if (Source.isFloat())
    Target.isFloat() ? Each.betweenFloats() : Each.floatToInteger();
  else
    Target.isFloat() ? Each.integerToFloat() : Each.betweenIntegers();
}

constexpr Opcode Opcodes[] = {{"cvt", decodeConvert}};

} // namespace

const Family ConvertOpcodes = Opcodes;

Operation extend(Type From) {
  if (From.Bytes == 8)
    return Move;
  if (From.Bytes == 1)
    return From.isSigned() ? Vectorised<convert<Word, int8_t>>
                           : Vectorised<convert<Word, uint8_t>>;
  return forInteger(From,
                    []<typename T>(T) { return Vectorised<convert<Word, T>>; });
}

} // namespace mpi2gpu::sim
