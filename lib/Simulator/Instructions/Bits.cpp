// Logic, shifts and bit fields.

#include "Simulator/Instructions/Handlers.h"

#include <algorithm>

namespace mpi2gpu::sim {
namespace {

Word bitAnd(Word A, Word B) { return A & B; }
Word bitOr(Word A, Word B) { return A | B; }
Word bitXor(Word A, Word B) { return A ^ B; }
Word shiftAndMask(Word A, Word Shift, Word Mask) { return A >> Shift & Mask; }

Word insertBits(Word Into, Word Field, Word Mask) {
  return Mask ? (Into & ~Mask) | (Field << std::countr_zero(Mask) & Mask)
              : Into;
}

Word shiftLeft(Word A, uint32_t Shift) { return Shift < 64 ? A << Shift : 0; }

/// The count is an option, so that all lanes are known to share it.
Word shiftLeftBy(Word A, Option Shift) {
  return A << static_cast<unsigned>(Shift);
}

template <typename T> T shiftRight(T A, uint32_t Shift) {
  if constexpr (std::is_signed_v<T>)
    return A >> std::min(Shift, BitsIn<T> - 1);
  return Shift < BitsIn<T> ? A >> Shift : 0;
}

template <typename T> T shiftRightBy(T A, Option Shift) {
  return A >> static_cast<unsigned>(Shift);
}

template <bool IsLeft>
Word funnelShift(uint32_t Low, uint32_t High, uint32_t Shift, Option Clamps) {
  Shift = Clamps != Option{} ? std::min(Shift, 32U) : Shift % 32;
  Word Both = Word{High} << 32 | Low;
  return IsLeft ? Both << Shift >> 32 : Both >> Shift;
}

template <typename T> int countOnes(T A) { return std::popcount(A); }
template <typename T> int countLeadingZeros(T A) { return std::countl_zero(A); }

template <typename T> Word reverseBits(T A) {
  return __builtin_bitreverse64(A) >> (64 - BitsIn<T>);
}

template <typename T> int findTopBit(T A, Option AsShift) {
  int Position = std::bit_width(toWord<T>(A < 0 ? ~A : A)) - 1;
  if (AsShift == Option{} || Position < 0)
    return Position;
  return BitsIn<T> - 1 - Position;
}

template <typename T> T extractField(T A, uint8_t Position, uint8_t Length) {
  if (!Length)
    return 0;
  Word Field = toWord(shiftRight(A, Position));
  if (Length >= BitsIn<T>)
    return Field;
  bool IsNegative = std::is_signed_v<T> && Field >> (Length - 1) & 1;
  return IsNegative ? Field | ~lowBits(Length) : Field & lowBits(Length);
}

Word fieldMask(uint8_t Position, uint8_t Length) {
  return shiftLeft(lowBits(Length), Position);
}

uint32_t permuteBytes(uint32_t Low, uint32_t High, uint32_t Selectors) {
  Word Both = Word{High} << 32 | Low;
  uint32_t Permuted = 0;
  for (unsigned Index = 0; Index != 4; ++Index, Selectors >>= 4) {
    auto Byte = static_cast<uint8_t>(Both >> Selectors % 8 * 8);
    // The selector's top bit asks for the byte's sign.
    if (Selectors & 8)
      Byte = Byte & 0x80 ? 0xFF : 0;
    Permuted |= uint32_t{Byte} << Index * 8;
  }
  return Permuted;
}

void decodeLogic(Decoder &D, Mnemonic &M) {
  Type T = M.takeType();
  M.require(T == Pred || T.isInteger());
  bool IsNot = M.name() == "not";
  auto [To, A, B, _] = D.operands(T, IsNot ? 1 : 2);
  D.emit(M.name() == "and"  ? And
         : M.name() == "or" ? Or
                            : Xor,
         To, A, IsNot ? constant(~Word{0}) : B);
}

void decodeShift(Decoder &D, Mnemonic &M) {
  Type T = M.takeIntegerType();
  auto [To, A, B, _] = D.operands(T, 2);
  bool IsLeft = M.name() == "shl";
  if (B.Base.Number == ZeroRow && B.Addend < T.bits())
    D.emit(IsLeft ? Vectorised<shiftLeftBy>
                  : MPI2GPU_FOR_INTEGER(Vectorised, T, shiftRightBy),
           To, A, {}, {}, B.Addend);
  else
    D.emit(IsLeft ? Lanewise<shiftLeft>
                  : MPI2GPU_FOR_INTEGER(Lanewise, T, shiftRight),
           To, A, B);
}

void decodeFunnelShift(Decoder &D, Mnemonic &M) {
  bool IsLeft = M.takeOne({"r", "l"}), Clamps = M.takeOne({"wrap", "clamp"});
  M.require(M.takeIntegerType().Bytes == 4);
  auto [To, A, B, C] = D.operands(U32, 3);
  D.emit(IsLeft ? Lanewise<funnelShift<true>> : Lanewise<funnelShift<false>>,
         To, A, B, C, Clamps);
}

template <auto On32, auto On64> void decodeUnary(Decoder &D, Mnemonic &M) {
  Type T = M.takeIntegerType(4);
  Operands Parsed = D.operands(T, 1);
  D.emit(T.Bytes == 4 ? Lanewise<On32> : Lanewise<On64>, Parsed.To, Parsed.A);
}

void decodeFindTopBit(Decoder &D, Mnemonic &M) {
  Type T = M.takeIntegerType(4);
  Operands Parsed = D.operands(T, 1);
  D.emit(MPI2GPU_FOR_INTEGER(Lanewise, T, findTopBit), Parsed.To, Parsed.A, {},
         {}, M.take("shiftamt"));
}

void decodeExtract(Decoder &D, Mnemonic &M) {
  Type T = M.takeIntegerType(4);
  auto [To, A, Position, Length] = D.operands(T, 3);
  D.emit(MPI2GPU_FOR_INTEGER(Lanewise, T, extractField), To, A, Position,
         Length);
}

void decodeInsert(Decoder &D, Mnemonic &M) {
  auto [To, Field, Into, Position] = D.operands(M.takeIntegerType(4), 3);
  Register Mask = D.compute(Lanewise<fieldMask>, Position, D.source(U32));
  D.emit(InsertBits, To, Into, Field, Mask);
}

void decodePermute(Decoder &D, Mnemonic &M) {
  M.require(M.takeIntegerType().Bytes == 4);
  auto [To, A, B, C] = D.operands(U32, 3);
  D.emit(Lanewise<permuteBytes>, To, A, B, C);
}

constexpr Opcode Opcodes[] = {
    {"and", decodeLogic},
    {"bfe", decodeExtract},
    {"bfi", decodeInsert},
    {"bfind", decodeFindTopBit},
    {"brev", decodeUnary<reverseBits<uint32_t>, reverseBits<uint64_t>>},
    {"clz",
     decodeUnary<countLeadingZeros<uint32_t>, countLeadingZeros<uint64_t>>},
    {"not", decodeLogic},
    {"or", decodeLogic},
    {"popc", decodeUnary<countOnes<uint32_t>, countOnes<uint64_t>>},
    {"prmt", decodePermute},
    {"shf", decodeFunnelShift},
    {"shl", decodeShift},
    {"shr", decodeShift},
    {"xor", decodeLogic},
};

} // namespace

const Family BitOpcodes = Opcodes;
const Operation And = Vectorised<bitAnd>;
const Operation Or = Vectorised<bitOr>;
const Operation Xor = Vectorised<bitXor>;
const Operation ShiftAndMask = Lanewise<shiftAndMask>;
const Operation InsertBits = Lanewise<insertBits>;

} // namespace mpi2gpu::sim
