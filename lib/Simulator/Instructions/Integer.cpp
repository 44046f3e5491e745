// Integer arithmetic. Since the high bits of a word do not count, one addition
// and one multiplication serve for every width.

#include "Simulator/Instructions/Handlers.h"

#include <algorithm>

namespace mpi2gpu::sim {
namespace {

Word add(Word A, Word B) { return A + B; }
Word subtract(Word A, Word B) { return A - B; }
Word multiplyAdd(Word A, Word B, Word C) { return A * B + C; }

template <typename T> Word multiplyWideAdd(T A, T B, Word C) {
  return toWord(A) * toWord(B) + C;
}

template <typename T> Word multiplyHighAdd(T A, T B, Word C) {
  using Wide = std::conditional_t<std::is_signed_v<T>, __int128, __uint128_t>;
  return static_cast<Word>(Wide{A} * Wide{B} >> BitsIn<T>) + C;
}

template <typename T> Word multiply24Add(T A, T B, Word C, Option Shift) {
  auto Low24 = [](T Value) -> int64_t { return T(Value << 8) >> 8; };
  return (Low24(A) * Low24(B) >> static_cast<unsigned>(Shift)) + C;
}

/// A GPU does not trap on division by zero, and its result is unspecified.
template <typename T> Word divide(T A, T B) {
  if (std::is_signed_v<T> && B == T(-1))
    return 0 - toWord(A);
  return B ? toWord<T>(A / B) : ~Word{0};
}

template <typename T> Word modulo(T A, T B) {
  if (std::is_signed_v<T> && B == T(-1))
    return 0;
  return B ? toWord<T>(A % B) : ~Word{0};
}

template <typename T> T minimum(T A, T B) { return std::min(A, B); }
template <typename T> T maximum(T A, T B) { return std::max(A, B); }

template <typename T> Word differenceAdd(T A, T B, Word C) {
  return toWord(std::max(A, B)) - toWord(std::min(A, B)) + C;
}

Word addWithCarry(Word A, Word B, bool Carry) { return A + B + Carry; }
Word subtractWithBorrow(Word A, Word B, bool Borrow) { return A - B - Borrow; }

template <typename T> bool carryOf(T A, T B, bool Carry) {
  return (__uint128_t{A} + B + Carry) >> BitsIn<T>;
}
template <typename T> bool borrowOf(T A, T B, bool Borrow) {
  return __uint128_t{A} < __uint128_t{B} + Borrow;
}

/// `To = A + B` or `A - B`, with the carry flag as the mnemonic says.
void emitCarryChain(Decoder &D, Type T, const Operands &Sum, bool Subtracts,
                    bool TakesCarry, bool SetsCarry) {
  Operand In = TakesCarry ? D.compute(Move, D.carry()) : constant(0);
  if (SetsCarry) {
    Operation Carry = T.Bytes == 4 ? Lanewise<carryOf<uint32_t>>
                                   : Lanewise<carryOf<uint64_t>>;
    Operation Borrow = T.Bytes == 4 ? Lanewise<borrowOf<uint32_t>>
                                    : Lanewise<borrowOf<uint64_t>>;
    D.emit(Subtracts ? Borrow : Carry, D.carry(), Sum.A, Sum.B, In);
  }
  D.emit(Subtracts ? Lanewise<subtractWithBorrow> : Lanewise<addWithCarry>,
         Sum.To, Sum.A, Sum.B, In);
}

void decodeAddOrSubtract(Decoder &D, Mnemonic &M) {
  bool Subtracts = M.name().starts_with("sub");
  bool TakesCarry = M.name().ends_with('c'), SetsCarry = M.take("cc");
  Type T = M.takeIntegerType(TakesCarry || SetsCarry ? 4 : 2);
  Operands Sum = D.operands(T, 2);
  if (TakesCarry || SetsCarry)
    emitCarryChain(D, T, Sum, Subtracts, TakesCarry, SetsCarry);
  else
    D.emit(Subtracts ? Vectorised<subtract> : Add, Sum.To, Sum.A, Sum.B);
}

Operation takeMultiplication(Mnemonic &M, Type T) {
  if (M.take("lo"))
    return Vectorised<multiplyAdd>;
  if (M.take("hi"))
    return MPI2GPU_FOR_INTEGER(Lanewise, T, multiplyHighAdd);
  M.require(M.take("wide") && T.Bytes < 8);
  return MPI2GPU_FOR_INTEGER(Vectorised, T, multiplyWideAdd);
}

void decodeMultiply(Decoder &D, Mnemonic &M) {
  bool TakesCarry = M.name() == "madc", SetsCarry = M.take("cc");
  Type T = M.takeIntegerType(TakesCarry || SetsCarry ? 4 : 2);
  Operation Multiply = takeMultiplication(M, T);
  auto [To, A, B, C] = D.operands(T, M.name() == "mul" ? 2 : 3);
  if (TakesCarry || SetsCarry)
    emitCarryChain(D, T, {To, D.compute(Multiply, A, B), C},
                   /*Subtracts=*/false, TakesCarry, SetsCarry);
  else
    D.emit(Multiply, To, A, B, C);
}

void decodeMultiply24(Decoder &D, Mnemonic &M) {
  Type T = M.takeIntegerType();
  M.require(T.Bytes == 4);
  unsigned Shift = M.takeOne({"lo", "hi"}) * 16;
  auto [To, A, B, C] = D.operands(T, M.name() == "mul24" ? 2 : 3);
  D.emit(T.isSigned() ? Lanewise<multiply24Add<int32_t>>
                      : Lanewise<multiply24Add<uint32_t>>,
         To, A, B, C, Shift);
}

void decodeBinary(Decoder &D, Mnemonic &M) {
  Type T = M.takeIntegerType();
  auto [To, A, B, _] = D.operands(T, 2);
  D.emit(M.name() == "div"   ? MPI2GPU_FOR_INTEGER(Lanewise, T, divide)
         : M.name() == "rem" ? MPI2GPU_FOR_INTEGER(Lanewise, T, modulo)
         : M.name() == "min" ? MPI2GPU_FOR_INTEGER(Lanewise, T, minimum)
                             : MPI2GPU_FOR_INTEGER(Lanewise, T, maximum),
         To, A, B);
}

/// `abs` is the absolute difference from zero.
void decodeAbsolute(Decoder &D, Mnemonic &M) {
  Type T = M.takeIntegerType();
  auto [To, A, B, C] = D.operands(T, M.name() == "abs" ? 1 : 3);
  D.emit(MPI2GPU_FOR_INTEGER(Lanewise, T, differenceAdd), To, A, B, C);
}

void decodeNegate(Decoder &D, Mnemonic &M) {
  Operands Parsed = D.operands(M.takeIntegerType(), 1);
  D.emit(Vectorised<subtract>, Parsed.To, constant(0), Parsed.A);
}

constexpr Opcode Opcodes[] = {
    {"abs", decodeAbsolute},       {"add", decodeAddOrSubtract},
    {"addc", decodeAddOrSubtract}, {"div", decodeBinary},
    {"mad", decodeMultiply},       {"mad24", decodeMultiply24},
    {"madc", decodeMultiply},      {"max", decodeBinary},
    {"min", decodeBinary},         {"mul", decodeMultiply},
    {"mul24", decodeMultiply24},   {"neg", decodeNegate},
    {"rem", decodeBinary},         {"sad", decodeAbsolute},
    {"sub", decodeAddOrSubtract},  {"subc", decodeAddOrSubtract},
};

} // namespace

const Family IntegerOpcodes = Opcodes;
const Operation Add = Vectorised<add>;

} // namespace mpi2gpu::sim
