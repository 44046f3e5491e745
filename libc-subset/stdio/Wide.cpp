// Wide input, output and numbers. In the C locale a wide character is a byte,
// and a wide format means what the narrow one does, so the narrow functions do
// the work.

#include "stdio/Arguments.h"
#include "stdio/Stream.h"
#include "stdlib/Numbers.h"
#include "text/Ascii.h"

#include <stdlib.h>
#include <time.h>
#include <wchar.h>

using namespace mpi2gpu::libc;

/// As glibc does on output, this puts '?' for what the locale lacks.
static char narrow(wchar_t Wide) { return isAscii(Wide) ? char(Wide) : '?'; }

/// Calls `Use` with a narrow copy of `Text`, or returns -1.
static auto withNarrow(const wchar_t *Text, auto Use) -> decltype(Use("")) {
  size_t Size = wcslen(Text) + 1;
  auto *Copy = static_cast<char *>(malloc(Size));
  if (!Copy)
    return -1;
  for (size_t Index = 0; Index < Size; ++Index)
    Copy[Index] = narrow(Text[Index]);
  auto Result = Use(Copy);
  free(Copy);
  return Result;
}

static double parseWideReal(const wchar_t *Text, wchar_t **End, bool IsFloat) {
  size_t Length = 0;
  double Value = withNarrow(Text, [&](const char *Narrow) {
    char *Stop;
    double Parsed = parseReal(Narrow, &Stop, IsFloat);
    Length = Stop - Narrow;
    return Parsed;
  });
  if (End)
    *End = const_cast<wchar_t *>(Text + Length);
  return Length ? Value : 0;
}

double wcstod(const wchar_t *Text, wchar_t **End) {
  return parseWideReal(Text, End, false);
}
float wcstof(const wchar_t *Text, wchar_t **End) {
  return parseWideReal(Text, End, true);
}
long double wcstold(const wchar_t *Text, wchar_t **End) {
  return parseWideReal(Text, End, false);
}

int vfwprintf(FILE *File, const wchar_t *Format, va_list Arguments) {
  return withNarrow(Format, [&](const char *Narrow) {
    return vfprintf(File, Narrow, Arguments);
  });
}

/// `Print` makes narrow text in the array itself, and returns its whole length.
/// Returns that too, or -1 if it did not fit.
static int printAndWiden(wchar_t *Text, size_t Capacity, const wchar_t *Format,
                         auto Print) {
  // A '?' may do for a reader, but not in a string that the program uses.
  if (!Capacity || wcstombs(nullptr, Format, 0) == size_t(-1))
    return -1;
  auto *Bytes = reinterpret_cast<char *>(Text);
  int Length = withNarrow(
      Format, [&](const char *Narrow) -> int { return Print(Bytes, Narrow); });
  size_t Kept = Length < 0 ? 0 : smaller<size_t>(Length, Capacity - 1);
  Text[Kept] = L'\0';
  for (size_t Index = Kept; Index--;)
    Text[Index] = static_cast<unsigned char>(Bytes[Index]);
  return Kept == size_t(Length) ? Length : -1;
}

int vswprintf(wchar_t *Text, size_t Capacity, const wchar_t *Format,
              va_list Arguments) {
  return printAndWiden(Text, Capacity, Format,
                       [&](char *Bytes, const char *Narrow) {
                         return vsnprintf(Bytes, Capacity, Narrow, Arguments);
                       });
}

size_t wcsftime(wchar_t *Text, size_t Capacity, const wchar_t *Format,
                const tm *Parts) {
  auto Print = [&](char *Bytes, const char *Narrow) {
    return strftime(Bytes, Capacity, Narrow, Parts);
  };
  return larger(printAndWiden(Text, Capacity, Format, Print), 0);
}

int vfwscanf(FILE *File, const wchar_t *Format, va_list Arguments) {
  return withNarrow(Format, [&](const char *Narrow) {
    return vfscanf(File, Narrow, Arguments);
  });
}

int vswscanf(const wchar_t *Text, const wchar_t *Format, va_list Arguments) {
  if (wcstombs(nullptr, Text, 0) == size_t(-1))
    return EOF;
  return withNarrow(Text, [&](const char *Input) {
    return withNarrow(Format, [&](const char *Narrow) {
      return vsscanf(Input, Narrow, Arguments);
    });
  });
}

int vwprintf(const wchar_t *Format, va_list Arguments) {
  return vfwprintf(stdout, Format, Arguments);
}
int vwscanf(const wchar_t *Format, va_list Arguments) {
  return vfwscanf(stdin, Format, Arguments);
}
int wprintf(const wchar_t *Format, ...) {
  RETURN_WITH_ARGUMENTS(vfwprintf, stdout);
}
int fwprintf(FILE *File, const wchar_t *Format, ...) {
  RETURN_WITH_ARGUMENTS(vfwprintf, File);
}
int swprintf(wchar_t *Text, size_t Capacity, const wchar_t *Format, ...) {
  RETURN_WITH_ARGUMENTS(vswprintf, Text, Capacity);
}
int wscanf(const wchar_t *Format, ...) {
  RETURN_WITH_ARGUMENTS(vfwscanf, stdin);
}
int fwscanf(FILE *File, const wchar_t *Format, ...) {
  RETURN_WITH_ARGUMENTS(vfwscanf, File);
}
int swscanf(const wchar_t *Text, const wchar_t *Format, ...) {
  RETURN_WITH_ARGUMENTS(vswscanf, Text);
}

wint_t fgetwc(FILE *File) {
  int Byte = File->peek();
  if (Byte == EOF || isAscii(Byte))
    return File->take();
  File->Failed = true;
  return fail(EILSEQ);
}

wint_t getwc(FILE *File) { return fgetwc(File); }
wint_t getwchar() { return fgetwc(stdin); }
wint_t ungetwc(wint_t Wide, FILE *File) {
  return isAscii(Wide) ? File->putBack(Wide) : WEOF;
}

wchar_t *fgetws(wchar_t *Line, int Capacity, FILE *File) {
  int Length = 0;
  for (wint_t Wide = 0; Length < Capacity - 1 && Wide != L'\n';) {
    Wide = fgetwc(File);
    if (Wide == WEOF)
      break;
    Line[Length++] = Wide;
  }
  if (Length == 0 && Capacity != 1)
    return nullptr;
  Line[Length] = L'\0';
  return Line;
}

wint_t fputwc(wchar_t Wide, FILE *File) {
  return fputc(narrow(Wide), File) == EOF ? WEOF : Wide;
}
wint_t putwc(wchar_t Wide, FILE *File) { return fputwc(Wide, File); }
wint_t putwchar(wchar_t Wide) { return fputwc(Wide, stdout); }

int fputws(const wchar_t *Text, FILE *File) {
  return withNarrow(Text,
                    [&](const char *Narrow) { return fputs(Narrow, File); });
}
