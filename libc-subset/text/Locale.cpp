// The C locale, in which a multibyte character is one byte of ASCII, and wide
// strings.

#include "support/System.h"
#include "text/Ascii.h"

#include <limits.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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

wchar_t *wmemcpy(wchar_t *To, const wchar_t *From, size_t Count) {
  return static_cast<wchar_t *>(memcpy(To, From, Count * sizeof *To));
}

wchar_t *wmemmove(wchar_t *To, const wchar_t *From, size_t Count) {
  return static_cast<wchar_t *>(memmove(To, From, Count * sizeof *To));
}

wchar_t *wmemset(wchar_t *To, wchar_t Value, size_t Count) {
  while (Count)
    To[--Count] = Value;
  return To;
}

wchar_t *wmemchr(const wchar_t *Text, wchar_t Wanted, size_t Count) {
  for (; Count; --Count, ++Text)
    if (*Text == Wanted)
      return const_cast<wchar_t *>(Text);
  return nullptr;
}

int wmemcmp(const wchar_t *A, const wchar_t *B, size_t Count) {
  for (; Count; --Count, ++A, ++B)
    if (*A != *B)
      return *A < *B ? -1 : 1;
  return 0;
}

int wcsncmp(const wchar_t *A, const wchar_t *B, size_t Limit) {
  for (; Limit > 1 && *A && *A == *B; --Limit, ++A)
    ++B;
  return wmemcmp(A, B, Limit != 0);
}

int wcscmp(const wchar_t *A, const wchar_t *B) {
  return wcsncmp(A, B, SIZE_MAX);
}

wchar_t *wcscpy(wchar_t *To, const wchar_t *From) {
  return wmemcpy(To, From, wcslen(From) + 1);
}

wchar_t *wcsncpy(wchar_t *To, const wchar_t *From, size_t Count) {
  for (size_t Index = 0; Index < Count; ++Index)
    To[Index] = *From ? *From++ : L'\0';
  return To;
}

wchar_t *wcscat(wchar_t *To, const wchar_t *From) {
  wcscpy(To + wcslen(To), From);
  return To;
}

wchar_t *wcschr(const wchar_t *Text, wchar_t Wanted) {
  return wmemchr(Text, Wanted, wcslen(Text) + 1);
}

wchar_t *wcsrchr(const wchar_t *Text, wchar_t Wanted) {
  for (size_t Index = wcslen(Text) + 1; Index--;)
    if (Text[Index] == Wanted)
      return const_cast<wchar_t *>(Text + Index);
  return nullptr;
}
