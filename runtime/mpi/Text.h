// Strings, without the C library, whose names a program may have taken.

#ifndef MPI2GPU_MPI_TEXT_H
#define MPI2GPU_MPI_TEXT_H

#include "core/Memory.h"
#include "platform/Platform.h"

namespace mpi2gpu::mpi {

/// The length, or `Most` if that is less.
inline size_t lengthOf(const char *Text, size_t Most = SIZE_MAX) {
  size_t Length = 0;
  while (Length < Most && Text[Length])
    ++Length;
  return Length;
}

inline bool isSameText(const char *A, const char *B) {
  for (; *A && *A == *B; ++A)
    ++B;
  return *A == *B;
}

/// Writes `Length` characters and a terminator, and returns `To`.
inline char *writeText(char *To, const char *From, size_t Length) {
  platform::copy(To, From, Length);
  To[Length] = '\0';
  return To;
}

/// A string on the heap, for `platform::release`.
inline char *keepText(const char *Text, size_t Length) {
  return writeText(core::allocateArray<char>(Length + 1), Text, Length);
}

/// One of several strings that lie end to end. Unlike an array of pointers,
/// such a list needs no relocations.
inline const char *nthString(const char *List, int Index) {
  while (Index > 0)
    Index -= *List++ == '\0';
  return List;
}

} // namespace mpi2gpu::mpi

#endif
