// The state that all streams have.

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <ios>
#include <utility>

namespace {

int StreamIndexCount;

/// `ios_base` keeps its locale in a pointer's room.
std::locale &localeIn(void *const &Room) {
  return reinterpret_cast<std::locale &>(const_cast<void *&>(Room));
}

/// Lengthens an array, with zeros. Returns false if there is no memory.
template <typename T> bool lengthen(T *&Array, size_t Size, size_t NewSize) {
  void *Longer = realloc(Array, NewSize * sizeof(T));
  if (!Longer)
    return false;
  Array = static_cast<T *>(Longer);
  std::fill(Array + Size, Array + NewSize, T{});
  return true;
}

template <typename T> void copyArray(T *&To, const T *From, size_t Size) {
  if (!Size)
    return;
  if (!lengthen(To, Size, Size))
    std::__throw_bad_alloc();
  std::copy_n(From, Size, To);
}

template <typename T>
T &wordAt(std::ios_base &Stream, T *&Words, size_t &Size, int Index) {
  static T OnFailure;
  if (Index >= 0 && size_t(Index) >= Size && lengthen(Words, Size, Index + 1UL))
    Size = Index + 1UL;
  if (size_t(Index) < Size)
    return Words[Index];
  Stream.setstate(std::ios_base::badbit);
  return OnFailure = {};
}

[[noreturn, gnu::noinline]] void throwStreamFailure() {
  throw std::ios_base::failure("basic_ios::clear");
}

} // namespace

_LIBCPP_BEGIN_NAMESPACE_STD

const ios_base::fmtflags ios_base::adjustfield, ios_base::basefield,
    ios_base::boolalpha, ios_base::dec, ios_base::fixed, ios_base::floatfield,
    ios_base::hex, ios_base::internal, ios_base::left, ios_base::oct,
    ios_base::right, ios_base::scientific, ios_base::showbase,
    ios_base::showpoint, ios_base::showpos, ios_base::skipws, ios_base::unitbuf,
    ios_base::uppercase;
const ios_base::iostate ios_base::badbit, ios_base::eofbit, ios_base::failbit,
    ios_base::goodbit;
const ios_base::openmode ios_base::app, ios_base::ate, ios_base::binary,
    ios_base::in, ios_base::out, ios_base::trunc;

ios_base::failure::failure(const char *What, const error_code &Code)
    : system_error(Code, What) {}
ios_base::failure::failure(const string &What, const error_code &Code)
    : system_error(Code, What) {}
ios_base::failure::~failure() noexcept = default;

void ios_base::init(void *Buffer) {
  __fmtflags_ = skipws | dec;
  __precision_ = 6;
  __width_ = 0;
  __rdstate_ = Buffer ? goodbit : badbit;
  __exceptions_ = goodbit;
  __rdbuf_ = Buffer;
  __event_size_ = __iarray_size_ = __parray_size_ = 0;
  localeIn(__loc_) = locale();
}

[[gnu::noinline]] ios_base::~ios_base() {
  __call_callbacks(erase_event);
  localeIn(__loc_).~locale();
  free(__fn_);
  free(__index_);
  free(__iarray_);
  free(__parray_);
}

void ios_base::clear(iostate State) {
  __rdstate_ = __rdbuf_ ? State : State | badbit;
  if (__rdstate_ & __exceptions_)
    throwStreamFailure();
}

void ios_base::__set_badbit_and_consider_rethrow() {
  __rdstate_ |= badbit;
  if (__exceptions_ & badbit)
    throw;
}

void ios_base::__set_failbit_and_consider_rethrow() {
  __rdstate_ |= failbit;
  if (__exceptions_ & failbit)
    throw;
}

locale ios_base::getloc() const { return localeIn(__loc_); }

locale ios_base::imbue(const locale &Next) {
  locale Earlier = std::exchange(localeIn(__loc_), Next);
  __call_callbacks(imbue_event);
  return Earlier;
}

int ios_base::xalloc() { return StreamIndexCount++; }

long &ios_base::iword(int Index) {
  return wordAt(*this, __iarray_, __iarray_size_, Index);
}
void *&ios_base::pword(int Index) {
  return wordAt(*this, __parray_, __parray_size_, Index);
}

void ios_base::register_callback(event_callback Callback, int Index) {
  size_t Count = __event_size_;
  if (!lengthen(__fn_, Count, Count + 1) ||
      !lengthen(__index_, Count, Count + 1))
    return setstate(badbit);
  __fn_[Count] = Callback;
  __index_[__event_size_++] = Index;
}

void ios_base::__call_callbacks(event Event) {
  for (size_t Each = __event_size_; Each--;)
    __fn_[Each](Event, *this, __index_[Each]);
}

void ios_base::copyfmt(const ios_base &Other) {
  __event_size_ = __iarray_size_ = __parray_size_ = 0;
  copyArray(__fn_, Other.__fn_, Other.__event_size_);
  copyArray(__index_, Other.__index_, Other.__event_size_);
  copyArray(__iarray_, Other.__iarray_, Other.__iarray_size_);
  copyArray(__parray_, Other.__parray_, Other.__parray_size_);
  __event_size_ = Other.__event_size_;
  __iarray_size_ = Other.__iarray_size_;
  __parray_size_ = Other.__parray_size_;
  __fmtflags_ = Other.__fmtflags_;
  __precision_ = Other.__precision_;
  __width_ = Other.__width_;
  localeIn(__loc_) = localeIn(Other.__loc_);
}

/// Each keeps its buffer.
void ios_base::swap(ios_base &Other) noexcept {
  auto Exchange = [&](auto... Members) {
    (std::swap(this->*Members, Other.*Members), ...);
  };
  using Ios = ios_base;
  Exchange(&Ios::__fmtflags_, &Ios::__precision_, &Ios::__width_,
           &Ios::__rdstate_, &Ios::__exceptions_, &Ios::__loc_, &Ios::__fn_,
           &Ios::__index_, &Ios::__event_size_, &Ios::__iarray_,
           &Ios::__iarray_size_, &Ios::__parray_, &Ios::__parray_size_);
}

/// For a stream that is being made, and so has had no `init`.
void ios_base::move(ios_base &Other) {
  init(nullptr);
  __fmtflags_ = Other.__fmtflags_;
  __precision_ = Other.__precision_;
  __width_ = Other.__width_;
  __rdstate_ = Other.__rdstate_;
  __exceptions_ = Other.__exceptions_;
  localeIn(__loc_) = localeIn(Other.__loc_);
  swap(Other);
}

_LIBCPP_END_NAMESPACE_STD
