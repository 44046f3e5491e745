// A test that holds returns the bit that glibc's table has for the class, since
// programs print and store these values.

#include "text/Ascii.h"

#include <ctype.h>
#include <string.h>
#include <wctype.h>

using namespace mpi2gpu::libc;

static bool isLetter(int Character) { return isLower(toLower(Character)); }
static bool isVisible(int Character) { return isBetween(Character, '!', '~'); }
static bool isLetterOrDigit(int Character) {
  return isLetter(Character) || isDigit(Character);
}

int isblank(int Character) { return Character == ' ' || Character == '\t'; }
int iscntrl(int Character) {
  return (isBetween(Character, 0, ' ' - 1) || Character == 127) << 1;
}
int ispunct(int Character) {
  return (isVisible(Character) && !isLetterOrDigit(Character)) << 2;
}
int isalnum(int Character) { return isLetterOrDigit(Character) << 3; }
int isupper(int Character) { return isUpper(Character) << 8; }
int islower(int Character) { return isLower(Character) << 9; }
int isalpha(int Character) { return isLetter(Character) << 10; }
int isdigit(int Character) { return isDigit(Character) << 11; }
int isxdigit(int Character) { return (digitValue(Character) < 16) << 12; }
int isspace(int Character) { return isSpace(Character) << 13; }
int isprint(int Character) { return isBetween(Character, ' ', '~') << 14; }
int isgraph(int Character) { return isVisible(Character) << 15; }
int isascii(int Character) { return isAscii(Character); }

/// A negative char stands for its byte, unless it is EOF.
static int asByte(int Character) {
  return isBetween(Character, -128, -2) ? Character + 256 : Character;
}

int toascii(int Character) { return Character & 127; }
int tolower(int Character) { return toLower(asByte(Character)); }
int toupper(int Character) { return toUpper(asByte(Character)); }

// In the C locale, only ASCII has classes.
int iswalnum(wint_t Wide) { return isalnum(Wide); }
int iswalpha(wint_t Wide) { return isalpha(Wide); }
int iswblank(wint_t Wide) { return isblank(Wide); }
int iswcntrl(wint_t Wide) { return iscntrl(Wide); }
int iswdigit(wint_t Wide) { return isdigit(Wide); }
int iswgraph(wint_t Wide) { return isgraph(Wide); }
int iswlower(wint_t Wide) { return islower(Wide); }
int iswprint(wint_t Wide) { return isprint(Wide); }
int iswpunct(wint_t Wide) { return ispunct(Wide); }
int iswspace(wint_t Wide) { return isspace(Wide); }
int iswupper(wint_t Wide) { return isupper(Wide); }
int iswxdigit(wint_t Wide) { return isxdigit(Wide); }
wint_t towlower(wint_t Wide) { return toLower(Wide); }
wint_t towupper(wint_t Wide) { return toUpper(Wide); }

/// A class is the bit that its test returns.
wctype_t wctype(const char *Name) {
  static constexpr char Names[16][7] = {
      "blank", "cntrl", "punct", "alnum", "",       "",      "",      "",
      "upper", "lower", "alpha", "digit", "xdigit", "space", "print", "graph"};
  for (int Bit = 0; *Name && Bit < 16; ++Bit)
    if (strcmp(Name, Names[Bit]) == 0)
      return 1 << Bit;
  return 0;
}

int iswctype(wint_t Wide, wctype_t Class) {
  return Class &
         (isblank(Wide) | iscntrl(Wide) | ispunct(Wide) | isalnum(Wide) |
          isupper(Wide) | islower(Wide) | isalpha(Wide) | isdigit(Wide) |
          isxdigit(Wide) | isspace(Wide) | isprint(Wide) | isgraph(Wide));
}

/// A mapping says whether it leads to upper case.
wctrans_t wctrans(const char *Name) {
  static constexpr int Mappings[] = {false, true};
  return strcmp(Name, "tolower") == 0   ? &Mappings[0]
         : strcmp(Name, "toupper") == 0 ? &Mappings[1]
                                        : nullptr;
}

wint_t towctrans(wint_t Wide, wctrans_t Mapping) {
  return !Mapping ? Wide : *Mapping ? towupper(Wide) : towlower(Wide);
}
