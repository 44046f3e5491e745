// Array constructors, and the intrinsics that build an array from another.
// Flang expands MATMUL, TRANSPOSE and most shifts in line.

#include "fortran/DerivedType.h"
#include "fortran/Line.h"

#include <stdlib.h>
#include <string.h>

namespace mpi2gpu::fortran {
namespace {

/// Compiled code provides the room.
struct Constructor {
  Descriptor *Result;
  Place At;
  size_t Used, Capacity;
  bool Grows, TakesLength;
};

enum class Ends { Joined, Open };

} // namespace

static void put(const Descriptor &Result, size_t Index, const char *Element) {
  memcpy(Result.Base + Index * Result.ElementSize, Element, Result.ElementSize);
}

/// Where the constructor's next `Count` elements go.
static char *extend(Constructor &Built, size_t Count) {
  Descriptor &Result = *Built.Result;
  size_t First = Built.Used;
  Built.Used += Count;
  if (Built.Grows && (!Result.Base || Built.Used > Built.Capacity)) {
    Built.Capacity = 2 * Built.Used;
    void *Grown = realloc(Result.Base, Built.Capacity * Result.ElementSize + 1);
    if (!Grown)
      fail(Built.At, "no memory for an array constructor");
    Result.Base = static_cast<char *>(Grown);
  }
  if (Built.Grows)
    Result.Dims[0] = {1, int64_t(Built.Used), int64_t(Result.ElementSize)};
  return Result.Base + First * Result.ElementSize;
}

static void transfer(Descriptor &Result, const Descriptor &Source,
                     const Descriptor &Mold, int Rank, int64_t Count,
                     Place At) {
  Result.establishLike(Mold, Rank, Descriptor::Allocatable);
  if (Rank)
    Result.Dims[0].Extent = Count > 0 ? Count : 0;
  Result.allocate(At);
  memcpy(Result.Base, Packed(Source).data(),
         Result.bytes() < Source.bytes() ? Result.bytes() : Source.bytes());
}

static void shift(Descriptor &Result, const Descriptor &Source,
                  const Descriptor &By, int Number, Ends Are,
                  const Descriptor *Boundary, Place At) {
  checkDimension(Source, Number, At);
  Result.establishLike(Source, Source.Rank, Descriptor::Allocatable);
  for (int Index = 0; Index < Source.Rank; ++Index)
    Result.Dims[Index].Extent = Source.Dims[Index].Extent;
  Result.allocate(At);
  size_t Size = Source.ElementSize;
  int64_t Length = Source.Dims[Number - 1].Extent;
  for (size_t Index = 0; Index * Length < Source.count(); ++Index) {
    Line From = Line::along(Source, nullptr, Number, Index);
    Line To = Line::along(Result, nullptr, Number, Index);
    for (int64_t Position = 0; Position < Length; ++Position) {
      int64_t Origin = Position + By.integerAt(Index);
      if (Are == Ends::Joined)
        Origin = (Origin % Length + Length) % Length;
      if (Origin >= 0 && Origin < Length)
        memcpy(To.at(Position), From.at(Origin), Size);
      else if (Boundary)
        memcpy(To.at(Position), Boundary->at(Index), Size);
      else if (isText(Source.Is))
        fillWithBlanks(To.at(Position), Size, Source.characterSize());
      else
        memset(To.at(Position), 0, Size);
    }
  }
  unshare(Result);
}

extern "C" {

void ENTRY(InitArrayConstructorVector)(Constructor &Built, Descriptor &Result,
                                       bool TakesLength, const char *File,
                                       int Line) {
  Built = {&Result, {File, Line}, 0, 0, !Result.Base, TakesLength};
  if (!TakesLength)
    extend(Built, 0);
}

void ENTRY(PushArrayConstructorValue)(Constructor &Built,
                                      const Descriptor &Value) {
  if (Built.TakesLength && !Built.Result->Base)
    Built.Result->ElementSize = Value.ElementSize;
  Descriptor Part;
  Part.establishLike(*Built.Result, 1, Descriptor::Plain);
  Part.Dims[0].Extent = Value.count();
  Part.pack();
  Part.Base = extend(Built, Value.count());
  copyElements(Part, Value);
  unshare(Part);
}

void ENTRY(PushArrayConstructorSimpleScalar)(Constructor &Built,
                                             const void *Value) {
  memcpy(extend(Built, 1), Value, Built.Result->ElementSize);
}

void ENTRY(Transfer)(Descriptor &Result, const Descriptor &Source,
                     const Descriptor &Mold, const char *File, int Line) {
  size_t Size = Mold.ElementSize;
  transfer(Result, Source, Mold, Mold.Rank > 0,
           Size ? (Source.bytes() + Size - 1) / Size : 0, {File, Line});
}

void ENTRY(TransferSize)(Descriptor &Result, const Descriptor &Source,
                         const Descriptor &Mold, const char *File, int Line,
                         int64_t Count) {
  transfer(Result, Source, Mold, 1, Count, {File, Line});
}

void ENTRY(Pack)(Descriptor &Result, const Descriptor &Source,
                 const Descriptor &Mask, const Descriptor *Vector,
                 const char *File, int Line) {
  size_t Count = Source.count(), Chosen = 0;
  for (size_t Index = 0; Index < Count; ++Index)
    Chosen += Mask.integerAt(Index) != 0;
  size_t Length = Vector ? Vector->count() : Chosen;
  if (Length < Chosen)
    fail({File, Line}, "PACK chooses more elements than VECTOR= has");
  Result.establishLike(Source, 1, Descriptor::Allocatable);
  Result.Dims[0].Extent = Length;
  Result.allocate({File, Line});
  for (size_t Index = 0, Next = 0; Index < Count; ++Index)
    if (Mask.integerAt(Index))
      put(Result, Next++, Source.at(Index));
  for (size_t Index = Chosen; Vector && Index < Length; ++Index)
    put(Result, Index, Vector->at(Index));
  unshare(Result);
}

void ENTRY(Unpack)(Descriptor &Result, const Descriptor &Vector,
                   const Descriptor &Mask, const Descriptor &Field,
                   const char *File, int Line) {
  Result.establishLike(Field, Mask.Rank, Descriptor::Allocatable);
  for (int Index = 0; Index < Mask.Rank; ++Index)
    Result.Dims[Index].Extent = Mask.Dims[Index].Extent;
  Result.allocate({File, Line});
  for (size_t Index = 0, Next = 0; Index < Mask.count(); ++Index) {
    bool IsChosen = Mask.integerAt(Index);
    if (IsChosen && Next == Vector.count())
      fail({File, Line}, "UNPACK chooses more elements than VECTOR= has");
    put(Result, Index, IsChosen ? Vector.at(Next++) : Field.at(Index));
  }
  unshare(Result);
}

void ENTRY(Spread)(Descriptor &Result, const Descriptor &Source, int Number,
                   int64_t Copies, const char *File, int Line) {
  if (Number < 1 || Number > Source.Rank + 1)
    fail({File, Line}, "DIM= of SPREAD is not a dimension of its result");
  // The result is the source with a dimension that does not advance.
  Descriptor View;
  View.establishLike(Source, Source.Rank + 1, Descriptor::Plain);
  View.Base = Source.Base;
  for (int Index = 0, Next = 0; Index < View.Rank; ++Index) {
    View.Dims[Index] = Index == Number - 1
                           ? Dimension{1, Copies > 0 ? Copies : 0, 0}
                           : Source.Dims[Next++];
    View.Dims[Index].Lower = 1;
  }
  clone(Result, View, {File, Line});
}

void ENTRY(Reshape)(Descriptor &Result, const Descriptor &Source,
                    const Descriptor &Shape, const Descriptor *Pad,
                    const Descriptor *Order, const char *File, int Line) {
  Result.establishLike(Source, Shape.count(), Descriptor::Allocatable);
  for (int Index = 0; Index < Result.Rank; ++Index)
    Result.Dims[Index].Extent = Shape.integerAt(Index);
  Result.allocate({File, Line});
  size_t Count = Result.count(), Given = Source.count();
  size_t Padding = Pad ? Pad->count() : 0;
  if (Count > Given && !Padding)
    fail({File, Line}, "RESHAPE has too few elements for its shape");

  Descriptor Ordered;
  Ordered.become(Result);
  for (int Index = 0; Order && Index < Result.Rank; ++Index) {
    int64_t Number = Order->integerAt(Index);
    if (Number < 1 || Number > Result.Rank)
      fail({File, Line}, "ORDER= of RESHAPE is not a list of dimensions");
    Ordered.Dims[Index] = Result.Dims[Number - 1];
  }
  for (size_t Index = 0; Index < Count; ++Index)
    memcpy(Ordered.at(Index),
           Index < Given || !Padding ? Source.at(Index)
                                     : Pad->at((Index - Given) % Padding),
           Result.ElementSize);
  unshare(Result);
}

void ENTRY(Cshift)(Descriptor &Result, const Descriptor &Source,
                   const Descriptor &By, int Number, const char *File,
                   int Line) {
  shift(Result, Source, By, Number, Ends::Joined, nullptr, {File, Line});
}

void ENTRY(Eoshift)(Descriptor &Result, const Descriptor &Source,
                    const Descriptor &By, const Descriptor *Boundary,
                    int Number, const char *File, int Line) {
  shift(Result, Source, By, Number, Ends::Open, Boundary, {File, Line});
}

void ENTRY(EoshiftVector)(Descriptor &Result, const Descriptor &Source,
                          int64_t By, const Descriptor *Boundary,
                          const char *File, int Line) {
  Descriptor Scalar;
  Scalar.establish(Type::Integer8, sizeof By, 0, Descriptor::Plain);
  Scalar.Base = reinterpret_cast<char *>(&By);
  shift(Result, Source, Scalar, 1, Ends::Open, Boundary, {File, Line});
}
}

} // namespace mpi2gpu::fortran
