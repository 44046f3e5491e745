#include "mpi/datatypes/TypeBuilder.h"

#include "mpi/datatypes/Cursor.h"
#include "mpi/datatypes/Signature.h"

namespace mpi2gpu::mpi {

using Bound = TypeMap::Bound;

[[gnu::noinline]] TypeBuilder::TypeBuilder(int Combiner)
    : Made(*new DerivedType()) {
  Made.Combiner = Combiner;
  Made.Copy = Cursor::copy;
  Made.Destroy = DerivedType::destroy;
  Made.References = 1;
  Made.Alignment = 1;
}

[[gnu::noinline]] void TypeBuilder::note(const int *Values, int Count) {
  Made.Integers.append(Values, Count);
}

[[gnu::noinline]] void TypeBuilder::note(const MPI_Aint *Values, int Count) {
  Made.Addresses.append(Values, Count);
}

void TypeBuilder::note(const Datatype &Type) {
  retain(&Type);
  Made.Types.append(&Type);
}

ptrdiff_t TypeBuilder::add(ptrdiff_t A, ptrdiff_t B) {
  ptrdiff_t Sum;
  HasOverflowed |= __builtin_add_overflow(A, B, &Sum);
  return Sum;
}

ptrdiff_t TypeBuilder::multiply(ptrdiff_t A, ptrdiff_t B) {
  ptrdiff_t Product;
  HasOverflowed |= __builtin_mul_overflow(A, B, &Product);
  return Product;
}

[[gnu::noinline]] TypeMap TypeBuilder::mapOf(const Datatype &Type) {
  TypeMap Map{};
  bool HasSetLower = Type.handle() == MPI_LB;
  bool HasSetUpper = Type.handle() == MPI_UB;
  if (Type.isDerived()) {
    const DerivedType &Derived = DerivedType::of(Type);
    Map.Data = Derived.Element;
    Map.Stored = &Derived.Element;
    HasSetLower = Derived.HasSetLower;
    HasSetUpper = Derived.HasSetUpper;
  } else {
    Map.Data = pieceOfRecord(Type);
  }
  const auto True = Type.Size ? Bound::Data : Bound::None;
  // A marker of one bound is an entry like any other to the opposite one.
  const auto Plain = HasSetLower || HasSetUpper ? Bound::Data : True;
  Map.Lower = {Type.Lower, HasSetLower ? Bound::User : Plain};
  Map.Upper = {Type.Lower + Type.Extent, HasSetUpper ? Bound::User : Plain};
  Map.TrueLower = {Type.TrueLower, True};
  Map.TrueUpper = {Type.TrueLower + Type.TrueExtent, True};
  return Map;
}

[[gnu::noinline]] const Piece *TypeBuilder::store(const Piece *Parts,
                                                  size_t Count) {
  Piece *Kept = core::allocateArray<Piece>(Count);
  platform::copy(Kept, Parts, Count * sizeof(Piece));
  Made.OwnParts.append(Kept);
  return Kept;
}

/// Makes `Data` the piece that repeats it, if that takes no further loop.
static bool repeatInPlace(Piece &Data, size_t Count, ptrdiff_t Stride) {
  if (Data.isBlock() && size_t(Stride) == Data.Size) {
    Data.Size *= Count;
    return true;
  }
  if (Data.Count == 1)
    Data.Stride = Stride;
  else if (Data.Count * Data.Stride != size_t(Stride))
    return false;
  Data.Count *= Count;
  return true;
}

[[gnu::noinline]] void TypeBuilder::repeat(TypeMap &Map, size_t Count,
                                           ptrdiff_t Stride) {
  if (Count == 0)
    Map = {};
  if (Count <= 1)
    return;
  const ptrdiff_t Last = multiply(Count - 1, Stride);
  Bound &Outer = Last < 0 ? Map.Lower : Map.Upper;
  Bound &TrueOuter = Last < 0 ? Map.TrueLower : Map.TrueUpper;
  Outer.At = add(Outer.At, Last);
  TrueOuter.At = add(TrueOuter.At, Last);

  const size_t Size = Map.Data.totalSize();
  if (multiply(Size, Count) && !repeatInPlace(Map.Data, Count, Stride)) {
    const Piece *Turn = Map.Stored ? Map.Stored : store(&Map.Data, 1);
    Map.Data = {0, Stride, Count, Size, 0, Turn, 1};
  }
  Map.Stored = nullptr;
}

[[gnu::noinline]] void TypeBuilder::shift(TypeMap &Map, ptrdiff_t Bytes) {
  Map.Data.Offset = add(Map.Data.Offset, Bytes);
  Map.Stored = nullptr;
  Map.Lower.At = add(Map.Lower.At, Bytes);
  Map.Upper.At = add(Map.Upper.At, Bytes);
  Map.TrueLower.At = add(Map.TrueLower.At, Bytes);
  Map.TrueUpper.At = add(Map.TrueUpper.At, Bytes);
}

static void widen(Bound &Kept, Bound Other, bool Upwards) {
  if (Other.Kind == Kept.Kind ? (Other.At > Kept.At) == Upwards
                              : Other.Kind > Kept.Kind)
    Kept = Other;
}

/// Makes `Next` more turns of `Last`, if it goes on just like it.
static bool absorbTurns(Piece &Last, const Piece &Next) {
  const size_t Distance = size_t(Next.Offset) - Last.Offset;
  const ptrdiff_t Stride = Last.Count == 1 ? Distance : Last.Stride;
  if (Next.Size != Last.Size || Next.Parts != Last.Parts ||
      Distance != Last.Count * Stride ||
      (Next.Count > 1 && Next.Stride != Stride))
    return false;
  Last.Stride = Stride;
  Last.Count += Next.Count;
  return true;
}

/// Only a block that can grow no further may become a turn of the one before.
static void settleLast(core::Vector<Piece> &Sequence) {
  const size_t Count = Sequence.size();
  if (Count > 1 && absorbTurns(Sequence[Count - 2], Sequence.back()))
    Sequence.resize(Count - 1);
}

[[gnu::noinline]] void TypeBuilder::append(const TypeMap &Map) {
  widen(Joined.Lower, Map.Lower, /*Upwards=*/false);
  widen(Joined.Upper, Map.Upper, /*Upwards=*/true);
  widen(Joined.TrueLower, Map.TrueLower, /*Upwards=*/false);
  widen(Joined.TrueUpper, Map.TrueUpper, /*Upwards=*/true);

  Piece Next = Map.Data;
  if (Next.totalSize() == 0)
    return;
  Next.Start = Joined.Data.Size;
  Joined.Data.Size = add(Next.Start, Next.totalSize());
  if (!Sequence.empty()) {
    Piece &Last = Sequence.back();
    if (Last.isBlock() && Next.isBlock() &&
        Last.Offset + Last.Size == size_t(Next.Offset)) {
      Last.Size += Next.Size;
      return;
    }
  }
  settleLast(Sequence);
  Sequence.append(Next);
}

[[gnu::noinline]] TypeMap TypeBuilder::join() {
  settleLast(Sequence);
  TypeMap Map = Joined;
  const size_t Count = Sequence.size();
  if (Count == 1)
    Map.Data = Sequence[0];
  else if (Count > 1)
    Map.Data = {0, 0, 1, Map.Data.Size, 0, store(&Sequence[0], Count), Count};
  Joined = {};
  Sequence.resize(0);
  return Map;
}

[[gnu::noinline]] void TypeBuilder::sign(const Datatype &Type, size_t Count) {
  if (Made.Signature.empty())
    Made.Basic = Type.Basic;
  if (Count == 0 || Type.Size == 0)
    return;
  if (Made.Basic != Type.Basic)
    Made.Basic = 0;
  if (Made.Signature.empty() || Made.Signature.back().Type != &Type)
    Made.Signature.append({Made.Size, Made.ElementCount, &Type});
  Made.Alignment = core::max(Made.Alignment, Type.Alignment);
  Made.Size += Count * Type.Size;
  Made.ElementCount += Count * elementsIn(Type);
  Made.ExternalSize += Count * externalSizeOf(Type);
}

/// A bound that the map lacks is at 0.
static ptrdiff_t placeOf(Bound Given) { return Given.Kind ? Given.At : 0; }

[[gnu::noinline]] bool TypeBuilder::finish(const TypeMap &Map,
                                           MPI_Datatype *Handle) {
  Made.HasSetLower = Map.Lower.Kind == Bound::User;
  Made.HasSetUpper = Map.Upper.Kind == Bound::User;
  Made.Lower = placeOf(Map.Lower);
  Made.TrueLower = placeOf(Map.TrueLower);
  HasOverflowed |=
      __builtin_sub_overflow(placeOf(Map.Upper), Made.Lower, &Made.Extent) ||
      __builtin_sub_overflow(placeOf(Map.TrueUpper), Made.TrueLower,
                             &Made.TrueExtent);
  if (!Made.HasSetUpper)
    Made.Extent = add(Made.Extent, -size_t(Made.Extent) & (Made.Alignment - 1));
  if (HasOverflowed)
    return reject(MPI_ERR_ARG, "the size or a bound of the datatype does not "
                               "fit in an MPI_Aint");

  Made.Element = Made.Array = Map.Data;
  Made.IsDense = Made.Size == 0 ||
                 (Map.Data.isBlock() && Made.Size == size_t(Made.Extent));
  if (Made.Size > 0) {
    const size_t Count = Endless / Made.Size + 1;
    if (!repeatInPlace(Made.Array, Count, Made.Extent))
      Made.Array = {0, Made.Extent, Count, Made.Size, 0, &Made.Element, 1};
  }
  if (!checkPointer(Handle, "newtype"))
    return false;
  *Handle = shareHandle(Made);
  return true;
}

[[gnu::noinline]] bool TypeBuilder::finish(const TypeMap &Map,
                                           const Datatype &Old,
                                           MPI_Datatype *Handle) {
  note(Old);
  sign(Old, Old.Size ? Map.Data.totalSize() / Old.Size : 0);
  return finish(Map, Handle);
}

} // namespace mpi2gpu::mpi
