// Comparisons and selection.

#include "Simulator/Instructions/Floating.h"

namespace mpi2gpu::sim {
namespace {

/// A comparison is the set of outcomes for which it holds.
enum Outcome : uint32_t { Less = 1, Equal = 2, Greater = 4, Unordered = 8 };

/// `Flip` is 1 for the opposite of the relation.
template <typename T> Word isLess(T A, T B, Option Flip) {
  return (A < B) ^ static_cast<Word>(Flip);
}
template <typename T> Word isEqual(T A, T B, Option Flip) {
  return (A == B) ^ static_cast<Word>(Flip);
}
template <typename T> Word isAtMost(T A, T B, Option Flip) {
  return (A <= B) ^ static_cast<Word>(Flip);
}
template <typename T> Word differs(T A, T B, Option Flip) {
  return std::islessgreater(A, B) ^ static_cast<Word>(Flip);
}
template <typename T> Word isOrdered(T A, T B, Option Flip) {
  return !std::isunordered(A, B) ^ static_cast<Word>(Flip);
}

/// A test is a set of these.
enum Class : uint32_t { Normal = 1, Subnormal = 2, Infinite = 4, NaN = 8 };

template <typename T> bool isOfClass(T A, Option Classes) {
  Class Actual = std::isnan(A)                        ? NaN
                 : std::isinf(A)                      ? Infinite
                 : std::fpclassify(A) == FP_SUBNORMAL ? Subnormal
                                                      : Normal;
  return static_cast<unsigned>(Classes) & Actual;
}

Word select(Word IfTrue, Word IfFalse, bool Condition) {
  return IfFalse ^ ((IfTrue ^ IfFalse) & (0 - Word{Condition}));
}

unsigned takeOutcomes(Mnemonic &M, Type T) {
  // The position of each name is its set.
  if (auto Ordered = M.takeAny({"", "lt", "eq", "le", "gt", "ne", "ge"}))
    return *Ordered;
  if (!T.isFloat())
    return M.takeOne({"", "lo", "", "ls", "hi", "", "hs"});
  if (M.take("num"))
    return Less | Equal | Greater;
  return Unordered |
         M.takeOne({"nan", "ltu", "equ", "leu", "gtu", "neu", "geu"});
}

template <typename T> Operation floatRelation(unsigned Outcomes) {
  switch (Outcomes) {
  case Less:
    return Vectorised<isLess<T>>;
  case Equal:
    return Vectorised<isEqual<T>>;
  case Less | Equal:
    return Vectorised<isAtMost<T>>;
  case Less | Greater:
    return Lanewise<differs<T>>;
  default:
    return Lanewise<isOrdered<T>>;
  }
}

/// Every comparison is one of a few, or its opposite, perhaps with its operands
/// swapped.
void emitCompare(Decoder &D, Type T, unsigned Outcomes, Operands Parsed) {
  bool Flips = T.isFloat() ? Outcomes & Unordered : std::popcount(Outcomes) > 1;
  if (Flips)
    Outcomes = ~Outcomes & (Less | Equal | Greater);
  if ((Outcomes & (Less | Greater)) == Greater) {
    std::swap(Parsed.A, Parsed.B);
    Outcomes ^= Less | Greater;
  }
  Operation Run = T == F32      ? floatRelation<float>(Outcomes)
                  : T.isFloat() ? floatRelation<double>(Outcomes)
                  : Outcomes == Less
                      ? MPI2GPU_FOR_INTEGER(Vectorised, T, isLess)
                      : MPI2GPU_FOR_INTEGER(Vectorised, T, isEqual);
  D.emit(Run, Parsed.To, Parsed.A, Parsed.B, {}, Flips);
}

void decodeSetPredicate(Decoder &D, Mnemonic &M) {
  Type T = M.takeType();
  M.require(T != Pred && T.Bytes > 1);
  unsigned Outcomes = takeOutcomes(M, T);
  bool Flushes = T.isFloat() && T != F64 && M.take("ftz");
  std::optional<unsigned> Logic = M.takeAny({"and", "or", "xor"});
  auto EmitCompare = [&](Register To, Operand A, Operand B) {
    Type Each = T == F16x2 ? F16 : T;
    A = emitFloatInput(D, Each, Flushes, A);
    B = emitFloatInput(D, Each, Flushes, B);
    emitCompare(D, T, Outcomes, {To, A, B});
  };

  Register First = D.destination();
  std::optional<Register> Second;
  if (D.Tokens.accept("|"))
    Second = D.destination();
  Operand A = D.source(T), B = D.source(T);
  if (!Second && !Logic)
    return EmitCompare(First, A, B);

  // The second result is the opposite of the first, or is for the high halves.
  Register Holds = D.newRegister();
  EmitCompare(Holds, A, B);
  Operand Other = negated(Holds);
  if (T == F16x2) {
    Other = D.newRegister();
    Operand Shift = constant(16), Mask = constant(lowBits(16));
    EmitCompare(Other.Base, D.compute(ShiftAndMask, A, Shift, Mask),
                D.compute(ShiftAndMask, B, Shift, Mask));
  }
  Operand With = Logic ? D.compute(Move, D.source(Pred)) : constant(0);
  Operation Combine = Logic == 0U ? And : Logic == 1U ? Or : Xor;
  D.emit(Combine, First, Holds, With);
  if (Second)
    D.emit(Combine, *Second, Other, With);
}

void decodeTest(Decoder &D, Mnemonic &M) {
  constexpr uint32_t Sets[] = {
      Normal | Subnormal, Infinite, Normal | Subnormal | Infinite, NaN, Normal,
      Subnormal};
  unsigned Test = M.takeOne(
      {"finite", "infinite", "number", "notanumber", "normal", "subnormal"});
  Type T = M.takeType();
  M.require(T == F32 || T == F64);
  Operands Parsed = D.operands(T, 1);
  D.emit(T == F32 ? Lanewise<isOfClass<float>> : Lanewise<isOfClass<double>>,
         Parsed.To, Parsed.A, {}, {}, Sets[Test]);
}

void decodeSelect(Decoder &D, Mnemonic &M) {
  auto [To, A, B, _] = D.operands(M.takeType(), 2);
  D.emit(Vectorised<select>, To, A, B, D.source(Pred));
}

constexpr Opcode Opcodes[] = {
    {"selp", decodeSelect},
    {"setp", decodeSetPredicate},
    {"testp", decodeTest},
};

} // namespace

const Family CompareOpcodes = Opcodes;

} // namespace mpi2gpu::sim
