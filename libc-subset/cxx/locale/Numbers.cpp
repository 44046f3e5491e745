// Numbers to text and back, by libstdc++'s rules. Reals go through the C
// library, and so through the host.

#include "stdlib/Numbers.h"
#include "cxx/locale/Names.h"
#include "text/Ascii.h"

#include <algorithm>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstring>
#include <locale>

using mpi2gpu::libc::digitValue;
using mpi2gpu::libc::isDigit;

/// The size of the `Index`th group of digits from the right, or 0 for any size.
static unsigned groupSize(const std::string &Grouping, size_t Index) {
  if (Grouping.empty())
    return 0;
  signed char Size = Grouping[std::min(Index, Grouping.size() - 1)];
  return Size > 0 && Size != SCHAR_MAX ? Size : 0;
}

/// `Groups` are from the left, and the first may be short.
template <typename Size>
static bool fitsGrouping(const std::string &Grouping, const Size *Groups,
                         size_t Count) {
  for (size_t Index = 0; Index + 1 < Count; ++Index)
    if (unsigned Wanted = groupSize(Grouping, Index);
        !Wanted || unsigned(Groups[Count - 1 - Index]) != Wanted)
      return false;
  unsigned Most = groupSize(Grouping, Count - 1);
  return !Most || unsigned(Groups[0]) <= Most;
}

_LIBCPP_BEGIN_NAMESPACE_STD
namespace __mpi2gpu {

[[gnu::noinline]] __numeral::__numeral(unsigned long Bits, bool IsSigned,
                                       ios_base::fmtflags Flags)
    : __allocated(nullptr) {
  ios_base::fmtflags Base = Flags & ios_base::basefield;
  bool IsUpper = Flags & ios_base::uppercase;
  bool ShowsBase = Bits && Flags & ios_base::showbase;
  char *Next = __last = __digits_end = end(__room);
  if (Base == ios_base::hex || Base == ios_base::oct) {
    unsigned Shift = Base == ios_base::hex ? 4 : 3;
    do {
      unsigned Digit = Bits & ((1 << Shift) - 1);
      *--Next = Digit < 10 ? '0' + Digit : (IsUpper ? 'A' : 'a') + Digit - 10;
    } while (Bits >>= Shift);
    __digits = Next;
    if (ShowsBase && Base == ios_base::hex)
      *--Next = IsUpper ? 'X' : 'x';
    if (ShowsBase)
      *--Next = '0';
    __gap = Base == ios_base::hex ? __digits : Next;
  } else {
    bool IsNegative = IsSigned && long(Bits) < 0;
    Bits = IsNegative ? -Bits : Bits;
    do
      *--Next = '0' + Bits % 10;
    while (Bits /= 10);
    __gap = __digits = Next;
    if (IsNegative || (IsSigned && Flags & ios_base::showpos))
      *--Next = IsNegative ? '-' : '+';
  }
  __first = Next;
}

[[gnu::noinline]] __numeral::__numeral(double Value, ios_base::fmtflags Flags,
                                       streamsize Precision)
    : __first(__room), __allocated(nullptr) {
  ios_base::fmtflags Form = Flags & ios_base::floatfield;
  bool IsUpper = Flags & ios_base::uppercase;
  bool IsHex = Form == ios_base::floatfield;
  char Format[8] = "%", *Next = Format + 1;
  if (Flags & ios_base::showpos)
    *Next++ = '+';
  if (Flags & ios_base::showpoint)
    *Next++ = '#';
  *Next++ = '.';
  *Next++ = '*';
  *Next = Form == ios_base::fixed        ? 'f'
          : Form == ios_base::scientific ? "eE"[IsUpper]
          : IsHex                        ? "aA"[IsUpper]
                                         : "gG"[IsUpper];
  int Digits = IsHex ? -1 : Precision < 0 ? 6 : Precision;
  size_t Size = max(snprintf(__room, sizeof __room, Format, Digits, Value), 0);
  if (Size >= sizeof __room) {
    __first = __allocated = new char[Size + 1];
    snprintf(__first, Size + 1, Format, Digits, Value);
  }
  __last = __first + Size;
  __gap = __digits = __first + (*__first == '-' || *__first == '+');
  if (IsHex && __gap == __first && *__first == '0')
    __gap += 2;
  __digits_end = IsHex ? __digits : find_if_not(__digits, __last, isDigit);
}

__numeral::~__numeral() { delete[] __allocated; }

template <typename Char>
[[gnu::noinline]] basic_string<Char> __localize(const __numeral &Number,
                                                const locale &Where) {
  const auto &Types = use_facet<ctype<Char>>(Where);
  const auto &Marks = use_facet<numpunct<Char>>(Where);
  const string Grouping = Marks.grouping();
  basic_string<Char> Text;
  size_t Groups = 0, Grouped = 0;
  for (const char *At = Number.__last; At-- != Number.__first;) {
    if (At >= Number.__digits && At < Number.__digits_end) {
      if (Grouped && Grouped == groupSize(Grouping, Groups)) {
        Text.push_back(Marks.thousands_sep());
        ++Groups;
        Grouped = 0;
      }
      ++Grouped;
    }
    Text.push_back(*At == '.' ? Marks.decimal_point() : Types.widen(*At));
  }
#pragma clang loop vectorize(disable)
  for (size_t Index = 0; Index < Text.size() / 2; ++Index)
    swap(Text[Index], Text[Text.size() - 1 - Index]);
  return Text;
}

template string __localize(const __numeral &, const locale &);
template wstring __localize(const __numeral &, const locale &);

bool __number_reader::__take(char Next) {
  if (Next == ',') {
    if (__has_point_ || __has_exponent_)
      return false;
    __is_malformed_ = __group_ == 0;
    __groups_.push_back(min(std::exchange(__group_, 0), unsigned{SCHAR_MAX}));
    return !__is_malformed_;
  }
  bool IsSign = Next == '+' || Next == '-';
  if (IsSign && __text_.empty() && !__has_prefix_) {
    __text_.push_back(Next);
    return true;
  }
  return __base_ == __floating ? __take_real(Next) : __take_integer(Next);
}

bool __number_reader::__take_integer(char Next) {
  if (Next == 'x' || Next == 'X') {
    bool FollowsZero = __group_ == 1 && __groups_.empty() &&
                       __text_.back() == '0' && !__has_prefix_;
    if (!FollowsZero || (__base_ != 0 && __base_ != 16))
      return false;
    __base_ = 16;
    __has_prefix_ = true;
    __has_digit_ = false;
    __group_ = 0;
    return true;
  }
  // A base of 0 is open until the character after a leading zero.
  int Base = __base_ ? __base_ : __has_digit_ ? 8 : 10;
  if (digitValue(Next) >= Base)
    return false;
  if (__has_digit_ || Next != '0')
    __base_ = Base;
  __text_.push_back(Next);
  __has_digit_ = true;
  ++__group_;
  return true;
}

bool __number_reader::__take_real(char Next) {
  bool IsWhole = !__has_point_ && !__has_exponent_;
  if (isDigit(Next)) {
    __has_digit_ = true;
    __group_ += IsWhole;
  } else if (Next == '.' && IsWhole) {
    __has_point_ = true;
  } else if ((Next == 'e' || Next == 'E') && __has_digit_ && !__has_exponent_) {
    __has_exponent_ = true;
    Next = 'e';
  } else if ((Next != '+' && Next != '-') || __text_.back() != 'e') {
    return false;
  }
  __text_.push_back(Next);
  return true;
}

bool __number_reader::__has_wrong_groups() {
  if (__groups_.empty())
    return false;
  __groups_.push_back(min(__group_, unsigned{SCHAR_MAX}));
  return !fitsGrouping(__grouping, __groups_.data(), __groups_.size());
}

[[gnu::noinline]] ios_base::iostate
__number_reader::__convert(unsigned long &Value, unsigned long Largest,
                           bool IsSigned) {
  Value = 0;
  if (!__has_digit_ || __is_malformed_)
    return ios_base::failbit;
  mpi2gpu::libc::Integer Read{.Negative = __text_[0] == '-'};
  for (char Each : __text_)
    if (Each != '-' && Each != '+')
      Read.append(digitValue(Each), __base_);
  // The lowest signed value has the bits of one more than the largest.
  unsigned long Limit = Largest + (IsSigned && Read.Negative);
  if (Read.Overflowed || Read.Magnitude > Limit) {
    Value = Limit;
    return ios_base::failbit;
  }
  Value = Read.Negative ? -Read.Magnitude : Read.Magnitude;
  return __has_wrong_groups() ? ios_base::failbit : 0;
}

[[gnu::noinline]] ios_base::iostate __number_reader::__convert(double &Value,
                                                               bool IsFloat) {
  char *End;
  Value = mpi2gpu::libc::parseReal(__text_.c_str(), &End, IsFloat);
  if (!__has_digit_ || __is_malformed_ || *End)
    Value = 0;
  else if (isinf(Value))
    Value = copysign(IsFloat ? FLT_MAX : DBL_MAX, Value);
  else if (!__has_wrong_groups())
    return 0;
  return ios_base::failbit;
}

} // namespace __mpi2gpu

