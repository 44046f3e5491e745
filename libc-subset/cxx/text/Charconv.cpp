// `to_chars` and `from_chars` for reals, over the C library's conversions.

#include "stdlib/Numbers.h"
#include "text/Ascii.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <string>
#include <utility>

namespace {

using std::chars_format;
using std::string;

/// What `to_chars` takes when it is given no format, or no precision.
constexpr auto AnyFormat = chars_format(0);
constexpr int Shortest = INT_MIN;

[[gnu::noinline]] string printed(const char *Format, int Precision,
                                 double Value) {
  string Text(32, '\0');
  size_t Length = snprintf(Text.data(), Text.size(), Format, Precision, Value);
  bool Fitted = Length < Text.size();
  Text.resize(Length);
  if (!Fitted)
    snprintf(Text.data(), Length + 1, Format, Precision, Value);
  return Text;
}

double readBack(const string &Text, bool IsFloat) {
  int Error = errno;
  double Value = mpi2gpu::libc::parseReal(Text.c_str(), nullptr, IsFloat);
  errno = Error;
  return Value;
}

/// The nearest text with so many decimals that reads back, or none.
string readsBackWith(int Decimals, double Magnitude, bool IsFloat) {
  string Text = printed("%.*e", Decimals, Magnitude);
  double Read = readBack(Text, IsFloat);
  // Above a power of two, reals are further apart than below it.
  char &LastDigit = Text[Text.find('e') - 1];
  if (Read < Magnitude && LastDigit != '9' &&
      std::bit_cast<uint64_t>(Magnitude) << 12 == 0) {
    ++LastDigit;
    Read = readBack(Text, IsFloat);
  }
  return Read == Magnitude ? Text : "";
}

string shortestScientific(double Magnitude, bool IsFloat) {
  int TooFew = -1, Enough = IsFloat ? 8 : 16;
  string Best;
  while (Enough - TooFew > 1) {
    int Middle = (Enough + TooFew) / 2;
    string Text = readsBackWith(Middle, Magnitude, IsFloat);
    (Text.empty() ? TooFew : Enough) = Middle;
    if (!Text.empty())
      Best.swap(Text);
  }
  return Best.empty() ? printed("%.*e", Enough, Magnitude) : Best;
}

string shortestDecimal(double Magnitude, bool IsFloat, chars_format Format) {
  string Scientific = shortestScientific(Magnitude, IsFloat);
  size_t Mark = Scientific.find('e');
  int Exponent = strtol(&Scientific[Mark + 1], nullptr, 10);
  if (Format == chars_format::scientific ||
      (Format == chars_format::general && (Exponent < -4 || Exponent >= 6)))
    return Scientific;

  string Fixed = Scientific.substr(0, Mark).erase(1, 1);
  if (Exponent < 0)
    Fixed.insert(0, -Exponent, '0').insert(1, 1, '.');
  else if (size_t(Exponent) + 1 < Fixed.size())
    Fixed.insert(Exponent + 1, 1, '.');
  else
    Fixed = printed("%.*f", 0, Magnitude);
  return Format == AnyFormat && Scientific.size() < Fixed.size() ? Scientific
                                                                 : Fixed;
}

[[gnu::noinline]] std::to_chars_result writeReal(char *First, char *Last,
                                                 double Value, bool IsFloat,
                                                 chars_format Format,
                                                 int Precision) {
  double Magnitude = std::fabs(Value);
  string Text;
  if (!std::isfinite(Value))
    Text = std::isnan(Value) ? "nan" : "inf";
  else if (Format == chars_format::hex)
    Text = printed("%.*a", std::max(Precision, -1), Magnitude).erase(0, 2);
  else if (Precision == Shortest)
    Text = shortestDecimal(Magnitude, IsFloat, Format);
  else
    Text = printed(Format == chars_format::fixed        ? "%.*f"
                   : Format == chars_format::scientific ? "%.*e"
                                                        : "%.*g",
                   Precision, Magnitude);
  if (std::signbit(Value))
    Text.insert(0, 1, '-');
  if (Text.size() > size_t(Last - First))
    return {Last, std::errc::value_too_large};
  return {std::copy(Text.begin(), Text.end(), First), {}};
}

/// The part of the text that `strtod` may see, in the form that it wants, or
/// nothing if the text cannot start a number.
string candidateIn(const char *First, const char *Last, chars_format Format) {
  using namespace mpi2gpu::libc;
  string Text(First != Last && *First == '-', '-');
  const char *Next = First + Text.size();
  if (Next == Last)
    return {};
  bool IsHex = Format == chars_format::hex;
  bool IsName = toLower(*Next) == 'i' || toLower(*Next) == 'n';
  auto Continues = [&](char One) {
    if (IsName)
      return digitValue(One) != NoDigit || One == '(' || One == ')' ||
             One == '_';
    char Exponent = IsHex ? 'p' : 'e';
    if (One == '+' || One == '-')
      return !Text.empty() && toLower(Text.back()) == Exponent;
    return digitValue(One) < (IsHex ? 16 : 10) || One == '.' ||
           (toLower(One) == Exponent && Format != chars_format::fixed);
  };
  if (IsHex && !IsName)
    Text += "0x";
  for (; Next != Last && Continues(*Next); ++Next)
    Text += *Next;
  return Text;
}

} // namespace

_LIBCPP_BEGIN_NAMESPACE_STD

#define TO_CHARS(TYPE)                                                         \
  to_chars_result to_chars(char *First, char *Last, TYPE Value) {              \
    return to_chars(First, Last, Value, AnyFormat);                            \
  }                                                                            \
  to_chars_result to_chars(char *First, char *Last, TYPE Value,                \
                           chars_format Format) {                              \
    return writeReal(First, Last, Value, is_same_v<TYPE, float>, Format,       \
                     Shortest);                                                \
  }                                                                            \
  to_chars_result to_chars(char *First, char *Last, TYPE Value,                \
                           chars_format Format, int Precision) {               \
    return writeReal(First, Last, Value, false, Format, max(Precision, -1));   \
  }

TO_CHARS(float)
TO_CHARS(double)
TO_CHARS(long double)

template <typename Real>
__from_chars_result<Real>
__from_chars_floating_point(_LIBCPP_NOESCAPE const char *First,
                            _LIBCPP_NOESCAPE const char *Last,
                            chars_format Format) {
  string Text = candidateIn(First, Last, Format);
  int EarlierError = std::exchange(errno, 0);
  char *End;
  Real Value =
      mpi2gpu::libc::parseReal(Text.c_str(), &End, is_same_v<Real, float>);
  bool IsOutOfRange = std::exchange(errno, EarlierError) == ERANGE &&
                      (Value == 0 || isinf(Value));
  string_view Read(Text.c_str(), End);
  bool IsName = !IsOutOfRange && !isfinite(Value);
  bool IsHex = Format == chars_format::hex && !IsName;
  if (Read.empty() || (IsHex && Read.find('x') == Read.npos) ||
      (Format == chars_format::scientific && !IsName &&
       Read.find_first_of("eE") == Read.npos))
    return {0, 0, errc::invalid_argument};
  return {Value, ssize(Read) - (IsHex ? 2 : 0),
          IsOutOfRange ? errc::result_out_of_range : errc{}};
}

template __from_chars_result<float>
__from_chars_floating_point(_LIBCPP_NOESCAPE const char *,
                            _LIBCPP_NOESCAPE const char *, chars_format);
template __from_chars_result<double>
__from_chars_floating_point(_LIBCPP_NOESCAPE const char *,
                            _LIBCPP_NOESCAPE const char *, chars_format);

_LIBCPP_END_NAMESPACE_STD
