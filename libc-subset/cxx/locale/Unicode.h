// Conversion between encodings, one code point at a time.

#ifndef MPI2GPU_CXX_LOCALE_UNICODE_H
#define MPI2GPU_CXX_LOCALE_UNICODE_H

#include <locale>

namespace mpi2gpu::cxx {

enum class Encoding { Whole, Utf8, Utf16, BigUtf16, LittleUtf16 };

/// A run of units, each of `Width` bytes, that is used from its front.
struct Units {
  template <typename Unit>
  Units(const Unit *First, const Unit *Last, Encoding Kind)
      : Next(reinterpret_cast<char *>(const_cast<Unit *>(First))),
        Left(Last - First), Width(sizeof(Unit)), Kind(Kind) {}

  /// Null to count the units only.
  char *Next;
  size_t Left;
  unsigned Width;
  Encoding Kind;
};

/// Stops before a character that is cut short, has no room or is invalid, which
/// all are above `Largest`.
std::codecvt_base::result transcode(Units &From, Units &To, char32_t Largest);

std::codecvt_base::result writeByteOrderMark(Units &To);
/// UTF-16 takes its order from the mark.
void skipByteOrderMark(Units &From);

} // namespace mpi2gpu::cxx

#endif
