// Floating-point arithmetic. Results are IEEE's in every rounding mode. Those
// of `.approx` instructions are the host's, which is within their error bounds.

#include "Simulator/Instructions/Floating.h"

namespace mpi2gpu::sim {
namespace {

template <typename T> T add(T A, T B) { return A + B; }
template <typename T> T subtract(T A, T B) { return A - B; }
template <typename T> T multiply(T A, T B) { return A * B; }
template <typename T> T divide(T A, T B) { return A / B; }
template <typename T> T fuse(T A, T B, T C) { return std::fma(A, B, C); }
template <typename T> T reciprocal(T A) { return 1 / A; }
template <typename T> T squareRoot(T A) { return std::sqrt(A); }
template <typename T> T inverseRoot(T A) { return 1 / std::sqrt(double{A}); }
template <typename T> T sine(T A) { return std::sin(A); }
template <typename T> T cosine(T A) { return std::cos(A); }
template <typename T> T logarithm(T A) { return std::log2(A); }
template <typename T> T exponential(T A) { return std::exp2(A); }

/// A NaN gives way to a number, and -0 is less than +0.
template <typename T> T minimum(T A, T B) {
  return std::isnan(B) || A < B || (A == B && std::signbit(A)) ? A : B;
}
template <typename T> T maximum(T A, T B) {
  return std::isnan(B) || A > B || (A == B && std::signbit(B)) ? A : B;
}

struct Variants {
  Operation Single, Double;
  /// For the other rounding modes, if the instruction has them.
  Operation DirectedSingle{}, DirectedDouble{};
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments name templates.
#define MPI2GPU_UNROUNDED(Name)                                                \
  Variants { Lanewise<Name<float>>, Lanewise<Name<double>> }
#define MPI2GPU_ROUNDED(Kind, Name)                                            \
  Variants {                                                                   \
    Kind<Name<float>>, Kind<Name<double>>, Rounded<Name<float>>,               \
        Rounded<Name<double>>                                                  \
  }
// NOLINTEND(bugprone-macro-parentheses)

struct Arithmetic {
  Operation Run;
  Rounding Mode;
  unsigned SourceCount;
  bool Flushes, Saturates;

  void emit(Decoder &D, Type T, Operands Parsed) const {
    auto &[To, A, B, C] = Parsed;
    if (T != F16 && !Flushes && !Saturates)
      return D.emit(Run, To, A, B, C, Mode);
    Operand *Sources[] = {&A, &B, &C};
    for (Operand *Source : std::span(Sources).first(SourceCount))
      *Source = emitFloatInput(D, T, Flushes, *Source);
    emitFloatOutput(D, T, Flushes, Saturates, Mode, To,
                    D.compute(Run, A, B, C, Mode));
  }

