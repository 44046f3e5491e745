// The syntax of printf's formats. The rank reads them to learn the arguments'
// types, and the host to print.

#ifndef MPI2GPU_ABI_PRINTFORMAT_H
#define MPI2GPU_ABI_PRINTFORMAT_H

#include <stdint.h>

namespace mpi2gpu::abi {

/// Reads decimal digits. Too large a number gives INT32_MAX.
inline int32_t readCount(const char *&At) {
  int64_t Count = 0;
  for (; *At >= '0' && *At <= '9'; ++At) {
    Count = Count * 10 + (*At - '0');
    Count = Count < INT32_MAX ? Count : INT32_MAX;
  }
  return Count;
}

/// Reads a length modifier, and returns the size of the integer that it means.
inline uint8_t readIntegerSize(const char *&At) {
  uint8_t Size = 4;
  for (;; ++At) {
    if (*At == 'h')
      Size = Size == 2 ? 1 : 2;
    else if (*At == 'l' || *At == 'L' || *At == 'q' || *At == 'j' ||
             *At == 'z' || *At == 'Z' || *At == 't')
      Size = 8;
    else
      return Size;
  }
}

/// Reads "N$" if it is there, and returns N - 1, or else -1.
[[gnu::noinline]] inline int32_t readPosition(const char *&At) {
  const char *End = At;
  int32_t Position = readCount(End);
  if (Position == 0 || *End != '$')
    return -1;
  At = End + 1;
  return Position - 1;
}

enum class ArgumentKind : uint8_t { Int, Long, Double, String, Count, None };

struct Conversion {
  /// A width or precision: a number, an argument's index, or neither (-1).
  struct Amount {
    int32_t Value = -1;
    int32_t Argument = -1;
  };

  const char *Flags, *FlagsEnd;
  Amount Width, Precision;
  /// The index of the value, unless `Kind` is `None`.
  int32_t Argument;
  ArgumentKind Kind;
  uint8_t IntegerSize;
  /// Zero if the format ends first.
  char Letter;

  bool isWide() const { return IntegerSize == 8; }
};

/// Steps through the conversions of a terminated format.
class PrintFormat {
public:
  explicit PrintFormat(const char *Format) : At(Format) {}

  /// The first character not yet read.
  const char *position() const { return At; }

  [[gnu::noinline, clang::minsize]] bool next(Conversion &Found) {
    while (*At != '%') {
      if (!*At)
        return false;
      ++At;
    }
    int32_t Position = readPosition(++At);
    Found.Flags = At;
    while (*At == '-' || *At == '+' || *At == ' ' || *At == '#' || *At == '0' ||
           *At == '\'')
      ++At;
    Found.FlagsEnd = At;
    Found.Width = readAmount();
    Found.Precision = {};
    if (*At == '.') {
      ++At;
      Found.Precision = readAmount();
    }
    Found.IntegerSize = readIntegerSize(At);
    Found.Letter = *At;
    At += *At != '\0';
    if (Found.Letter == 'C' || Found.Letter == 'S') {
      Found.Letter += 'a' - 'A';
      Found.IntegerSize = 8;
    }
    Found.Kind = kindOf(Found);
    Found.Argument = Found.Kind == ArgumentKind::None ? -1 : indexFor(Position);
    return true;
  }

private:
  static ArgumentKind kindOf(const Conversion &Found) {
    switch (Found.Letter) {
    case 'd':
    case 'i':
    case 'u':
    case 'o':
    case 'x':
    case 'X':
    case 'b':
    case 'B':
      return Found.isWide() ? ArgumentKind::Long : ArgumentKind::Int;
    case 'a':
    case 'A':
    case 'e':
    case 'E':
    case 'f':
    case 'F':
    case 'g':
    case 'G':
      return ArgumentKind::Double;
    case 'c':
      return ArgumentKind::Int;
    case 'p':
      return ArgumentKind::Long;
    case 's':
      return ArgumentKind::String;
    case 'n':
      return ArgumentKind::Count;
    default:
      return ArgumentKind::None;
    }
  }

  int32_t indexFor(int32_t Position) {
    return Position < 0 ? NextArgument++ : Position;
  }

  [[gnu::noinline]] Conversion::Amount readAmount() {
    if (*At == '*')
      return {.Argument = indexFor(readPosition(++At))};
    return {.Value = readCount(At)};
  }

  const char *At;
  int32_t NextArgument = 0;
};

} // namespace mpi2gpu::abi

#endif
