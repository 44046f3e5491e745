#include "host/services/Printer.h"

#include "abi/PrintFormat.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <climits>
#include <cstdio>
#include <cstdlib>

namespace mpi2gpu::host {
namespace {

using abi::ArgumentKind;
using abi::Conversion;

class Printer {
public:
  Printer(std::string &Text, std::string_view Arguments,
          std::string_view Lengths, RequestReader Strings, int Errno)
      : Text(Text), Arguments(Arguments), Lengths(Lengths), Strings(Strings),
        Errno(Errno) {}

  int print(const std::string &Format) {
    abi::PrintFormat Parser(Format.c_str());
    for (;;) {
      const char *Literal = Parser.position();
      const char *Percent = strchrnul(Literal, '%');
      Text.append(Literal, Percent - Literal);
      if (!Parser.next(Current))
        return 0;
      if (int Error = convert({Percent, Parser.position()}))
        return Error;
    }
  }

private:
  bool hasArgument(int32_t Index) const {
    return Index < 0 || size_t(Index) < Arguments.size() / sizeof(uint64_t);
  }

  uint64_t argument(int32_t Index) const {
    return *RequestReader(Arguments.substr(Index * sizeof(uint64_t)))
                .object<uint64_t>();
  }

  int amount(Conversion::Amount Given) const {
    return Given.Argument < 0 ? Given.Value : int(argument(Given.Argument));
  }

  int convert(std::string_view Spelling) {
    if (!Current.Letter || !hasArgument(Current.Argument) ||
        !hasArgument(Current.Width.Argument) ||
        !hasArgument(Current.Precision.Argument))
      return EINVAL;
    if (appendPlainNumber())
      return 0;
    switch (Current.Kind) {
    case ArgumentKind::Int:
      return append(Current.Letter == 'c'      ? (Current.isWide() ? "l" : "")
                    : Current.IntegerSize == 1 ? "hh"
                    : Current.IntegerSize == 2 ? "h"
                                               : "",
                    int(argument(Current.Argument)));
    case ArgumentKind::Long:
      if (Current.Letter == 'p')
        return append("", std::bit_cast<void *>(argument(Current.Argument)));
      return append("l", argument(Current.Argument));
    case ArgumentKind::Double:
      return append("", std::bit_cast<double>(argument(Current.Argument)));
    case ArgumentKind::String:
      return appendString();
    case ArgumentKind::Count:
      return 0;
    case ArgumentKind::None:
      break;
    }
    if (Current.Letter == 'm') {
      Current.Letter = 's';
      return append("", std::strerror(Errno));
    }
    Text += Current.Letter == '%' ? "%" : Spelling;
    return 0;
  }

  /// One host thread prints for all ranks. For the commonest conversions,
  /// `to_chars` gives printf's text several times faster.
  bool appendPlainNumber() {
    constexpr int Room = 64;
    int Width = amount(Current.Width);
    int Precision = amount(Current.Precision);
    if (Current.Argument < 0 || Current.Flags != Current.FlagsEnd ||
        Width < 0 || Width > Room || Precision > Room)
      return false;

    char Digits[Room];
    uint64_t Bits = argument(Current.Argument);
    auto Real = [&](std::chars_format Style) {
      return std::to_chars(Digits, Digits + Room, std::bit_cast<double>(Bits),
                           Style, Precision < 0 ? 6 : Precision);
    };
    std::to_chars_result Made;
    if (Current.Letter == 'd' && Precision < 0 && Current.IntegerSize >= 4)
      Made = std::to_chars(Digits, Digits + Room,
                           Current.isWide() ? int64_t(Bits) : int32_t(Bits));
    else if (Current.Letter == 'f')
      Made = Real(std::chars_format::fixed);
    else if (Current.Letter == 'e')
      Made = Real(std::chars_format::scientific);
    else if (Current.Letter == 'g')
      Made = Real(std::chars_format::general);
    else
      return false;
    if (Made.ec != std::errc{})
      return false;
    Text.append(std::max<ptrdiff_t>(Width - (Made.ptr - Digits), 0), ' ');
    Text.append(Digits, Made.ptr - Digits);
    return true;
  }

  int appendString() {
    std::optional<uint64_t> Length = Lengths.object<uint64_t>();
    if (Length == abi::PrintRequest::NullString) {
      // glibc prints this whole or not at all.
      constexpr std::string_view Null = "(null)";
      return append(
          "", size_t(amount(Current.Precision)) < Null.size() ? "" : "(null)");
    }
    auto Bytes = Length ? Strings.bytes(*Length) : std::nullopt;
    if (!Bytes)
      return EINVAL;
    if (Current.isWide()) {
      std::wstring Wide(Bytes->size() / sizeof(wchar_t), L'\0');
      std::memcpy(Wide.data(), Bytes->data(), Wide.size() * sizeof(wchar_t));
      return append("l", Wide.c_str());
    }
    if (amount(Current.Width) != 0)
      return append("", std::string(*Bytes).c_str());
    Text += *Bytes;
    return 0;
  }

  template <typename T> int append(const char *Modifier, T Value) {
    int Width = amount(Current.Width);
    int Precision = amount(Current.Precision);
    bool IsCut = Current.Letter == 's' || Current.Letter == 'c';
    if (Text.size() + std::max<int64_t>(std::abs(int64_t{Width}),
                                        IsCut ? 0 : Precision) >=
        INT_MAX)
      return EOVERFLOW;

    std::string Format = "%";
    Format.append(Current.Flags, Current.FlagsEnd).append("*.*");
    Format.append(Modifier).push_back(Current.Letter);
    char Short[128];
    int Length = std::snprintf(Short, sizeof Short, Format.c_str(), Width,
                               Precision, Value);
    if (Length < 0)
      return errno;
    if (size_t(Length) < sizeof Short) {
      Text.append(Short, Length);
      return 0;
    }
    size_t Start = Text.size();
    Text.resize(Start + Length);
    std::snprintf(&Text[Start], size_t(Length) + 1, Format.c_str(), Width,
                  Precision, Value);
    return 0;
  }

  std::string &Text;
  std::string_view Arguments;
  RequestReader Lengths, Strings;
  int Errno;
  Conversion Current{};
};

} // namespace

int printTo(std::string &Text, const abi::PrintRequest &Header,
            RequestReader Data) {
  auto Arguments = Data.bytes(Header.ArgumentCount * sizeof(uint64_t));
  auto Lengths = Data.bytes(Header.StringCount * sizeof(uint64_t));
  auto Format = Data.bytes(Header.FormatLength);
  if (!Arguments || !Lengths || !Format)
    return EINVAL;
  int Error = Printer(Text, *Arguments, *Lengths, Data, Header.Errno)
                  .print(std::string(*Format));
  return Text.size() > INT_MAX ? EOVERFLOW : Error;
}

} // namespace mpi2gpu::host
