// Strings, and their conversions from and to numbers.

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <cwchar>
#include <stdexcept>
#include <string>
#include <utility>

namespace {

/// `Parse` is one of C's `strto` functions.
template <typename Number, typename Char>
Number parseString(const char *Caller, const std::basic_string<Char> &Text,
                   size_t *Length, auto Parse, auto... Base) {
  int EarlierError = std::exchange(errno, 0);
  Char *End;
  auto Value = Parse(Text.c_str(), &End, Base...);
  bool IsOutOfRange = errno == ERANGE;
  if (errno == 0)
    errno = EarlierError;
  if (End == Text.c_str())
    std::__throw_invalid_argument(Caller);
  if constexpr (std::is_integral_v<Number>)
    IsOutOfRange |= !std::in_range<Number>(Value);
  if (IsOutOfRange)
    std::__throw_out_of_range(Caller);
  if (Length)
    *Length = End - Text.c_str();
  return Value;
}

template <typename Char>
[[gnu::noinline]] std::basic_string<Char> integerText(unsigned long Bits,
                                                      bool IsNegative) {
  Char Text[21], *Next = std::end(Text);
  Bits = IsNegative ? -Bits : Bits;
  do
    *--Next = '0' + Bits % 10;
  while (Bits /= 10);
  if (IsNegative)
    *--Next = '-';
  return {Next, size_t(std::end(Text) - Next)};
}

template <typename Char>
[[gnu::noinline]] std::basic_string<Char> realText(double Value) {
  char Text[std::numeric_limits<double>::max_exponent10 + 10];
  return {Text, Text + snprintf(Text, sizeof Text, "%f", Value)};
}

} // namespace

#define INTEGER_PARSER(NAME, TYPE, SUFFIX)                                     \
  TYPE NAME(const string &Text, size_t *Length, int Base) {                    \
    return parseString<TYPE>(#NAME, Text, Length, strto##SUFFIX, Base);        \
  }                                                                            \
  TYPE NAME(const wstring &Text, size_t *Length, int Base) {                   \
    return parseString<TYPE>(#NAME, Text, Length, wcsto##SUFFIX, Base);        \
  }

#define REAL_CONVERSIONS(TYPE, SUFFIX)                                         \
  TYPE sto##SUFFIX(const string &Text, size_t *Length) {                       \
    return parseString<TYPE>("sto" #SUFFIX, Text, Length, strto##SUFFIX);      \
  }                                                                            \
  TYPE sto##SUFFIX(const wstring &Text, size_t *Length) {                      \
    return parseString<TYPE>("sto" #SUFFIX, Text, Length, wcsto##SUFFIX);      \
  }                                                                            \
  string to_string(TYPE Value) { return realText<char>(Value); }               \
  wstring to_wstring(TYPE Value) { return realText<wchar_t>(Value); }

#define INTEGER_PRINTER(TYPE)                                                  \
  string to_string(TYPE Value) {                                               \
    return integerText<char>(Value, cmp_less(Value, 0));                       \
  }                                                                            \
  wstring to_wstring(TYPE Value) {                                             \
    return integerText<wchar_t>(Value, cmp_less(Value, 0));                    \
  }

#define INSTANTIATE(...) template __VA_ARGS__;

_LIBCPP_BEGIN_NAMESPACE_STD

_LIBCPP_STRING_V1_EXTERN_TEMPLATE_LIST(INSTANTIATE, char)
_LIBCPP_STRING_V1_EXTERN_TEMPLATE_LIST(INSTANTIATE, wchar_t)
template string operator+
    <char, char_traits<char>, allocator<char>>(const char *, const string &);

INTEGER_PARSER(stoi, int, l)
INTEGER_PARSER(stol, long, l)
INTEGER_PARSER(stoll, long long, ll)
INTEGER_PARSER(stoul, unsigned long, ul)
INTEGER_PARSER(stoull, unsigned long long, ull)

REAL_CONVERSIONS(float, f)
REAL_CONVERSIONS(double, d)
REAL_CONVERSIONS(long double, ld)

INTEGER_PRINTER(int)
INTEGER_PRINTER(long)
INTEGER_PRINTER(long long)
INTEGER_PRINTER(unsigned)
INTEGER_PRINTER(unsigned long)
INTEGER_PRINTER(unsigned long long)

_LIBCPP_END_NAMESPACE_STD
