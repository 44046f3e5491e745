#include "mpi/datatypes/External32.h"

#include "mpi/datatypes/Cursor.h"
#include "mpi/datatypes/Signature.h"

namespace mpi2gpu::mpi {

using core::Number;
using Wide = unsigned __int128;

// A long double is a double here, and has quadruple precision outside.
constexpr int DoubleFraction = 52, QuadFraction = 112;
constexpr int DoubleTop = 0x7ff, QuadTop = 0x7fff;
constexpr int BiasDifference = QuadTop / 2 - DoubleTop / 2;
constexpr int ExtraBits = QuadFraction - DoubleFraction;
constexpr uint64_t LeadingOne = uint64_t(1) << DoubleFraction;

static Wide doubleToQuad(uint64_t Bits) {
  int Exponent = Bits >> DoubleFraction & DoubleTop;
  uint64_t Fraction = Bits % LeadingOne;
  if (Exponent == DoubleTop) {
    Exponent = QuadTop;
  } else if (Exponent > 0) {
    Exponent += BiasDifference;
  } else if (Fraction) {
    for (Exponent = BiasDifference + 1; Fraction < LeadingOne; --Exponent)
      Fraction *= 2;
  }
  return Wide(Bits >> 63) << 127 | Wide(Exponent) << QuadFraction |
         Wide(Fraction % LeadingOne) << ExtraBits;
}

/// Rounds to nearest, and ties to even.
static uint64_t quadToDouble(Wide Bits) {
  const uint64_t Sign = uint64_t(Bits >> 127) << 63;
  const int Stored = int(Bits >> QuadFraction) & QuadTop;
  const Wide One = Wide(1) << QuadFraction, Fraction = Bits % One;
  const int Exponent = Stored - BiasDifference;
  if (Exponent >= DoubleTop)
    return Sign | DoubleTop * LeadingOne |
           (Stored == QuadTop && Fraction ? LeadingOne / 2 : 0);
  if (Exponent < -DoubleFraction)
    return Sign;
  const int Dropped = ExtraBits + core::max(1 - Exponent, 0);
  const Wide Exact = One | Fraction, Half = Wide(1) << (Dropped - 1);
  const uint64_t Kept = (Exact + Half - 1 + (Exact >> Dropped & 1)) >> Dropped;
  // The leading one, and any carry from rounding, add to the exponent.
  return Sign | (core::max(Exponent - 1, 0) * LeadingOne + Kept);
}

/// Calls `Visit` with each number's address, form and external size.
template <typename Function>
static void forEachNumber(const Buffer &Data, const Datatype &Type,
                          Function Visit) {
  if (Data.Size == 0)
    return;
  Cursor Walk(Data);
  for (size_t Done = 0; Done < Data.Size;) {
    const BasicRun Run = basicRunAt(Type, Done);
    const auto [First, Second] = Run.Type->Numbers;
    const size_t FirstSize = externalSizeOfFirst(*Run.Type);
    const size_t End = core::min(Done + Run.Size, Data.Size);
    for (bool IsSecond = false; Done < End; IsSecond ^= Second.Size > 0) {
      const Number Form = IsSecond ? Second : First;
      Visit(Walk.address(), Form, Form == First ? FirstSize : Form.Size);
      Walk.advance(Form.Size);
      Done += Form.Size;
    }
  }
}

void encodeExternal32(char *Output, const Buffer &Data, const Datatype &Type) {
  forEachNumber(Data, Type, [&](const char *Native, Number Form, size_t Size) {
    uint64_t Bits = 0;
    for (size_t Byte = Form.Size; Byte-- > 0;)
      Bits = Bits << 8 | uint8_t(Native[Byte]);
    Wide Value = Size == sizeof(Wide) ? doubleToQuad(Bits) : Bits;
    for (size_t Byte = Size; Byte-- > 0; Value >>= 8)
      Output[Byte] = char(Value);
    Output += Size;
  });
}

void decodeExternal32(const Buffer &Data, const Datatype &Type,
                      const char *Input) {
  forEachNumber(Data, Type, [&](char *Native, Number Form, size_t Size) {
    const bool IsNegative = Form.Kind == Number::Signed && int8_t(*Input) < 0;
    Wide Value = IsNegative ? ~Wide(0) : 0;
    for (size_t Byte = 0; Byte < Size; ++Byte)
      Value = Value << 8 | uint8_t(*Input++);
    uint64_t Bits = Size == sizeof(Wide) ? quadToDouble(Value) : Value;
    for (size_t Byte = 0; Byte < Form.Size; ++Byte, Bits >>= 8)
      Native[Byte] = char(Bits);
  });
}

} // namespace mpi2gpu::mpi
