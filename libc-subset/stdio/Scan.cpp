// The scanf family. It looks one character ahead, so like glibc's it takes the
// "e" of "1ex", which cannot be given back.

#include "abi/PrintFormat.h"
#include "stdio/Arguments.h"
#include "stdio/Stream.h"
#include "stdlib/Numbers.h"
#include "text/Ascii.h"

#include <stdlib.h>
#include <string.h>

using namespace mpi2gpu;
using namespace mpi2gpu::libc;

namespace {

/// A stream or a string, seen through the width of the present field.
class Input {
public:
  Input(Stream *File, const char *Text) : File(File), Text(Text) {}

  [[gnu::noinline]] int peek() {
    if (Taken == FieldEnd)
      return EOF;
    if (File)
      return File->peek();
    return Text[Taken] ? static_cast<unsigned char>(Text[Taken]) : EOF;
  }

  /// Takes the character that `peek` has shown.
  void advance() {
    ++Taken;
    if (File)
      ++File->Next;
  }

  [[gnu::noinline]] bool accept(int Character) {
    if (peek() != Character)
      return false;
    advance();
    return true;
  }

  void skipSpace() {
    while (isSpace(peek()))
      advance();
  }

  void limitTo(size_t Width) { FieldEnd = Width ? Taken + Width : SIZE_MAX; }
  size_t taken() const { return Taken; }
  size_t roomInField() const { return FieldEnd - Taken; }

private:
  Stream *File;
  const char *Text;
  size_t Taken = 0;
  size_t FieldEnd = SIZE_MAX;
};

/// Characters taken from the input, which move to the heap if they are many.
class Token {
public:
  explicit Token(Input &From) : From(From) {}
  Token(const Token &) = delete;
  ~Token() { free(Long); }

  /// Takes the next character.
  [[gnu::noinline]] void take() {
    char Character = From.peek();
    From.advance();
    if (Length + 1 == Capacity && !grow())
      return;
    data()[Length++] = Character;
  }

  /// Takes the next character if it is `Letter` in either case.
  [[gnu::noinline]] bool accept(char Letter) {
    bool Matches = toLower(From.peek()) == Letter;
    if (Matches)
      take();
    return Matches;
  }

  [[gnu::noinline]] bool accept(const char *Word) {
    while (*Word && accept(*Word))
      ++Word;
    return !*Word;
  }

  /// Takes the rest of a word, or as glibc does, also the first wrong letter.
  [[gnu::noinline]] bool finish(const char *Word) {
    if (accept(Word))
      return true;
    if (From.peek() != EOF)
      From.advance();
    return false;
  }

  [[gnu::noinline]] bool acceptDigits(int Base) {
    size_t Before = From.taken();
    while (digitValue(From.peek()) < Base)
      take();
    return From.taken() != Before;
  }

  /// Null if memory ran out.
  const char *text() {
    data()[Length] = '\0';
    return IsCut ? nullptr : data();
  }

private:
  char *data() { return Long ? Long : Short; }

  bool grow() {
    auto *Longer = static_cast<char *>(realloc(Long, 2 * Capacity));
    IsCut |= !Longer;
    if (!Longer)
      return false;
    if (!Long)
      memcpy(Longer, Short, Length);
    Long = Longer;
    Capacity *= 2;
    return true;
  }

  Input &From;
  char Short[64];
  char *Long = nullptr;
  size_t Length = 0, Capacity = sizeof Short;
  bool IsCut = false;
};

/// The characters that %c, %s or %[ takes.
class CharacterSet {
public:
  /// For %[, this reads the list from `Format`, and sets it null if that has no
  /// end.
  CharacterSet(char Letter, const char *&Format) {
    Inverted = Letter != '[' || *Format == '^';
    if (Letter == 's') {
      add('\t', '\r');
      add(' ', ' ');
    }
    if (Letter != '[')
      return;
    const auto *First = reinterpret_cast<const uint8_t *>(Format) + Inverted;
    const uint8_t *At = First;
    for (; *At && (*At != ']' || At == First); ++At) {
      bool IsRange =
          *At == '-' && At != First && At[1] != ']' && At[-1] <= At[1];
      add(IsRange ? At[-1] : *At, IsRange ? At[1] : *At);
    }
    Format = *At ? reinterpret_cast<const char *>(At) + 1 : nullptr;
  }

