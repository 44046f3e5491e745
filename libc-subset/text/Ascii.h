// Characters in the C locale. Every test takes any int, EOF included.

#ifndef MPI2GPU_LIBC_TEXT_ASCII_H
#define MPI2GPU_LIBC_TEXT_ASCII_H

namespace mpi2gpu::libc {

constexpr bool isBetween(int Character, int First, int Last) {
  return unsigned(Character) - First <= unsigned(Last - First);
}

constexpr bool isAscii(int Character) { return isBetween(Character, 0, 127); }
constexpr bool isDigit(int Character) { return isBetween(Character, '0', '9'); }
constexpr bool isUpper(int Character) { return isBetween(Character, 'A', 'Z'); }
constexpr bool isLower(int Character) { return isBetween(Character, 'a', 'z'); }

constexpr bool isSpace(int Character) {
  return Character == ' ' || isBetween(Character, '\t', '\r');
}

constexpr int toLower(int Character) {
  return isUpper(Character) ? Character - 'A' + 'a' : Character;
}

constexpr int toUpper(int Character) {
  return isLower(Character) ? Character - 'a' + 'A' : Character;
}

constexpr int NoDigit = 36;

/// The value of a digit in any base up to 36, or `NoDigit`.
constexpr int digitValue(int Character) {
  return isDigit(Character)            ? Character - '0'
         : isLower(toLower(Character)) ? toLower(Character) - 'a' + 10
                                       : NoDigit;
}

template <typename Char> const Char *skipSpace(const Char *Text) {
  while (isSpace(*Text))
    ++Text;
  return Text;
}

} // namespace mpi2gpu::libc

#endif
