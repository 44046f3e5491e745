// The facets for classes of characters and for their order. Those made by name
// are the classic ones too.

#include "cxx/locale/Names.h"
#include "text/Ascii.h"

#include <algorithm>
#include <array>
#include <locale>

namespace {

using Classes = std::ctype_base;
using mpi2gpu::cxx::checkLocaleName;
namespace ascii = mpi2gpu::libc;

constexpr Classes::mask classesOf(int Character) {
  using namespace ascii;
  auto If = [](bool Holds, Classes::mask Mask) { return Holds ? Mask : 0; };
  bool IsPrinted = isBetween(Character, ' ', '~');
  return If(isSpace(Character), Classes::space) |
         If(Character == ' ' || Character == '\t', Classes::blank) |
         If(IsPrinted, Classes::print) |
         If(isAscii(Character) && !IsPrinted, Classes::cntrl) |
         If(isUpper(Character), Classes::upper | Classes::alpha) |
         If(isLower(Character), Classes::lower | Classes::alpha) |
         If(isDigit(Character), Classes::digit) |
         If(digitValue(Character) < 16, Classes::xdigit) |
         If(IsPrinted && Character != ' ' && digitValue(Character) == NoDigit,
            Classes::punct);
}

constexpr auto ClassTable = [] {
  std::array<Classes::mask, std::ctype<char>::table_size> Table{};
  for (int Character = 0; ascii::isAscii(Character); ++Character)
    Table[Character] = classesOf(Character);
  return Table;
}();

Classes::mask classesOfWide(wchar_t Character) {
  return ascii::isAscii(Character) ? ClassTable[Character] : 0;
}

template <typename From, typename To>
const From *convertEach(const From *First, const From *Last, To *Out,
                        auto Convert) {
#pragma clang loop unroll(disable) vectorize(disable)
  for (; First != Last; ++First)
    *Out++ = Convert(*First);
  return Last;
}

} // namespace

#define CASES(FACET, CHAR)                                                     \
  CHAR FACET<CHAR>::do_toupper(CHAR One) const { return ascii::toUpper(One); } \
  CHAR FACET<CHAR>::do_tolower(CHAR One) const { return ascii::toLower(One); } \
  const CHAR *FACET<CHAR>::do_toupper(CHAR *First, const CHAR *Last) const {   \
    return convertEach<CHAR>(First, Last, First, ascii::toUpper);              \
  }                                                                            \
  const CHAR *FACET<CHAR>::do_tolower(CHAR *First, const CHAR *Last) const {   \
    return convertEach<CHAR>(First, Last, First, ascii::toLower);              \
  }

#define WIDTHS(FACET, CHAR, FITS)                                              \
  CHAR FACET<CHAR>::do_widen(char One) const { return One; }                   \
  char FACET<CHAR>::do_narrow(CHAR One, char Otherwise) const {                \
    return FITS ? One : Otherwise;                                             \
  }                                                                            \
  const char *FACET<CHAR>::do_widen(const char *First, const char *Last,       \
                                    CHAR *Out) const {                         \
    return convertEach(First, Last, Out, identity());                          \
  }                                                                            \
  const CHAR *FACET<CHAR>::do_narrow(const CHAR *First, const CHAR *Last,      \
                                     char Otherwise, char *Out) const {        \
    return convertEach(First, Last, Out, [&](CHAR One) {                       \
      return FACET::do_narrow(One, Otherwise);                                 \
    });                                                                        \
  }

#define WIDE_CLASSES(FACET)                                                    \
  bool FACET<wchar_t>::do_is(mask Wanted, wchar_t One) const {                 \
    return classesOfWide(One) & Wanted;                                        \
  }                                                                            \
  const wchar_t *FACET<wchar_t>::do_is(const wchar_t *First,                   \
                                       const wchar_t *Last, mask *Out) const { \
    return convertEach(First, Last, Out, classesOfWide);                       \
  }                                                                            \
  const wchar_t *FACET<wchar_t>::do_scan_is(mask Wanted, const wchar_t *First, \
                                            const wchar_t *Last) const {       \
    return find_if(First, Last, [&](wchar_t One) { return is(Wanted, One); }); \
  }                                                                            \
  const wchar_t *FACET<wchar_t>::do_scan_not(                                  \
      mask Wanted, const wchar_t *First, const wchar_t *Last) const {          \
    return find_if_not(First, Last,                                            \
                       [&](wchar_t One) { return is(Wanted, One); });          \
  }

#define BY_NAME(FACET, CHAR, ...)                                              \
  FACET##_byname<CHAR>::FACET##_byname(const char *Name, size_t Refs)          \
      : FACET(__VA_ARGS__ __VA_OPT__(, ) Refs), __l_(checkLocaleName(Name)) {} \
  FACET##_byname<CHAR>::FACET##_byname(const string &Name, size_t Refs)        \
      : FACET##_byname(Name.c_str(), Refs) {}                                  \
  FACET##_byname<CHAR>::~FACET##_byname() = default;

#define ORDER(CHAR)                                                            \
  template class collate<CHAR>;                                                \
  BY_NAME(collate, CHAR)                                                       \
  int collate_byname<CHAR>::do_compare(const CHAR *A, const CHAR *AEnd,        \
                                       const CHAR *B, const CHAR *BEnd)        \
      const {                                                                  \
    return collate::do_compare(A, AEnd, B, BEnd);                              \
  }                                                                            \
  basic_string<CHAR> collate_byname<CHAR>::do_transform(                       \
      const CHAR *First, const CHAR *Last) const {                             \
    return collate::do_transform(First, Last);                                 \
  }

_LIBCPP_BEGIN_NAMESPACE_STD

const Classes::mask Classes::alnum, Classes::alpha, Classes::blank,
    Classes::cntrl, Classes::digit, Classes::graph, Classes::lower,
    Classes::print, Classes::punct, Classes::space, Classes::upper,
    Classes::xdigit;
const size_t ctype<char>::table_size;

locale::id ctype<char>::id;
locale::id ctype<wchar_t>::id;

const Classes::mask *ctype<char>::classic_table() noexcept {
  return ClassTable.data();
}

ctype<char>::ctype(const mask *Table, bool Owns, size_t Refs)
    : facet(Refs), __tab_(Table ? Table : classic_table()),
      __del_(Table && Owns) {}
ctype<char>::~ctype() {
  if (__del_)
    delete[] __tab_;
}
CASES(ctype, char)
WIDTHS(ctype, char, true)

BY_NAME(ctype, char, nullptr, false)
CASES(ctype_byname, char)

ctype<wchar_t>::~ctype() = default;
CASES(ctype, wchar_t)
WIDTHS(ctype, wchar_t, ascii::isAscii(One))
WIDE_CLASSES(ctype)

BY_NAME(ctype, wchar_t)
CASES(ctype_byname, wchar_t)
WIDTHS(ctype_byname, wchar_t, ascii::isAscii(One))
WIDE_CLASSES(ctype_byname)

ORDER(char)
ORDER(wchar_t)

_LIBCPP_END_NAMESPACE_STD
