#include "cxx/streams/StdioBuffer.h"

#include <cwchar>
#include <utility>

namespace mpi2gpu::cxx {

static int putCodeTo(int One, FILE *File) { return fputc(One, File); }
static wint_t putCodeTo(wint_t One, FILE *File) { return fputwc(One, File); }
static int putCodeBack(int One, FILE *File) { return ungetc(One, File); }
static wint_t putCodeBack(wint_t One, FILE *File) { return ungetwc(One, File); }

template <typename Char> auto StdioOutput<Char>::overflow(Code One) -> Code {
  if (One == std::char_traits<Char>::eof())
    return this->sync() == 0 ? 0 : One;
  return putCodeTo(One, *this->File);
}

template <typename Char>
std::streamsize StdioOutput<Char>::xsputn(const Char *Text,
                                          std::streamsize Count) {
  if constexpr (sizeof(Char) == 1)
    return fwrite(Text, 1, Count, *this->File);
  else
    return std::basic_streambuf<Char>::xsputn(Text, Count);
}

template <typename Char> auto StdioInput<Char>::uflow() -> Code {
  if constexpr (sizeof(Char) == 1)
    return this->Latest = fgetc(*this->File);
  else
    return this->Latest = fgetwc(*this->File);
}

template <typename Char> auto StdioInput<Char>::underflow() -> Code {
  Code Earlier = this->Latest;
  uflow();
  return putCodeBack(std::exchange(this->Latest, Earlier), *this->File);
}

template <typename Char> auto StdioInput<Char>::pbackfail(Code One) -> Code {
  constexpr Code None = std::char_traits<Char>::eof();
  Code Earlier = std::exchange(this->Latest, None);
  return putCodeBack(One == None ? Earlier : One, *this->File);
}

template <typename Char>
std::streamsize StdioInput<Char>::xsgetn(Char *Text, std::streamsize Count) {
  if constexpr (sizeof(Char) == 1) {
    Count = fread(Text, 1, Count, *this->File);
    this->Latest = Count ? static_cast<unsigned char>(Text[Count - 1]) : EOF;
    return Count;
  } else {
    return std::basic_streambuf<Char>::xsgetn(Text, Count);
  }
}

template class StdioOutput<char>;
template class StdioOutput<wchar_t>;
template class StdioInput<char>;
template class StdioInput<wchar_t>;

} // namespace mpi2gpu::cxx
