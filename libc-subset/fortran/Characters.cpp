// The intrinsics for text, whose characters have 1, 2 or 4 bytes.

#include "fortran/Descriptor.h"

#include <string.h>

namespace mpi2gpu::fortran {

static bool isBlank(const char *Character, size_t Width) {
  return loadInteger(Character, Width) == ' ';
}

/// In bytes, of one element of `Texts`.
static size_t trimmedSize(const Descriptor &Texts, const char *Text) {
  size_t Size = Texts.ElementSize, Width = Texts.characterSize();
  while (Size && isBlank(Text + Size - Width, Width))
    Size -= Width;
  return Size;
}

/// Has the shape and the kind of `Like`.
static void allocateText(Descriptor &Result, const Descriptor &Like,
                         size_t Size, Place At) {
  Result.establish(Like.Is, Size, Like.Rank, Descriptor::Allocatable);
  for (int Index = 0; Index < Like.Rank; ++Index)
    Result.Dims[Index].Extent = Like.Dims[Index].Extent;
  Result.allocate(At);
}

/// The first or last position, from 1, at which `Matches` holds, or 0.
template <typename Test>
static size_t find(size_t Positions, bool Back, Test Matches) {
  for (size_t Step = 0; Step < Positions; ++Step)
    if (size_t Index = Back ? Positions - 1 - Step : Step; Matches(Index))
      return Index + 1;
  return 0;
}

template <typename Char>
static int compare(const Char *A, const Char *B, size_t LengthA,
                   size_t LengthB) {
  for (size_t Index = 0; Index < LengthA || Index < LengthB; ++Index) {
    Char OfA = Index < LengthA ? A[Index] : ' ';
    Char OfB = Index < LengthB ? B[Index] : ' ';
    if (OfA != OfB)
      return OfA < OfB ? -1 : 1;
  }
  return 0;
}

template <typename Char>
static size_t findPart(const Char *Text, size_t Length, const Char *Part,
                       size_t PartLength, bool Back) {
  if (PartLength > Length)
    return 0;
  return find(Length - PartLength + 1, Back, [&](size_t Index) {
    return memcmp(Text + Index, Part, PartLength * sizeof(Char)) == 0;
  });
}

template <bool IsMember, typename Char>
static size_t findBySet(const Char *Text, size_t Length, const Char *Set,
                        size_t SetLength, bool Back) {
  return find(Length, Back, [&](size_t Index) {
    auto IsSame = [&](size_t Member) { return Set[Member] == Text[Index]; };
    return (find(SetLength, false, IsSame) != 0) == IsMember;
  });
}

extern "C" {

void ENTRY(Trim)(Descriptor &Result, const Descriptor &Text, const char *File,
                 int Line) {
  allocateText(Result, Text, trimmedSize(Text, Text.Base), {File, Line});
  memcpy(Result.Base, Text.Base, Result.ElementSize);
}

void ENTRY(Repeat)(Descriptor &Result, const Descriptor &Text, int64_t Copies,
                   const char *File, int Line) {
  if (Copies < 0)
    fail({File, Line}, "REPEAT is given a negative count");
  size_t Size = Text.ElementSize;
  allocateText(Result, Text, Copies * Size, {File, Line});
  for (int64_t Copy = 0; Copy < Copies; ++Copy)
    memcpy(Result.Base + Copy * Size, Text.Base, Size);
}

void ENTRY(Adjustl)(Descriptor &Result, const Descriptor &Texts,
                    const char *File, int Line) {
  size_t Size = Texts.ElementSize, Width = Texts.characterSize();
  allocateText(Result, Texts, Size, {File, Line});
  for (size_t Index = 0; Index < Texts.count(); ++Index) {
    const char *Text = Texts.at(Index);
    size_t Blanks = 0;
    while (Blanks < Size && isBlank(Text + Blanks, Width))
      Blanks += Width;
    memcpy(Result.at(Index), Text + Blanks, Size - Blanks);
    fillWithBlanks(Result.at(Index) + Size - Blanks, Blanks, Width);
  }
}

void ENTRY(Adjustr)(Descriptor &Result, const Descriptor &Texts,
                    const char *File, int Line) {
  size_t Size = Texts.ElementSize;
  allocateText(Result, Texts, Size, {File, Line});
  for (size_t Index = 0; Index < Texts.count(); ++Index) {
    size_t Kept = trimmedSize(Texts, Texts.at(Index));
    fillWithBlanks(Result.at(Index), Size - Kept, Texts.characterSize());
    memcpy(Result.at(Index) + Size - Kept, Texts.at(Index), Kept);
  }
}

#define SEARCH(Name, Char, How)                                                \
  size_t ENTRY(Name)(const Char *Text, size_t Length, const Char *Sought,      \
                     size_t SoughtLength, bool Back) {                         \
    return How(Text, Length, Sought, SoughtLength, Back);                      \
  }

#define OF_KIND(Kind, Char)                                                    \
  int ENTRY(CharacterCompareScalar##Kind)(const Char *A, const Char *B,        \
                                          size_t LengthA, size_t LengthB) {    \
    return compare(A, B, LengthA, LengthB);                                    \
  }                                                                            \
  SEARCH(Index##Kind, Char, findPart)                                          \
  SEARCH(Scan##Kind, Char, findBySet<true>)                                    \
  SEARCH(Verify##Kind, Char, findBySet<false>)
OF_KIND(1, uint8_t)
OF_KIND(2, uint16_t)
OF_KIND(4, uint32_t)
}

} // namespace mpi2gpu::fortran
