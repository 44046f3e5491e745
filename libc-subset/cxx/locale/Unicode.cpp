#include "cxx/locale/Unicode.h"

#include <cstring>

namespace mpi2gpu::cxx {
namespace {

using Outcome = std::codecvt_base;

constexpr char32_t ByteOrderMark = 0xfeff, FirstAstral = 0x10000;
constexpr char32_t HighSurrogates = 0xd800, LowSurrogates = 0xdc00;

bool isSurrogate(char32_t Unit) { return Unit >> 11 == HighSurrogates >> 11; }

/// How many of the run's units make one of its encoding.
size_t unitsPerCode(const Units &Run) {
  return Run.Kind >= Encoding::BigUtf16 ? 2 : 1;
}

bool takeCode(Units &From, char32_t &Code) {
  size_t Count = unitsPerCode(From);
  if (From.Left < Count)
    return false;
  Code = 0;
  memcpy(&Code, From.Next, Count * From.Width);
  if (From.Kind == Encoding::BigUtf16)
    Code = __builtin_bswap16(Code);
  From.Next += Count * From.Width;
  From.Left -= Count;
  return true;
}

bool putCode(Units &To, char32_t Code) {
  size_t Count = unitsPerCode(To);
  if (To.Left < Count)
    return false;
  To.Left -= Count;
  if (!To.Next)
    return true;
  if (To.Kind == Encoding::BigUtf16)
    Code = __builtin_bswap16(Code);
  memcpy(To.Next, &Code, Count * To.Width);
  To.Next += Count * To.Width;
  return true;
}

int utf8Continuations(char32_t Point) {
  return (Point >= 0x80) + (Point >= 0x800) + (Point >= FirstAstral);
}

Outcome::result takeCharacter(Units &From, char32_t &Point) {
  char32_t Code;
  if (!takeCode(From, Point))
    return Outcome::partial;
  if (From.Kind == Encoding::Utf8 && Point >= 0x80) {
    int Following = std::countl_one(uint8_t(Point)) - 1;
    if (Following < 1 || Following > 3)
      return Outcome::error;
    Point &= 0x3f >> Following;
    for (int Index = 0; Index < Following; ++Index) {
      if (!takeCode(From, Code))
        return Outcome::partial;
      if (Code >> 6 != 2)
        return Outcome::error;
      Point = Point << 6 | (Code & 0x3f);
    }
    if (utf8Continuations(Point) != Following)
      return Outcome::error;
  } else if (From.Kind >= Encoding::Utf16 &&
             Point >> 10 == HighSurrogates >> 10) {
    if (!takeCode(From, Code))
      return Outcome::partial;
    if (Code >> 10 != LowSurrogates >> 10)
      return Outcome::error;
    Point = FirstAstral + ((Point & 0x3ff) << 10 | (Code & 0x3ff));
  }
  return isSurrogate(Point) ? Outcome::error : Outcome::ok;
}

bool putCharacter(Units &To, char32_t Point) {
  if (To.Kind == Encoding::Utf8 && Point >= 0x80) {
    int Following = utf8Continuations(Point);
    bool Fits =
        putCode(To, uint8_t(0xff80 >> Following) | Point >> 6 * Following);
    while (Following--)
      Fits &= putCode(To, 0x80 | (Point >> 6 * Following & 0x3f));
    return Fits;
  }
  if (To.Kind >= Encoding::Utf16 && Point >= FirstAstral)
    return putCode(To, HighSurrogates | (Point - FirstAstral) >> 10) &&
           putCode(To, LowSurrogates | (Point & 0x3ff));
  return putCode(To, Point);
}

} // namespace

[[gnu::noinline]] Outcome::result transcode(Units &From, Units &To,
                                            char32_t Largest) {
  while (From.Left) {
    Units Read = From, Written = To;
    char32_t Point;
    if (Outcome::result Result = takeCharacter(Read, Point))
      return Result;
    if (Point > Largest)
      return Outcome::error;
    if (!putCharacter(Written, Point))
      return Outcome::partial;
    From = Read;
    To = Written;
  }
  return Outcome::ok;
}

[[gnu::noinline]] Outcome::result writeByteOrderMark(Units &To) {
  Units Mark(&ByteOrderMark, &ByteOrderMark + 1, Encoding::Whole);
  return transcode(Mark, To, ByteOrderMark);
}

[[gnu::noinline]] void skipByteOrderMark(Units &From) {
  Units Read = From;
  char32_t Point;
  if (takeCharacter(Read, Point) != Outcome::ok)
    return;
  if (Point == ByteOrderMark) {
    From = Read;
  } else if (Point == 0xfffe && From.Kind != Encoding::Utf8) {
    From = Read;
    From.Kind = Read.Kind == Encoding::BigUtf16 ? Encoding::LittleUtf16
                                                : Encoding::BigUtf16;
  }
}

} // namespace mpi2gpu::cxx
