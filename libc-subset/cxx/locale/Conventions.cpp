// The facets for dates, money and messages.

#include "cxx/locale/Names.h"

#include <algorithm>
#include <cstring>
#include <ctime>
#include <locale>

using mpi2gpu::cxx::checkLocaleName;

namespace {

/// The words of `Text`, each of which ends in '|'. They last as long as the
/// rank, and `Kept` is where they are found again.
template <typename Char>
[[gnu::noinline]] const std::basic_string<Char> *
wordsOf(std::string_view Text, std::basic_string<Char> *&Kept) {
  if (Kept)
    return Kept;
  auto *Word = Kept =
      new std::basic_string<Char>[std::ranges::count(Text, '|')];
  for (char Each : Text)
    if (Each == '|')
      ++Word;
    else
      Word->push_back(Each);
  return Kept;
}

// Where each part starts in the list below.
enum { Days = 0, Months = 14, Halves = 38, Whole = 40, Clock12, Date, Clock24 };

template <typename Char> const std::basic_string<Char> *calendarWords() {
  static std::basic_string<Char> *Kept;
  return wordsOf("Sunday|Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|"
                 "Sun|Mon|Tue|Wed|Thu|Fri|Sat|"
                 "January|February|March|April|May|June|July|August|September|"
                 "October|November|December|"
                 "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|AM|PM|"
                 "%a %b %d %H:%M:%S %Y|%I:%M:%S %p|%m/%d/%y|%H:%M:%S|",
                 Kept);
}

} // namespace

#define CALENDAR_WORDS(CHAR, NAME, RESULT, ACCESS, PLACE)                      \
  template <>                                                                  \
  const basic_string<CHAR> RESULT __time_get_c_storage<CHAR>::NAME() const {   \
    return ACCESS(calendarWords<CHAR>() + PLACE);                              \
  }

#define MONEY_BY_NAME(CHAR, INTERNATIONAL)                                     \
  template <>                                                                  \
  void moneypunct_byname<CHAR, INTERNATIONAL>::init(const char *Name) {        \
    checkLocaleName(Name);                                                     \
    __decimal_point_ = moneypunct::do_decimal_point();                         \
    __thousands_sep_ = moneypunct::do_thousands_sep();                         \
    __negative_sign_ = moneypunct::do_negative_sign();                         \
    __frac_digits_ = moneypunct::do_frac_digits();                             \
    __pos_format_ = __neg_format_ = moneypunct::do_pos_format();               \
  }                                                                            \
  template class moneypunct<CHAR, INTERNATIONAL>;                              \
  template class moneypunct_byname<CHAR, INTERNATIONAL>;

#define CONVENTIONS(CHAR)                                                      \
  CALENDAR_WORDS(CHAR, __weeks, *, , Days)                                     \
  CALENDAR_WORDS(CHAR, __months, *, , Months)                                  \
  CALENDAR_WORDS(CHAR, __am_pm, *, , Halves)                                   \
  CALENDAR_WORDS(CHAR, __c, &, *, Whole)                                       \
  CALENDAR_WORDS(CHAR, __r, &, *, Clock12)                                     \
  CALENDAR_WORDS(CHAR, __x, &, *, Date)                                        \
  CALENDAR_WORDS(CHAR, __X, &, *, Clock24)                                     \
  template <>                                                                  \
  __time_get_storage<CHAR>::__time_get_storage(const char *Name)               \
      : __time_get(Name) {                                                     \
    const string_type *Words = calendarWords<CHAR>();                          \
    copy(Words + Days, Words + Months, __weeks_);                              \
    copy(Words + Months, Words + Halves, __months_);                           \
    copy(Words + Halves, Words + Whole, __am_pm_);                             \
    __c_ = Words[Whole];                                                       \
    __r_ = Words[Clock12];                                                     \
    __x_ = Words[Date];                                                        \
    __X_ = Words[Clock24];                                                     \
  }                                                                            \
  template <>                                                                  \
  __time_get_storage<CHAR>::__time_get_storage(const string &Name)             \
      : __time_get_storage(Name.c_str()) {}                                    \
  template <>                                                                  \
  time_base::dateorder __time_get_storage<CHAR>::__do_date_order() const {     \
    return time_base::mdy;                                                     \
  }                                                                            \
  MONEY_BY_NAME(CHAR, false)                                                   \
  MONEY_BY_NAME(CHAR, true)                                                    \
  template class __money_get<CHAR>;                                            \
  template class __money_put<CHAR>;                                            \
  template class messages<CHAR>;                                               \
  template class messages_byname<CHAR>;                                        \
  template class money_get<CHAR>;                                              \
  template class money_put<CHAR>;                                              \
  template class time_get<CHAR>;                                               \
  template class time_get_byname<CHAR>;                                        \
  template class time_put<CHAR>;                                               \
  template class time_put_byname<CHAR>;

_LIBCPP_BEGIN_NAMESPACE_STD

CONVENTIONS(char)
CONVENTIONS(wchar_t)

__time_get::__time_get(const char *Name) : __loc_(checkLocaleName(Name)) {}
__time_get::~__time_get() = default;

__time_put::__time_put(const char *Name) : __loc_(checkLocaleName(Name)) {}
__time_put::__time_put(const string &Name) : __time_put(Name.c_str()) {}
__time_put::~__time_put() = default;

void __time_put::__do_put(char *First, char *&Last, const tm *Time,
                          char Conversion, char Modifier) const {
  char Format[4] = {'%', Modifier};
  Format[Modifier ? 2 : 1] = Conversion;
  Last = First + strftime(First, Last - First, Format, Time);
}

void __time_put::__do_put(wchar_t *First, wchar_t *&Last, const tm *Time,
                          char Conversion, char Modifier) const {
  char Narrow[100];
  char *End = Narrow + min<size_t>(sizeof Narrow, Last - First);
  __do_put(Narrow, End, Time, Conversion, Modifier);
  Last = copy(Narrow, End, First);
}

/// The deleter of `money_get`'s buffers, while they are on the stack.
void __do_nothing(void *) {}

int __locale::__asprintf(char **Text, __locale_t, const char *Format,
                         long double Value) {
  int Length = ::snprintf(nullptr, 0, Format, Value);
  *Text = static_cast<char *>(malloc(Length + 1));
  return *Text ? ::snprintf(*Text, Length + 1, Format, Value) : -1;
}

_LIBCPP_END_NAMESPACE_STD
