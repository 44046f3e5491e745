// FINDLOC, whose value may have another type and kind than its array.

#include "fortran/Descriptor.h"

namespace mpi2gpu::fortran {
namespace {

struct Search {
  bool matches(size_t Index) const;
  /// Looks at `Count` elements that are `Step` apart. The first of them is 1,
  /// and none is 0.
  size_t among(size_t First, size_t Step, size_t Count) const;

  const Descriptor &Array, &Value;
  const Descriptor *Mask;
  bool Back;
};

} // namespace

static bool isSingle(Type Is) {
  return Is == Type::Real4 || Is == Type::Complex4;
}
static bool isDouble(Type Is) {
  return Is == Type::Real8 || Is == Type::Complex8;
}
static bool isLogical(Type Is) {
  return Is == Type::Logical1 || (Is >= Type::Logical2 && Is <= Type::Logical8);
}
static bool isText(Type Is) {
  return Is == Type::Character1 || Is == Type::Character2 ||
         Is == Type::Character4;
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

bool Search::matches(size_t Index) const {
  if (Mask && !Mask->integerAt(Index))
    return false;
  const char *Element = Array.at(Index);
  if (isText(Array.Is))
    return isSameText(Array, Element, Value);
  if (isLogical(Array.Is))
    return !Array.integerAt(Index) == !Value.integerAt(0);
  if (isDouble(Array.Is) || isDouble(Value.Is))
    return isSameNumber<double>(Array, Element, Value);
  if (isSingle(Array.Is) || isSingle(Value.Is))
    return isSameNumber<float>(Array, Element, Value);
  return integerOf(Array, Element) == integerOf(Value, Value.Base);
}

size_t Search::among(size_t First, size_t Step, size_t Count) const {
  for (size_t Tried = 0; Tried < Count; ++Tried)
    if (size_t Index = Back ? Count - 1 - Tried : Tried;
        matches(First + Index * Step))
      return Index + 1;
  return 0;
}

extern "C" {

void ENTRY(Findloc)(Descriptor &Result, const Descriptor &Array,
                    const Descriptor &Value, int Kind, const char *File,
                    int Line, const Descriptor *Mask, bool Back) {
  Result.establish(typeOf(Category::Integer, Kind), Kind, 1,
                   Descriptor::Allocatable);
  Result.Dims[0].Extent = Array.Rank;
  Result.allocate({File, Line});
  size_t Found = Search{Array, Value, Mask, Back}.among(0, 1, Array.count());
  size_t Step = 1;
  for (int Index = 0; Index < Array.Rank; ++Index) {
    size_t Extent = Array.Dims[Index].Extent;
    Result.setInteger(Index, Found ? (Found - 1) / Step % Extent + 1 : 0);
    Step *= Extent;
  }
}

void ENTRY(FindlocDim)(Descriptor &Result, const Descriptor &Array,
                       const Descriptor &Value, int Kind, int Number,
                       const char *File, int Line, const Descriptor *Mask,
                       bool Back) {
  if (Number < 1 || Number > Array.Rank)
    fail({File, Line}, "DIM= of FINDLOC is not a dimension of the array");
  Result.establish(typeOf(Category::Integer, Kind), Kind, Array.Rank - 1,
                   Descriptor::Allocatable);
  size_t Step = 1, Extent = Array.Dims[Number - 1].Extent;
  for (int Index = 0; Index < Result.Rank; ++Index) {
    bool IsBefore = Index < Number - 1;
    Result.Dims[Index].Extent = Array.Dims[IsBefore ? Index : Index + 1].Extent;
    if (IsBefore)
      Step *= Array.Dims[Index].Extent;
  }
  Result.allocate({File, Line});
  Search Along{Array, Value, Mask, Back};
  for (size_t Index = 0, Count = Result.count(); Index < Count; ++Index)
    Result.setInteger(
        Index,
        Along.among(Index / Step * Step * Extent + Index % Step, Step, Extent));
}
}

} // namespace mpi2gpu::fortran