  void emitPair(Decoder &D, const Operands &Parsed) const {
    auto HighOf = [&](Operand Pair) {
      return D.compute(ShiftAndMask, Pair, constant(16), constant(lowBits(16)));
    };
    Register Low = D.newRegister(), High = D.newRegister();
    emit(D, F16, {Low, Parsed.A, Parsed.B, Parsed.C});
    emit(D, F16, {High, HighOf(Parsed.A), HighOf(Parsed.B), HighOf(Parsed.C)});
    D.emit(InsertBits, Parsed.To, Low, High, constant(lowBits(16) << 16));
  }
};

void decodeArithmetic(Decoder &D, Mnemonic &M, unsigned SourceCount,
                      const Variants &Choices) {
  Type T = M.takeType();
  bool CanRound = Choices.DirectedSingle.One;
  auto Mode = Rounding(CanRound ? takeRounding(M).value_or(0) : 0);
  Operation Run =
      Mode == ToNearest
          ? (T == F32 ? Choices.Single : Choices.Double)
          : (T == F32 ? Choices.DirectedSingle : Choices.DirectedDouble);
  Arithmetic Plan{Run, Mode, SourceCount, T != F64 && M.take("ftz"),
                  T != F64 && CanRound && M.take("sat")};
  if (T == F16x2)
    Plan.emitPair(D, D.operands(T, SourceCount));
  else
    Plan.emit(D, T, D.operands(T, SourceCount));
}

template <unsigned SourceCount, Variants Choices>
void decode(Decoder &D, Mnemonic &M) {
  decodeArithmetic(D, M, SourceCount, Choices);
}

template <unsigned SourceCount, Variants Choices>
void decodeApproximable(Decoder &D, Mnemonic &M) {
  M.takeAny({"approx", "full"});
  decodeArithmetic(D, M, SourceCount, Choices);
}

/// With `.approx.ftz.f64`, only the high halves of the operand and the result
/// count, and libdevice refines the result from there.
template <Variants Choices> void decodeInverse(Decoder &D, Mnemonic &M) {
  Mnemonic Coarse = M;
  if (Coarse.takeType() != F64 || !Coarse.take("approx") || !Coarse.take("ftz"))
    return decodeApproximable<1, Choices>(D, M);
  M = Coarse;
  Operands Parsed = D.operands(F64, 1);
  Operand HighHalf = constant(~lowBits(32));
  Operand Input = D.compute(And, Parsed.A, HighHalf);
  Register Value = D.newRegister();
  Arithmetic{Choices.Double, ToNearest, 1, true, false}.emit(D, F64,
                                                             {Value, Input});
  D.emit(And, Parsed.To, Value, HighHalf);
}

Word signBitsOf(Type T) {
  return T == F16x2 ? 0x8000'8000 : Word{1} << (T.bits() - 1);
}

void decodeSign(Decoder &D, Mnemonic &M) {
  Type T = M.takeType();
  Operands Parsed = D.operands(T, 1);
  if (T != F64 && M.take("ftz"))
    Parsed.A = D.compute(flushFor(T), Parsed.A);
  if (M.name() == "neg")
    D.emit(Xor, Parsed.To, Parsed.A, constant(signBitsOf(T)));
  else
    D.emit(And, Parsed.To, Parsed.A, constant(~signBitsOf(T)));
}

void decodeCopySign(Decoder &D, Mnemonic &M) {
  Type T = M.takeType();
  M.require(T == F32 || T == F64);
  auto [To, Sign, Magnitude, _] = D.operands(T, 2);
  D.emit(InsertBits, To, Sign, Magnitude, constant(signBitsOf(T) - 1));
}

constexpr Opcode Opcodes[] = {
    {"abs", decodeSign},
    {"add", decode<2, MPI2GPU_ROUNDED(Vectorised, add)>},
    {"copysign", decodeCopySign},
    {"cos", decodeApproximable<1, MPI2GPU_UNROUNDED(cosine)>},
    {"div", decodeApproximable<2, MPI2GPU_ROUNDED(Vectorised, divide)>},
    {"ex2", decodeApproximable<1, MPI2GPU_UNROUNDED(exponential)>},
    {"fma", decode<3, MPI2GPU_ROUNDED(Lanewise, fuse)>},
    {"lg2", decodeApproximable<1, MPI2GPU_UNROUNDED(logarithm)>},
    {"mad", decode<3, MPI2GPU_ROUNDED(Lanewise, fuse)>},
    {"max", decode<2, MPI2GPU_UNROUNDED(maximum)>},
    {"min", decode<2, MPI2GPU_UNROUNDED(minimum)>},
    {"mul", decode<2, MPI2GPU_ROUNDED(Vectorised, multiply)>},
    {"neg", decodeSign},
    {"rcp", decodeInverse<MPI2GPU_ROUNDED(Lanewise, reciprocal)>},
    {"rsqrt", decodeInverse<MPI2GPU_UNROUNDED(inverseRoot)>},
    {"sin", decodeApproximable<1, MPI2GPU_UNROUNDED(sine)>},
    {"sqrt", decodeApproximable<1, MPI2GPU_ROUNDED(Lanewise, squareRoot)>},
    {"sub", decode<2, MPI2GPU_ROUNDED(Vectorised, subtract)>},
};

} // namespace

const Family FloatOpcodes = Opcodes;

} // namespace mpi2gpu::sim
