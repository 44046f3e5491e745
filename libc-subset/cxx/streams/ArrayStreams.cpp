// <strstream>, which programs from before <sstream> still use.

#include <algorithm>
#include <climits>
#include <cstring>
#include <strstream>
#include <utility>

static char *plainChars(const void *Array) {
  return static_cast<char *>(const_cast<void *>(Array));
}

static void releaseArray(char *Array, void (*Release)(void *)) {
  if (Release)
    Release(Array);
  else
    delete[] Array;
}

_LIBCPP_BEGIN_NAMESPACE_STD

istrstream::~istrstream() = default;
ostrstream::~ostrstream() = default;
strstream::~strstream() = default;

strstreambuf::strstreambuf(streamsize FirstSize)
    : __strmode_(__dynamic), __alsize_(FirstSize), __palloc_(), __pfree_() {}

strstreambuf::strstreambuf(void *(*Allocate)(size_t), void (*Release)(void *))
    : __strmode_(__dynamic), __alsize_(), __palloc_(Allocate),
      __pfree_(Release) {}

strstreambuf::strstreambuf(char *Array, streamsize Size, char *Output)
    : __strmode_(), __alsize_(), __palloc_(), __pfree_() {
  char *End = Array + (Size > 0 ? Size : Size ? INT_MAX : strlen(Array));
  setg(Array, Array, Output ? Output : End);
  if (Output)
    setp(Output, Output + (End - Array));
}

strstreambuf::strstreambuf(const char *Array, streamsize Size)
    : strstreambuf(plainChars(Array), Size) {
  __strmode_ = __constant;
}

strstreambuf::strstreambuf(signed char *Array, streamsize Size,
                           signed char *Output)
    : strstreambuf(plainChars(Array), Size, plainChars(Output)) {}
strstreambuf::strstreambuf(unsigned char *Array, streamsize Size,
                           unsigned char *Output)
    : strstreambuf(plainChars(Array), Size, plainChars(Output)) {}
strstreambuf::strstreambuf(const signed char *Array, streamsize Size)
    : strstreambuf(reinterpret_cast<const char *>(Array), Size) {}
strstreambuf::strstreambuf(const unsigned char *Array, streamsize Size)
    : strstreambuf(reinterpret_cast<const char *>(Array), Size) {}

strstreambuf::~strstreambuf() {
  if (eback() && __strmode_ & __allocated && !(__strmode_ & __frozen))
    releaseArray(eback(), __pfree_);
}

void strstreambuf::swap(strstreambuf &Other) {
  streambuf::swap(Other);
  std::swap(__strmode_, Other.__strmode_);
  std::swap(__alsize_, Other.__alsize_);
  std::swap(__palloc_, Other.__palloc_);
  std::swap(__pfree_, Other.__pfree_);
}

void strstreambuf::freeze(bool Frozen) {
  if (__strmode_ & __dynamic)
    __strmode_ = Frozen ? __strmode_ | __frozen : __strmode_ & ~__frozen;
}

char *strstreambuf::str() {
  freeze();
  return eback();
}

int strstreambuf::pcount() const { return pptr() - pbase(); }

strstreambuf::int_type strstreambuf::overflow(int_type One) {
  if (One == EOF)
    return 0;
  if (pptr() == epptr()) {
    if (!(__strmode_ & __dynamic) || __strmode_ & __frozen)
      return EOF;
    char *Old = eback();
    streamsize Used = pptr() - Old;
    streamsize Size = max({2 * Used, __alsize_, streamsize{64}});
    char *New = __palloc_ ? plainChars(__palloc_(Size)) : new char[Size];
    if (!New)
      return EOF;
    copy_n(Old, Used, New);
    setg(New, New + (gptr() - Old), New + (egptr() - Old));
    setp(New, New + Size);
    __pbump(Used);
    if (Old)
      releaseArray(Old, __pfree_);
    __strmode_ |= __allocated;
  }
  return sputc(One);
}

strstreambuf::int_type strstreambuf::pbackfail(int_type One) {
  if (gptr() == eback())
    return EOF;
  if (One != EOF && gptr()[-1] != char(One)) {
    if (__strmode_ & __constant)
      return EOF;
    gptr()[-1] = One;
  }
  gbump(-1);
  return traits_type::not_eof(One);
}

strstreambuf::int_type strstreambuf::underflow() {
  setg(eback(), gptr(), max(egptr(), pptr()));
  return gptr() == egptr() ? EOF : traits_type::to_int_type(*gptr());
}

strstreambuf::pos_type strstreambuf::seekoff(off_type Offset,
                                             ios_base::seekdir From,
                                             ios_base::openmode Which) {
  bool Reads = Which & ios_base::in, Writes = Which & ios_base::out;
  if ((Reads == Writes && (!Reads || From == ios_base::cur)) ||
      (Writes ? !pptr() : !gptr()))
    return -1;
  char *Written = max(egptr(), pptr());
  char *Origin = From == ios_base::beg   ? eback()
                 : From == ios_base::end ? Written
                 : Reads                 ? gptr()
                                         : pptr();
  off_type Position = Origin - eback() + Offset;
  if (Position < 0 || Position > max(Written, epptr()) - eback())
    return -1;
  char *Place = eback() + Position;
  setg(eback(), Reads ? Place : gptr(), max(Written, Reads ? Place : Written));
  if (Writes) {
    setp(min(pbase(), Place), epptr());
    __pbump(Place - pbase());
  }
  return Position;
}

strstreambuf::pos_type strstreambuf::seekpos(pos_type Position,
                                             ios_base::openmode Which) {
  return seekoff(Position, ios_base::beg, Which);
}

_LIBCPP_END_NAMESPACE_STD