void __check_grouping(const string &Grouping, unsigned *First, unsigned *Last,
                      ios_base::iostate &State) {
  if (Last - First > 1 && !fitsGrouping(Grouping, First, Last - First))
    State = ios_base::failbit;
}

#define NUMBER_FACETS(CHAR, PREFIX)                                            \
  template class num_get<CHAR>;                                                \
  template class num_put<CHAR>;                                                \
  locale::id numpunct<CHAR>::id;                                               \
  numpunct<CHAR>::numpunct(size_t Refs)                                        \
      : facet(Refs), __decimal_point_('.'), __thousands_sep_(',') {}           \
  numpunct<CHAR>::~numpunct() = default;                                       \
  CHAR numpunct<CHAR>::do_decimal_point() const { return __decimal_point_; }   \
  CHAR numpunct<CHAR>::do_thousands_sep() const { return __thousands_sep_; }   \
  string numpunct<CHAR>::do_grouping() const { return {}; }                    \
  basic_string<CHAR> numpunct<CHAR>::do_truename() const {                     \
    return PREFIX##"true";                                                     \
  }                                                                            \
  basic_string<CHAR> numpunct<CHAR>::do_falsename() const {                    \
    return PREFIX##"false";                                                    \
  }                                                                            \
  numpunct_byname<CHAR>::numpunct_byname(const char *Name, size_t Refs)        \
      : numpunct(Refs) {                                                       \
    mpi2gpu::cxx::checkLocaleName(Name);                                       \
  }                                                                            \
  numpunct_byname<CHAR>::numpunct_byname(const string &Name, size_t Refs)      \
      : numpunct_byname(Name.c_str(), Refs) {}                                 \
  numpunct_byname<CHAR>::~numpunct_byname() = default;

NUMBER_FACETS(char, )
NUMBER_FACETS(wchar_t, L)

_LIBCPP_END_NAMESPACE_STD
