// The intrinsics that pick an element: FINDLOC, and those forms of MAXLOC,
// MAXVAL and their opposites that Flang does not expand in line.

#include "fortran/Line.h"

#include <float.h>
#include <string.h>

namespace mpi2gpu::fortran {

static bool isSingle(Type Is) {
  return Is == Type::Real4 || Is == Type::Complex4;
}
static bool isDouble(Type Is) {
  return Is == Type::Real8 || Is == Type::Complex8;
}
static bool isLogical(Type Is) {
  return Is == Type::Logical1 || (Is >= Type::Logical2 && Is <= Type::Logical8);
}

static __int128 integerOf(const Descriptor &Of, const char *Element) {
  if (Of.ElementSize == sizeof(__int128))
    return *reinterpret_cast<const __int128 *>(Element);
  return loadInteger(Element, Of.ElementSize);
}

/// The real part of any number if `Which` is 0, and else the imaginary.
template <typename Real>
static Real partOf(const Descriptor &Of, const char *Element, int Which) {
  if (Which && Of.Is != Type::Complex4 && Of.Is != Type::Complex8)
    return 0;
  if (isSingle(Of.Is))
    return reinterpret_cast<const float *>(Element)[Which];
  if (isDouble(Of.Is))
    return reinterpret_cast<const double *>(Element)[Which];
  return integerOf(Of, Element);
}

template <typename Real>
static bool isSameNumber(const Descriptor &Of, const char *Element,
                         const Descriptor &Value) {
  return partOf<Real>(Of, Element, 0) == partOf<Real>(Value, Value.Base, 0) &&
         partOf<Real>(Of, Element, 1) == partOf<Real>(Value, Value.Base, 1);
}

static bool isSameText(const Descriptor &Of, const char *Element,
                       const Descriptor &Value) {
  for (size_t At = 0; At < Of.ElementSize || At < Value.ElementSize; ++At) {
    char Blank = byteOfBlanks(At, Of.characterSize());
    if ((At < Of.ElementSize ? Element[At] : Blank) !=
        (At < Value.ElementSize ? Value.Base[At] : Blank))
      return false;
  }
  return true;
}

/// `Value` may have another type and kind.
static bool isSame(const Descriptor &Of, const char *Element,
                   const Descriptor &Value) {
  if (isText(Of.Is))
    return isSameText(Of, Element, Value);
  if (isLogical(Of.Is))
    return !integerOf(Of, Element) == !Value.integerAt(0);
  if (isDouble(Of.Is) || isDouble(Value.Is))
    return isSameNumber<double>(Of, Element, Value);
  if (isSingle(Of.Is) || isSingle(Value.Is))
    return isSameNumber<float>(Of, Element, Value);
  return integerOf(Of, Element) == integerOf(Value, Value.Base);
}

static bool isNan(const Descriptor &Of, const char *Element) {
  return (isSingle(Of.Is) || isDouble(Of.Is)) &&
         __builtin_isnan(partOf<double>(Of, Element, 0));
}

static bool isLess(const Descriptor &Of, const char *A, const char *B) {
  if (isSingle(Of.Is) || isDouble(Of.Is))
    return partOf<double>(Of, A, 0) < partOf<double>(Of, B, 0);
  if (!isText(Of.Is))
    return integerOf(Of, A) < integerOf(Of, B);
  // A character's most significant byte is its last.
  for (size_t At = 0, Flip = Of.characterSize() - 1; At < Of.ElementSize; ++At)
    if (A[At ^ Flip] != B[At ^ Flip])
      return uint8_t(A[At ^ Flip]) < uint8_t(B[At ^ Flip]);
  return false;
}

// These two count from 1, and give 0 for none.

static size_t findValue(const Line &In, const Descriptor &Value, bool Back) {
  for (size_t Done = 0; Done < In.Count; ++Done)
    if (size_t Position = Back ? In.Count - 1 - Done : Done;
        In.isChosen(Position) && isSame(In.Array, In.at(Position), Value))
      return Position + 1;
  return 0;
}

static size_t findExtreme(const Line &In, bool IsMax, bool Back) {
  const char *Best = nullptr;
  size_t Found = 0;
  auto Consider = [&](size_t Position) {
    const char *Next = In.at(Position);
    if (!Best || isLess(In.Array, IsMax ? Best : Next, IsMax ? Next : Best) ||
        (isNan(In.Array, Best) && !isNan(In.Array, Next))) {
      Best = Next;
      Found = Position + 1;
    }
  };
  In.forEach(Consider, Back);
  return Found;
}

/// Of no elements, the extreme is the far end of the type's range.
static void copyExtreme(const Line &In, bool IsMax, char *To) {
  Type Is = In.Array.Is;
  size_t Size = In.Array.ElementSize;
  if (size_t Found = findExtreme(In, IsMax, false)) {
    memcpy(To, In.at(Found - 1), Size);
  } else if (isSingle(Is)) {
    *reinterpret_cast<float *>(To) = IsMax ? -FLT_MAX : FLT_MAX;
  } else if (isDouble(Is)) {
    *reinterpret_cast<double *>(To) = IsMax ? -DBL_MAX : DBL_MAX;
  } else {
    memset(To, IsMax ? 0 : 0xff, Size);
    if (!isText(Is))
      To[Size - 1] ^= 0x80;
  }
}

/// Turns a position in the whole array into subscripts.
static void giveLocation(Descriptor &Result, const Descriptor &Array, int Kind,
                         size_t Found, Place At) {
  Result.establish(typeOf(Category::Integer, Kind), Kind, 1,
                   Descriptor::Allocatable);
  Result.Dims[0].Extent = Array.Rank;
  Result.allocate(At);
  size_t Step = 1;
  for (int Index = 0; Index < Array.Rank; ++Index) {
    size_t Extent = Array.Dims[Index].Extent;
    Result.setInteger(Index, Found ? (Found - 1) / Step % Extent + 1 : 0);
    Step *= Extent;
  }
}

extern "C" {

void ENTRY(Findloc)(Descriptor &Result, const Descriptor &Array,
                    const Descriptor &Value, int Kind, const char *File,
                    int Row, const Descriptor *Mask, bool Back) {
  giveLocation(Result, Array, Kind,
               findValue(Line::whole(Array, Mask), Value, Back), {File, Row});
}

void ENTRY(FindlocDim)(Descriptor &Result, const Descriptor &Array,
                       const Descriptor &Value, int Kind, int Number,
                       const char *File, int Row, const Descriptor *Mask,
                       bool Back) {
  auto Locate = [&](const Line &In, char *To) {
    storeInteger(To, Kind, findValue(In, Value, Back));
  };
  reduceAlong(Result, Array, Mask, Number, {File, Row}, Locate, Kind);
}

#define LOCATION(Name, IsMax)                                                  \
  void ENTRY(Name)(Descriptor & Result, const Descriptor &Array, int Kind,     \
                   const char *File, int Row, const Descriptor *Mask,          \
                   bool Back) {                                                \
    giveLocation(Result, Array, Kind,                                          \
                 findExtreme(Line::whole(Array, Mask), IsMax, Back),           \
                 {File, Row});                                                 \
  }

#define EXTREME(Which, IsMax)                                                  \
  LOCATION(Which##locInteger1, IsMax)                                          \
  LOCATION(Which##locInteger2, IsMax)                                          \
  LOCATION(Which##locInteger4, IsMax)                                          \
  LOCATION(Which##locInteger8, IsMax)                                          \
  LOCATION(Which##locInteger16, IsMax)                                         \
  LOCATION(Which##locReal4, IsMax)                                             \
  LOCATION(Which##locReal8, IsMax)                                             \
  LOCATION(Which##locCharacter, IsMax)                                         \
  void ENTRY(Which##locDim)(Descriptor & Result, const Descriptor &Array,      \
                            int Kind, int Number, const char *File, int Row,   \
                            const Descriptor *Mask, bool Back) {               \
    auto Locate = [&](const Line &In, char *To) {                              \
      storeInteger(To, Kind, findExtreme(In, IsMax, Back));                    \
    };                                                                         \
    reduceAlong(Result, Array, Mask, Number, {File, Row}, Locate, Kind);       \
  }                                                                            \
  void ENTRY(Which##valDim)(Descriptor & Result, const Descriptor &Array,      \
                            int Number, const char *File, int Row,             \
                            const Descriptor *Mask) {                          \
    reduceAlong(Result, Array, Mask, Number, {File, Row},                      \
                [](const Line &In, char *To) { copyExtreme(In, IsMax, To); }); \
  }                                                                            \
  void ENTRY(Which##valCharacter)(Descriptor & Result,                         \
                                  const Descriptor &Array, const char *File,   \
                                  int Row, const Descriptor *Mask) {           \
    Result.establishLike(Array, 0, Descriptor::Allocatable);                   \
    Result.allocate({File, Row});                                              \
    copyExtreme(Line::whole(Array, Mask), IsMax, Result.Base);                 \
  }
EXTREME(Max, true)
EXTREME(Min, false)
}

} // namespace mpi2gpu::fortran