  bool has(int Character) const {
    return Character != EOF &&
           (Bits[Character / 64] >> Character % 64 & 1) != Inverted;
  }

private:
  void add(unsigned First, unsigned Last) {
    for (; First <= Last; ++First)
      Bits[First / 64] |= uint64_t{1} << First % 64;
  }

  uint64_t Bits[4] = {};
  bool Inverted;
};

struct Field {
  /// Null if the field is skipped.
  void *Into;
  size_t Width;
  uint8_t IntegerSize;
  bool Allocates;
  char Letter;
};

} // namespace

static bool scanInteger(Input &From, const Field &Wanted) {
  char Letter = Wanted.Letter;
  int Base = Letter == 'i'                    ? 0
             : Letter == 'o'                  ? 8
             : Letter == 'd' || Letter == 'u' ? 10
                                              : 16;
  Integer Number{.Negative = From.accept('-')};
  bool HasSign = Number.Negative || From.accept('+');
  bool HasDigit = From.accept('0');
  if (HasDigit && Base % 16 == 0 && (From.accept('x') || From.accept('X')))
    Base = 16;
  if (Base == 0)
    Base = HasDigit ? 8 : 10;
  for (int Digit; (Digit = digitValue(From.peek())) < Base; From.advance()) {
    Number.append(Digit, Base);
    HasDigit = true;
  }
  bool MayBeNull = Letter == 'p' && !HasSign && !HasDigit && From.accept('(');
  if (!HasDigit && !(MayBeNull && Token(From).accept("nil)")))
    return false;
  if (Wanted.Into)
    storeInteger(Wanted.Into,
                 Letter == 'p' ? sizeof(void *) : Wanted.IntegerSize,
                 Number.value(Letter == 'd' || Letter == 'i'));
  return true;
}

static bool takeReal(const Input &From, Token &Number) {
  if (!Number.accept('-'))
    Number.accept('+');
  if (Number.accept('n'))
    return Number.finish("an");
  if (Number.accept('i'))
    return Number.finish("nf") &&
           (!Number.accept('i') || Number.finish("nity"));

  bool HasDigit = Number.accept('0');
  bool IsHex = HasDigit && From.roomInField() > 1 && Number.accept('x');
  int Base = IsHex ? 16 : 10;
  HasDigit = Number.acceptDigits(Base) || (HasDigit && !IsHex);
  bool HasPoint = Number.accept('.');
  HasDigit |= HasPoint && Number.acceptDigits(Base);
  if (HasDigit && Number.accept(IsHex ? 'p' : 'e')) {
    if (!Number.accept('-'))
      Number.accept('+');
    Number.acceptDigits(10);
  }
  return HasDigit || (IsHex && HasPoint);
}

static bool scanReal(Input &From, const Field &Wanted) {
  Token Number(From);
  if (!takeReal(From, Number) || !Number.text())
    return false;
  if (!Wanted.Into)
    return true;
  bool IsFloat = Wanted.IntegerSize != sizeof(double);
  double Value = parseReal(Number.text(), nullptr, IsFloat);
  if (IsFloat)
    *static_cast<float *>(Wanted.Into) = Value;
  else
    *static_cast<double *>(Wanted.Into) = Value;
  return true;
}

static bool scanText(Input &From, const Field &Wanted,
                     const CharacterSet &Set) {
  if (!Set.has(From.peek()))
    return false;
  uint8_t Unit = Wanted.IntegerSize == 8 ? sizeof(wchar_t) : 1;
  bool Allocates = Wanted.Allocates && Wanted.Into;
  auto *Text = Allocates ? nullptr : static_cast<char *>(Wanted.Into);
  size_t Size = 0;
  for (size_t Capacity = 0; Set.has(From.peek()); From.advance()) {
    if (Allocates && Size + Unit >= Capacity) {
      Capacity = 2 * Capacity + 16;
      void *Longer = realloc(Text, Capacity);
      if (!Longer) {
        free(Text);
        return false;
      }
      Text = static_cast<char *>(Longer);
    }
    if (Text)
      storeInteger(Text + Size, Unit, From.peek());
    Size += Unit;
  }
  if (Text && Wanted.Letter != 'c')
    storeInteger(Text + Size, Unit, 0);
  if (Allocates)
    *static_cast<char **>(Wanted.Into) = Text;
  return true;
}

