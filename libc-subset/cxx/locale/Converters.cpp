// The `codecvt` facets. They differ only in their two encodings.

#include "cxx/locale/Names.h"
#include "cxx/locale/Unicode.h"

#include <algorithm>
#include <codecvt>

namespace {

using mpi2gpu::cxx::Encoding;
using mpi2gpu::cxx::Units;
using Result = std::codecvt_base::result;

struct Conversion {
  template <typename From, typename To>
  Result convert(bool IsOutward, const From *First, const From *Last,
                 const From *&Next, To *Out, To *OutEnd, To *&OutNext) const {
    Units Source(First, Last, IsOutward ? Inside : Outside);
    Units Sink(Out, OutEnd, IsOutward ? Outside : Inside);
    Result Outcome = run(IsOutward, Source, Sink);
    Next = Last - Source.Left;
    OutNext = OutEnd - Sink.Left;
    return Outcome;
  }

  template <typename Inner, typename Outer>
  int length(const Outer *First, const Outer *Last, size_t Most) const {
    Units Source(First, Last, Outside), Sink(First, First, Inside);
    Sink.Next = nullptr;
    Sink.Left = Most;
    Sink.Width = sizeof(Inner);
    run(false, Source, Sink);
    return Last - First - Source.Left;
  }

  [[gnu::noinline]] Result run(bool IsOutward, Units &Source,
                               Units &Sink) const {
    if (!IsOutward && Mode & std::consume_header)
      skipByteOrderMark(Source);
    if (IsOutward && Mode & std::generate_header)
      if (Result Outcome = writeByteOrderMark(Sink))
        return Outcome;
    bool IsNarrow =
        Inside == Encoding::Whole && (IsOutward ? Source : Sink).Width == 2;
    return transcode(Source, Sink,
                     std::min(Largest, IsNarrow ? 0xffffUL : 0x10ffffUL));
  }

  bool isAscii() const { return Outside == Encoding::Whole; }
  int longest() const {
    return isAscii() ? 1 : Mode & std::consume_header ? 7 : 4;
  }

  Encoding Inside, Outside;
  unsigned long Largest = 0x10ffff;
  int Mode = 0;
};

} // namespace

/// `HOW` is the `Conversion`'s members in parentheses, and the rest the class.
#define CONVERTER(HOW, ...)                                                    \
  Result __VA_ARGS__::do_out(state_type &, const intern_type *First,           \
                             const intern_type *Last,                          \
                             const intern_type *&Next, extern_type *Out,       \
                             extern_type *End, extern_type *&OutNext) const {  \
    return Conversion HOW.convert(true, First, Last, Next, Out, End, OutNext); \
  }                                                                            \
  Result __VA_ARGS__::do_in(state_type &, const extern_type *First,            \
                            const extern_type *Last, const extern_type *&Next, \
                            intern_type *Out, intern_type *End,                \
                            intern_type *&OutNext) const {                     \
    return Conversion HOW.convert(false, First, Last, Next, Out, End,          \
                                  OutNext);                                    \
  }                                                                            \
  Result __VA_ARGS__::do_unshift(state_type &, extern_type *Out,               \
                                 extern_type *, extern_type *&OutNext) const { \
    OutNext = Out;                                                             \
    return noconv;                                                             \
  }                                                                            \
  int __VA_ARGS__::do_length(state_type &, const extern_type *First,           \
                             const extern_type *Last, size_t Most) const {     \
    return Conversion HOW.length<intern_type>(First, Last, Most);              \
  }                                                                            \
  int __VA_ARGS__::do_encoding() const noexcept {                              \
    return Conversion HOW.isAscii();                                           \
  }                                                                            \
  int __VA_ARGS__::do_max_length() const noexcept {                            \
    return Conversion HOW.longest();                                           \
  }                                                                            \
  bool __VA_ARGS__::do_always_noconv() const noexcept { return false; }

#define STANDARD_FACET(INNER, OUTER)                                           \
  locale::id codecvt<INNER, OUTER, mbstate_t>::id;                             \
  codecvt<INNER, OUTER, mbstate_t>::~codecvt() = default;                      \
  template class codecvt_byname<INNER, OUTER, mbstate_t>;

#define STANDARD_CONVERTER(INNER, OUTER, ...)                                  \
  STANDARD_FACET(INNER, OUTER)                                                 \
  CONVERTER((__VA_ARGS__), codecvt<INNER, OUTER, mbstate_t>)

#define CHOSEN_CONVERTER(INSIDE, OUTSIDE, ...)                                 \
  CONVERTER((Encoding::INSIDE, Encoding::OUTSIDE, __maxcode_, __mode_),        \
            __VA_ARGS__)

#define CHOSEN_CONVERTERS(INNER)                                               \
  CHOSEN_CONVERTER(Whole, Utf8, __codecvt_utf8<INNER>)                         \
  CHOSEN_CONVERTER(Whole, BigUtf16, __codecvt_utf16<INNER, false>)             \
  CHOSEN_CONVERTER(Whole, LittleUtf16, __codecvt_utf16<INNER, true>)           \
  CHOSEN_CONVERTER(Utf16, Utf8, __codecvt_utf8_utf16<INNER>)

_LIBCPP_BEGIN_NAMESPACE_STD

STANDARD_CONVERTER(wchar_t, char, Encoding::Whole, Encoding::Whole, 0x7f)
STANDARD_CONVERTER(char16_t, char, Encoding::Utf16, Encoding::Utf8)
STANDARD_CONVERTER(char16_t, char8_t, Encoding::Utf16, Encoding::Utf8)
STANDARD_CONVERTER(char32_t, char, Encoding::Whole, Encoding::Utf8)
STANDARD_CONVERTER(char32_t, char8_t, Encoding::Whole, Encoding::Utf8)
CHOSEN_CONVERTERS(wchar_t)
CHOSEN_CONVERTERS(char16_t)
CHOSEN_CONVERTERS(char32_t)

codecvt<wchar_t, char, mbstate_t>::codecvt(size_t Refs)
    : facet(Refs), __l_(nullptr) {}
codecvt<wchar_t, char, mbstate_t>::codecvt(const char *Name, size_t Refs)
    : facet(Refs), __l_(mpi2gpu::cxx::checkLocaleName(Name)) {}

__narrow_to_utf8<16>::~__narrow_to_utf8() = default;
__narrow_to_utf8<32>::~__narrow_to_utf8() = default;
__widen_from_utf8<16>::~__widen_from_utf8() = default;
__widen_from_utf8<32>::~__widen_from_utf8() = default;

// Bytes stay as they are.
using Bytes = codecvt<char, char, mbstate_t>;
STANDARD_FACET(char, char)

Result Bytes::do_out(state_type &, const char *First, const char *,
                     const char *&Next, char *Out, char *,
                     char *&OutNext) const {
  Next = First;
  OutNext = Out;
  return noconv;
}
Result Bytes::do_in(state_type &State, const char *First, const char *Last,
                    const char *&Next, char *Out, char *End,
                    char *&OutNext) const {
  return Bytes::do_out(State, First, Last, Next, Out, End, OutNext);
}
Result Bytes::do_unshift(state_type &, char *Out, char *,
                         char *&OutNext) const {
  OutNext = Out;
  return noconv;
}
int Bytes::do_length(state_type &, const char *First, const char *Last,
                     size_t Most) const {
  return min<size_t>(Last - First, Most);
}
int Bytes::do_encoding() const noexcept { return 1; }
int Bytes::do_max_length() const noexcept { return 1; }
bool Bytes::do_always_noconv() const noexcept { return true; }

_LIBCPP_END_NAMESPACE_STD
