#include "fortran/Descriptor.h"

#include "platform/Report.h"

#include <stdlib.h>
#include <string.h>

namespace mpi2gpu::fortran {

Type typeOf(Category Is, int Kind) {
  auto After = [](Type First, int Steps) { return Type(int(First) + Steps); };
  int Order = __builtin_ctz(Kind | 16);
  switch (Is) {
  case Category::Integer:
    return After(Type::Integer1, Order);
  case Category::Unsigned:
    return After(Type::Unsigned1, Order);
  case Category::Real:
    return Kind == 4 ? Type::Real4 : Type::Real8;
  case Category::Complex:
    return Kind == 4 ? Type::Complex4 : Type::Complex8;
  case Category::Character:
    return Kind == 1 ? Type::Character1 : After(Type::Character2, Order - 1);
  case Category::Logical:
    return Kind == 1 ? Type::Logical1 : After(Type::Logical2, Order - 1);
  default:
    return Type::Derived;
  }
}

[[gnu::noinline, gnu::cold]] void fail(Place At, const char *Problem) {
  constexpr int Status = 2; // As gfortran's.
  if (At.File)
    platform::abortJob(Status, "%s:%d: %s", At.File, At.Line, Problem);
  platform::abortJob(Status, "%s", Problem);
}

void Descriptor::establish(Type Of, size_t Size, int Dimensions, Role As,
                           const DerivedType *Derived) {
  constexpr int32_t FlangsVersion = 20240719;
  Base = nullptr;
  ElementSize = Size;
  Version = FlangsVersion;
  Rank = Dimensions;
  Is = Of;
  Attribute = As;
  Extra = Derived != nullptr;
  for (int Index = 0; Index < Rank; ++Index)
    Dims[Index] = {1, 0, 0};
  setDerived(Derived);
}

void Descriptor::become(const Descriptor &From) {
  memmove(static_cast<void *>(this), &From,
          offsetof(Descriptor, Dims) + From.Rank * sizeof(Dimension));
  setDerived(From.derived());
}

void Descriptor::takeType(const Descriptor &From) {
  Is = From.Is;
  ElementSize = From.ElementSize;
  setDerived(From.derived());
}

void Descriptor::takeBounds(const Descriptor &From) {
  for (int Index = 0; Index < From.Rank; ++Index) {
    Dims[Index] = From.Dims[Index];
    if (Dims[Index].Extent == 0)
      Dims[Index].Lower = 1;
  }
}

size_t Descriptor::count() const {
  size_t Count = 1;
  for (int Index = 0; Index < Rank; ++Index)
    Count *= Dims[Index].Extent;
  return Count;
}

bool Descriptor::isContiguous(int Dimensions) const {
  int64_t Size = ElementSize;
  bool Follows = true;
  for (int Index = 0; Index < Rank && Index < Dimensions; ++Index) {
    Follows &= Dims[Index].Stride == Size || Dims[Index].Extent == 1;
    Size *= Dims[Index].Extent;
  }
  return Follows || Size == 0;
}

[[gnu::noinline]] char *Descriptor::at(size_t Index) const {
  char *Element = Base;
  for (int Which = 0; Which < Rank && Index; ++Which) {
    Element += int64_t(Index % Dims[Which].Extent) * Dims[Which].Stride;
    Index /= Dims[Which].Extent;
  }
  return Element;
}

int64_t loadInteger(const void *From, size_t Size) {
  return Size == 1   ? *static_cast<const int8_t *>(From)
         : Size == 2 ? *static_cast<const int16_t *>(From)
         : Size == 4 ? *static_cast<const int32_t *>(From)
                     : *static_cast<const int64_t *>(From);
}

void storeInteger(void *To, size_t Size, int64_t Value) {
  const int64_t Wide[] = {Value, Value >> 63};
  memcpy(To, Wide, Size);
}

int64_t Descriptor::integerAt(size_t Index) const {
  return loadInteger(at(Index), ElementSize);
}

void Descriptor::setInteger(size_t Index, int64_t Value) const {
  storeInteger(at(Index), ElementSize, Value);
}

void Descriptor::pack() {
  int64_t Size = ElementSize;
  for (int Index = 0; Index < Rank; ++Index) {
    Dims[Index].Stride = Size;
    Size *= Dims[Index].Extent;
  }
}

bool Descriptor::tryToAllocate() {
  size_t Size = ElementSize;
  for (int Index = 0; Index < Rank; ++Index)
    if (__builtin_mul_overflow(Size, Dims[Index].Extent, &Size))
      return false;
  pack();
  Base = static_cast<char *>(malloc(Size ? Size : 1));
  return Base;
}

[[gnu::noinline]] void Descriptor::allocate(Place At) {
  if (!tryToAllocate())
    fail(At, "no memory for an array; give ranks more with --heap-size");
}

bool copyText(char *To, size_t Room, const char *From, size_t Length) {
  memmove(To, From, Length < Room ? Length : Room);
  if (Length < Room)
    memset(To + Length, ' ', Room - Length);
  return Length <= Room;
}

[[gnu::noinline]] void copyElements(const Descriptor &To,
                                    const Descriptor &From) {
  size_t Count = To.count(), Size = To.ElementSize;
  if (Size == From.ElementSize && (From.Rank || Count == 1) &&
      To.isContiguous() && From.isContiguous()) {
    memmove(To.Base, From.Base, Count * Size);
    return;
  }
  size_t Common = Size < From.ElementSize ? Size : From.ElementSize;
  for (size_t Index = 0; Index < Count; ++Index) {
    char *Element = To.at(Index);
    memcpy(Element, From.at(Index), Common);
    fillWithBlanks(Element + Common, Size - Common, To.characterSize());
  }
}

TextForC::TextForC(const char *Text, size_t Length, bool Trims) {
  while (Trims && Length && Text[Length - 1] == ' ')
    --Length;
  Copy.establish(Type::Character1, Length + 1, 0, Descriptor::Plain);
  Copy.allocate({});
  memcpy(Copy.Base, Text, Length);
  Copy.Base[Length] = '\0';
}

TextForC::~TextForC() { free(Copy.Base); }

Packed::Packed(const Descriptor &Of) : Of(Of) {
  Copy.become(Of);
  if (Of.isContiguous())
    return;
  Copy.allocate({});
  copyElements(Copy, Of);
}

Packed::~Packed() {
  if (Copy.Base != Of.Base)
    free(Copy.Base);
}

void Packed::writeBack() const {
  if (Copy.Base != Of.Base)
    copyElements(Of, Copy);
}

} // namespace mpi2gpu::fortran
