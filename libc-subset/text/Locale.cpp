// The C locale, in which a multibyte character is one byte of ASCII.

#include "support/System.h"
#include "text/Ascii.h"

#include <limits.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uchar.h>
#include <wchar.h>

using namespace mpi2gpu::libc;

/// An empty name asks for the user's own locale, and gets C.
char *setlocale(int Category, const char *Name) {
  if (Category < 0 || Category > LC_ALL)
    return failNull(EINVAL);
  if (Name && *Name && strcmp(Name, "C") != 0 && strcmp(Name, "POSIX") != 0)
    return failNull(ENOENT);
  return const_cast<char *>("C");
}

lconv *localeconv() {
  constexpr auto *None = const_cast<char *>("");
  constexpr char Unset = CHAR_MAX;
  static constexpr lconv Conventions{const_cast<char *>("."),
                                     None,
                                     None,
                                     None,
                                     None,
                                     None,
                                     None,
                                     None,
                                     None,
                                     None,
                                     Unset,
                                     Unset,
                                     Unset,
                                     Unset,
                                     Unset,
                                     Unset,
                                     Unset,
                                     Unset,
                                     Unset,
                                     Unset,
                                     Unset,
                                     Unset,
                                     Unset,
                                     Unset};
  return const_cast<lconv *>(&Conventions);
}

wint_t btowc(int Byte) { return isAscii(Byte) ? Byte : WEOF; }
int wctob(wint_t Wide) { return isAscii(Wide) ? int(Wide) : EOF; }
int mbsinit(const mbstate_t *) { return true; }

size_t mbrtowc(wchar_t *Wide, const char *Text, size_t Size, mbstate_t *) {
  constexpr size_t Incomplete = -2;
  if (!Text)
    return 0;
  if (!Size)
    return Incomplete;
  if (!isAscii(*Text))
    return fail(EILSEQ);
  if (Wide)
    *Wide = static_cast<unsigned char>(*Text);
  return *Text != '\0';
}

size_t wcrtomb(char *Text, wchar_t Wide, mbstate_t *) {
  if (Text && !isAscii(Wide))
    return fail(EILSEQ);
  if (Text)
    *Text = Wide;
  return 1;
}

size_t mbrlen(const char *Text, size_t Size, mbstate_t *State) {
  return mbrtowc(nullptr, Text, Size, State);
}

int mbtowc(wchar_t *Wide, const char *Text, size_t Size) {
  return larger(int(mbrtowc(Wide, Text, Size, nullptr)), -1);
}

int mblen(const char *Text, size_t Size) { return mbtowc(nullptr, Text, Size); }

int wctomb(char *Text, wchar_t Wide) {
  return Text ? wcrtomb(Text, Wide, nullptr) : 0;
}

static size_t convert(auto *To, const auto *From, size_t Capacity) {
  size_t Length = 0;
  for (; !To || Length < Capacity; ++Length) {
    if (!isAscii(From[Length]))
      return fail(EILSEQ);
    if (To)
      To[Length] = static_cast<unsigned char>(From[Length]);
    if (!From[Length])
      break;
  }
  return Length;
}

size_t mbstowcs(wchar_t *To, const char *From, size_t Capacity) {
  return convert(To, From, Capacity);
}

size_t wcstombs(char *To, const wchar_t *From, size_t Capacity) {
  return convert(To, From, Capacity);
}

/// Leaves `From` where the conversion stopped, or null after the terminator.
static size_t convertAndAdvance(auto *To, const auto *&From, size_t Capacity) {
  size_t Length = convert(To, From, Capacity);
  if (To && Length == size_t(-1))
    while (isAscii(*From))
      ++From;
  else if (To)
    From = Length < Capacity ? nullptr : From + Length;
  return Length;
}

size_t mbsrtowcs(wchar_t *To, const char **From, size_t Capacity, mbstate_t *) {
  return convertAndAdvance(To, *From, Capacity);
}

size_t wcsrtombs(char *To, const wchar_t **From, size_t Capacity, mbstate_t *) {
  return convertAndAdvance(To, *From, Capacity);
}

static size_t decode(auto *Unit, const char *Text, size_t Size) {
  wchar_t Wide = 0;
  size_t Length = mbrtowc(&Wide, Text, Size, nullptr);
  if (Unit && Text && Length <= 1)
    *Unit = Wide;
  return Length;
}

size_t mbrtoc16(char16_t *Unit, const char *Text, size_t Size, mbstate_t *) {
  return decode(Unit, Text, Size);
}
size_t mbrtoc32(char32_t *Unit, const char *Text, size_t Size, mbstate_t *) {
  return decode(Unit, Text, Size);
}
size_t c16rtomb(char *Text, char16_t Unit, mbstate_t *State) {
  return wcrtomb(Text, Unit, State);
}
size_t c32rtomb(char *Text, char32_t Unit, mbstate_t *State) {
  return wcrtomb(Text, Unit, State);
}
