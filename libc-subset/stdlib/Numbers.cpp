#include "stdlib/Numbers.h"

#include "text/Ascii.h"

#include <inttypes.h>
#include <stdlib.h>
#include <wchar.h>

using namespace mpi2gpu;
using namespace mpi2gpu::libc;

template <typename Char> static void setEnd(Char **End, const Char *At) {
  if (End)
    *End = const_cast<Char *>(At);
}

/// Returns whether the sign is a minus.
static bool skipSign(const auto *&At) {
  bool Negative = *At == '-';
  At += Negative || *At == '+';
  return Negative;
}

template <typename Char>
[[gnu::noinline]] static uint64_t parseInteger(const Char *Text, Char **End,
                                               int Base, bool Signed) {
  if (Base < 0 || Base == 1 || Base > NoDigit) {
    errno = EINVAL;
    return 0;
  }
  const Char *At = skipSpace(Text);
  Integer Number{.Negative = skipSign(At)};
  if ((Base == 0 || Base == 16) && At[0] == '0' && toLower(At[1]) == 'x' &&
      digitValue(At[2]) < 16) {
    At += 2;
    Base = 16;
  } else if (Base == 0) {
    Base = *At == '0' ? 8 : 10;
  }
  const Char *Digits = At;
  for (; digitValue(*At) < Base; ++At)
    Number.append(digitValue(*At), Base);
  setEnd(End, At == Digits ? Text : At);
  return Number.value(Signed);
}

/// Most numbers in input files have few digits and a small exponent. Both are
/// then exact in floating point, so one operation rounds correctly, and the
/// host is not needed. Returns the number's end, or null for any other text.
static const char *parseShortReal(const char *At, bool IsFloat, double &Value) {
  const uint64_t ExactBelow = 1UL << (IsFloat ? 24 : 53);
  const int ExactPowers = IsFloat ? 10 : 22;
  bool Negative = skipSign(At);
  uint64_t Digits = 0;
  int Exponent = 0;
  bool HasPoint = false, HasDigit = false;
  for (; isDigit(*At) || (*At == '.' && !HasPoint); ++At) {
    if (*At == '.') {
      HasPoint = true;
      continue;
    }
    HasDigit = true;
    Digits = Digits * 10 + (*At - '0');
    Exponent -= HasPoint;
    if (Digits >= ExactBelow || Exponent < -2 * ExactPowers)
      return nullptr;
  }
  if (!HasDigit || toLower(*At) == 'x')
    return nullptr;
  if (toLower(*At) == 'e') {
    int Sign = skipSign(++At) ? -1 : 1;
    int Written = 0;
    if (!isDigit(*At))
      return nullptr;
    for (; isDigit(*At); ++At)
      Written = smaller(Written * 10 + (*At - '0'), 1000);
    Exponent += Sign * Written;
  }
  if (__builtin_abs(Exponent) > ExactPowers)
    return nullptr;

  double Power = 1;
  for (int Left = __builtin_abs(Exponent); Left > 0; --Left)
    Power *= 10;
  // A double has over twice a float's digits, so rounding twice does no harm.
  Value = Exponent < 0 ? double(Digits) / Power : double(Digits) * Power;
  Value = Negative ? -Value : Value;
  Value = IsFloat ? float(Value) : Value;
  return At;
}

/// An upper bound on the length of a number, so that the host is not sent all
/// of a long text.
static size_t candidateLength(const char *Text) {
  const char *At = Text;
  for (skipSign(At); digitValue(*At) != NoDigit || *At == '.' || *At == '_' ||
                     *At == '(' || *At == ')';) {
    int Letter = toLower(*At++);
    if (Letter == 'e' || Letter == 'p')
      skipSign(At);
  }
  return At - Text;
}

[[gnu::noinline]] double libc::parseReal(const char *Text, char **End,
                                         bool IsFloat) {
  const char *Start = skipSpace(Text);
  double Value;
  if (const char *Stop = parseShortReal(Start, IsFloat, Value)) {
    setEnd(End, Stop);
    return Value;
  }
  abi::ParsedReal FromHost{};
  callSystem({LibcCall::ParseReal,
              {{IsFloat}},
              {{Start, candidateLength(Start)}},
              bufferOf(FromHost)});
  if (FromHost.OutOfRange)
    errno = ERANGE;
  setEnd(End, FromHost.Length ? Start + FromHost.Length : Text);
  return FromHost.Value;
}

long strtol(const char *Text, char **End, int Base) {
  return parseInteger(Text, End, Base, true);
}
long long strtoll(const char *Text, char **End, int Base) {
  return parseInteger(Text, End, Base, true);
}
intmax_t strtoimax(const char *Text, char **End, int Base) {
  return parseInteger(Text, End, Base, true);
}
unsigned long strtoul(const char *Text, char **End, int Base) {
  return parseInteger(Text, End, Base, false);
}
unsigned long long strtoull(const char *Text, char **End, int Base) {
  return parseInteger(Text, End, Base, false);
}
uintmax_t strtoumax(const char *Text, char **End, int Base) {
  return parseInteger(Text, End, Base, false);
}

long wcstol(const wchar_t *Text, wchar_t **End, int Base) {
  return parseInteger(Text, End, Base, true);
}
long long wcstoll(const wchar_t *Text, wchar_t **End, int Base) {
  return parseInteger(Text, End, Base, true);
}
unsigned long long wcstoull(const wchar_t *Text, wchar_t **End, int Base) {
  return parseInteger(Text, End, Base, false);
}
intmax_t wcstoimax(const wchar_t *Text, wchar_t **End, int Base) {
  return parseInteger(Text, End, Base, true);
}
unsigned long wcstoul(const wchar_t *Text, wchar_t **End, int Base) {
  return parseInteger(Text, End, Base, false);
}
uintmax_t wcstoumax(const wchar_t *Text, wchar_t **End, int Base) {
  return parseInteger(Text, End, Base, false);
}

int atoi(const char *Text) {
  return parseInteger<char>(Text, nullptr, 10, true);
}
long atol(const char *Text) {
  return parseInteger<char>(Text, nullptr, 10, true);
}
long long atoll(const char *Text) {
  return parseInteger<char>(Text, nullptr, 10, true);
}

double atof(const char *Text) { return parseReal(Text, nullptr, false); }
double strtod(const char *Text, char **End) {
  return parseReal(Text, End, false);
}
float strtof(const char *Text, char **End) {
  return parseReal(Text, End, true);
}
long double strtold(const char *Text, char **End) {
  return parseReal(Text, End, false);
}