static void *argumentAt(int Position, va_list Arguments) {
  va_list Rest;
  va_copy(Rest, Arguments);
  void *Found = nullptr;
  for (; Position >= 0; --Position)
    Found = va_arg(Rest, void *);
  va_end(Rest);
  return Found;
}

[[gnu::noinline, clang::minsize]] static int
scan(Stream *File, const char *Text, const char *Format, va_list Arguments) {
  Input From(File, Text);
  int Assigned = 0;
  auto Stop = [&] { return !Assigned && From.peek() == EOF ? EOF : Assigned; };
  for (int NextArgument = 0; *Format; From.limitTo(0)) {
    unsigned char Character = *Format++;
    bool IsPercent = Character == '%' && *Format == '%';
    Format += IsPercent;
    if (IsPercent || isSpace(Character))
      From.skipSpace();
    if (Character != '%' || IsPercent) {
      if (!isSpace(Character) && !From.accept(Character))
        return Stop();
      continue;
    }

    Field Wanted{};
    int Position = abi::readPosition(Format);
    // The other two flags ask for what the C locale does anyway.
    bool Skips = false;
    for (; *Format == '*' || *Format == '\'' || *Format == 'I'; ++Format)
      Skips |= *Format == '*';
    if (!Skips)
      Wanted.Into =
          argumentAt(Position < 0 ? NextArgument++ : Position, Arguments);
    Wanted.Width = abi::readCount(Format);
    Wanted.Allocates = *Format == 'm';
    Format += Wanted.Allocates;
    Wanted.IntegerSize = abi::readIntegerSize(Format);
    Wanted.Letter = *Format++;
    if (Wanted.Letter == 'C' || Wanted.Letter == 'S') {
      Wanted.Letter = toLower(Wanted.Letter);
      Wanted.IntegerSize = sizeof(long);
    }
    char Letter = Wanted.Letter;
    if (Letter == 'n') {
      if (Wanted.Into)
        storeInteger(Wanted.Into, Wanted.IntegerSize, From.taken());
      continue;
    }
    if (!Letter || !strchr("cs[diouxXpaAeEfFgG", Letter))
      return Assigned;

    if (Letter != 'c' && Letter != '[')
      From.skipSpace();
    if (From.peek() == EOF)
      return Stop();
    From.limitTo(Letter == 'c' && !Wanted.Width ? 1 : Wanted.Width);
    bool Matched;
    if (Letter == 'c' || Letter == 's' || Letter == '[') {
      CharacterSet Set(Letter, Format);
      Matched = Format && scanText(From, Wanted, Set);
    } else if (strchr("aefg", toLower(Letter))) {
      Matched = scanReal(From, Wanted);
    } else {
      Matched = scanInteger(From, Wanted);
    }
    if (!Matched)
      break;
    Assigned += Wanted.Into != nullptr;
  }
  return Assigned;
}

int vfscanf(FILE *File, const char *Format, va_list Arguments) {
  return scan(File, nullptr, Format, Arguments);
}
int vscanf(const char *Format, va_list Arguments) {
  return scan(stdin, nullptr, Format, Arguments);
}
int vsscanf(const char *Text, const char *Format, va_list Arguments) {
  return scan(nullptr, Text, Format, Arguments);
}

int fscanf(FILE *File, const char *Format, ...) {
  RETURN_WITH_ARGUMENTS(scan, File, nullptr);
}
int scanf(const char *Format, ...) {
  RETURN_WITH_ARGUMENTS(scan, stdin, nullptr);
}
int sscanf(const char *Text, const char *Format, ...) {
  RETURN_WITH_ARGUMENTS(scan, nullptr, Text);
}
