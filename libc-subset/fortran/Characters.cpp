// The intrinsics for text of the default kind.

#include "fortran/Descriptor.h"

#include <string.h>

namespace mpi2gpu::fortran {

static size_t trimmedLength(const char *Text, size_t Length) {
  while (Length && Text[Length - 1] == ' ')
    --Length;
  return Length;
}

/// Has the shape of `Like`.
static void allocateText(Descriptor &Result, const Descriptor &Like,
                         size_t Length, Place At) {
  if (Like.Is != Type::Character1)
    fail(At, "ranks have this intrinsic only for the default kind of text");
  Result.establish(Type::Character1, Length, Like.Rank,
                   Descriptor::Allocatable);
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

extern "C" {

int ENTRY(CharacterCompareScalar1)(const uint8_t *A, const uint8_t *B,
                                   size_t LengthA, size_t LengthB) {
  for (size_t Index = 0; Index < LengthA || Index < LengthB; ++Index) {
    int OfA = Index < LengthA ? A[Index] : ' ';
    int OfB = Index < LengthB ? B[Index] : ' ';
    if (OfA != OfB)
      return OfA < OfB ? -1 : 1;
  }
  return 0;
}

void ENTRY(Trim)(Descriptor &Result, const Descriptor &Text, const char *File,
                 int Line) {
  allocateText(Result, Text, trimmedLength(Text.Base, Text.ElementSize),
               {File, Line});
  memcpy(Result.Base, Text.Base, Result.ElementSize);
}

void ENTRY(Repeat)(Descriptor &Result, const Descriptor &Text, int64_t Copies,
                   const char *File, int Line) {
  if (Copies < 0)
    fail({File, Line}, "REPEAT is given a negative count");
  size_t Length = Text.ElementSize;
  allocateText(Result, Text, Copies * Length, {File, Line});
  for (int64_t Copy = 0; Copy < Copies; ++Copy)
    memcpy(Result.Base + Copy * Length, Text.Base, Length);
}

void ENTRY(Adjustl)(Descriptor &Result, const Descriptor &Texts,
                    const char *File, int Line) {
  size_t Length = Texts.ElementSize;
  allocateText(Result, Texts, Length, {File, Line});
  for (size_t Index = 0; Index < Texts.count(); ++Index) {
    const char *Text = Texts.at(Index);
    size_t Blanks = 0;
    while (Blanks < Length && Text[Blanks] == ' ')
      ++Blanks;
    copyText(Result.at(Index), Length, Text + Blanks, Length - Blanks);
  }
}

void ENTRY(Adjustr)(Descriptor &Result, const Descriptor &Texts,
                    const char *File, int Line) {
  size_t Length = Texts.ElementSize;
  allocateText(Result, Texts, Length, {File, Line});
  for (size_t Index = 0; Index < Texts.count(); ++Index) {
    size_t Kept = trimmedLength(Texts.at(Index), Length);
    memset(Result.at(Index), ' ', Length - Kept);
    memcpy(Result.at(Index) + Length - Kept, Texts.at(Index), Kept);
  }
}

size_t ENTRY(Index1)(const char *Text, size_t Length, const char *Part,
                     size_t PartLength, bool Back) {
  if (PartLength > Length)
    return 0;
  return find(Length - PartLength + 1, Back, [&](size_t Index) {
    return memcmp(Text + Index, Part, PartLength) == 0;
  });
}

size_t ENTRY(Scan1)(const char *Text, size_t Length, const char *Set,
                    size_t SetLength, bool Back) {
  return find(Length, Back, [&](size_t Index) {
    return memchr(Set, Text[Index], SetLength) != nullptr;
  });
}

size_t ENTRY(Verify1)(const char *Text, size_t Length, const char *Set,
                      size_t SetLength, bool Back) {
  return find(Length, Back, [&](size_t Index) {
    return memchr(Set, Text[Index], SetLength) == nullptr;
  });
}
}

} // namespace mpi2gpu::fortran
