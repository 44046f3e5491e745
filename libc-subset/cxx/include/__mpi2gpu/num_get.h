// The facet that reads numbers.

#ifndef _MPI2GPU_NUM_GET_H
#define _MPI2GPU_NUM_GET_H

#include <__iterator/istreambuf_iterator.h>
#include <__locale_dir/scan_keyword.h>
#include <ios>
#include <limits>
#include <streambuf>

_LIBCPP_PUSH_MACROS
#include <__undef_macros>

_LIBCPP_BEGIN_NAMESPACE_STD
namespace __mpi2gpu {

/// Is offered characters, with '.' and ',' standing for the locale's decimal
/// point and separator, and takes them for as long as they continue a number.
class __number_reader {
public:
  /// A base of 0 is told from the text.
  enum { __floating = -1 };
  explicit __number_reader(int __base) : __base_(__base) {}

  bool __take(char);

  // These return failbit or nothing.
  ios_base::iostate __convert(unsigned long &, unsigned long __largest,
                              bool __signed_type);
  ios_base::iostate __convert(double &, bool __is_float);

  string __grouping;

private:
  bool __take_integer(char);
  bool __take_real(char);
  bool __has_wrong_groups();

  int __base_;
  /// What was taken, without separators and without "0x".
  string __text_;
  /// The lengths of the groups of digits, and of the one being read.
  string __groups_;
  unsigned __group_ = 0;
  bool __has_digit_ = false, __has_prefix_ = false, __has_point_ = false;
  bool __has_exponent_ = false, __is_malformed_ = false;
};

template <class _CharT, class _Input>
__attribute__((__noinline__)) _Input __read_number(_Input __in, _Input __end,
                                                   const ios_base &__stream,
                                                   ios_base::iostate &__state,
                                                   __number_reader &__reader) {
  locale __where = __stream.getloc();
  const ctype<_CharT> &__types = std::use_facet<ctype<_CharT> >(__where);
  const numpunct<_CharT> &__marks = std::use_facet<numpunct<_CharT> >(__where);
  const _CharT __point = __marks.decimal_point();
  const _CharT __separator = __marks.thousands_sep();
  __reader.__grouping = __marks.grouping();
  for (; __in != __end; ++__in) {
    _CharT __next = *__in;
    char __plain = __types.narrow(__next, 0);
    if (__next == __separator && !__reader.__grouping.empty())
      __plain = ',';
    else if (__next == __point)
      __plain = '.';
    else if (__plain == ',' || __plain == '.')
      return __in;
    if (!__reader.__take(__plain))
      return __in;
  }
  __state |= ios_base::eofbit;
  return __in;
}

} // namespace __mpi2gpu

#define _MPI2GPU_GET(_Type)                                                    \
public:                                                                        \
  _LIBCPP_HIDE_FROM_ABI iter_type get(                                         \
      iter_type __in, iter_type __end, ios_base &__stream,                     \
      ios_base::iostate &__state, _Type &__value) const {                      \
    return do_get(__in, __end, __stream, __state, __value);                    \
  }                                                                            \
                                                                               \
protected:                                                                     \
  virtual iter_type do_get(iter_type __in, iter_type __end,                    \
                           ios_base &__stream, ios_base::iostate &__state,     \
                           _Type &__value) const {                             \
    return __get(__in, __end, __stream, __state, __value);                     \
  }

template <class _CharT, class _Input = istreambuf_iterator<_CharT> >
class num_get : public locale::facet {
public:
  typedef _CharT char_type;
  typedef _Input iter_type;
  static locale::id id;

  _LIBCPP_HIDE_FROM_ABI explicit num_get(size_t __refs = 0)
      : locale::facet(__refs) {}

  _MPI2GPU_GET(bool)
  _MPI2GPU_GET(long)
  _MPI2GPU_GET(long long)
  _MPI2GPU_GET(unsigned short)
  _MPI2GPU_GET(unsigned)
  _MPI2GPU_GET(unsigned long)
  _MPI2GPU_GET(unsigned long long)
  _MPI2GPU_GET(float)
  _MPI2GPU_GET(double)
  _MPI2GPU_GET(long double)
  _MPI2GPU_GET(void *)

  ~num_get() override {}

private:
  typedef __mpi2gpu::__number_reader __number_reader;

  static int __base_of(const ios_base &__stream) {
    ios_base::fmtflags __base = __stream.flags() & ios_base::basefield;
    return __base == ios_base::oct   ? 8
           : __base == ios_base::hex ? 16
           : __base == 0             ? 0
                                     : 10;
  }

  template <class _Number>
  static iter_type __get(iter_type __in, iter_type __end, ios_base &__stream,
                         ios_base::iostate &__state, _Number &__value,
                         int __base = 0) {
    const bool __is_real = is_floating_point<_Number>::value;
    __number_reader __reader(__is_real ? __number_reader::__floating
                             : __base  ? __base
                                       : __base_of(__stream));
    __in = __mpi2gpu::__read_number<_CharT>(__in, __end, __stream, __state,
                                            __reader);
    if (__is_real) {
      double __read;
      __state |= __reader.__convert(__read, is_same<_Number, float>::value);
      __value = _Number(__read);
    } else {
      unsigned long __read;
      __state |= __reader.__convert(__read, numeric_limits<_Number>::max(),
                                    is_signed<_Number>::value);
      __value = _Number(__read);
    }
    return __in;
  }

  static iter_type __get(iter_type __in, iter_type __end, ios_base &__stream,
                         ios_base::iostate &__state, void *&__value) {
    unsigned long __address;
    __in = __get(__in, __end, __stream, __state, __address, 16);
    __value = reinterpret_cast<void *>(__address);
    return __in;
  }

  static iter_type __get(iter_type __in, iter_type __end, ios_base &__stream,
                         ios_base::iostate &__state, bool &__value) {
    if (!(__stream.flags() & ios_base::boolalpha)) {
      long __number;
      __in = __get(__in, __end, __stream, __state, __number);
      __value = __number != 0;
      if (__number != 0 && __number != 1)
        __state |= ios_base::failbit;
      return __in;
    }
    locale __where = __stream.getloc();
    const numpunct<_CharT> &__marks =
        std::use_facet<numpunct<_CharT> >(__where);
    const basic_string<_CharT> __names[] = {__marks.truename(),
                                            __marks.falsename()};
    ios_base::iostate __outcome = 0;
    __value = std::__scan_keyword(__in, __end, __names, __names + 2,
                                  std::use_facet<ctype<_CharT> >(__where),
                                  __outcome) == __names;
    // A whole name needs no look at what follows it.
    if (__outcome & ios_base::failbit)
      __state |= __outcome;
    return __in;
  }
};

#undef _MPI2GPU_GET

template <class _CharT, class _Input> locale::id num_get<_CharT, _Input>::id;

extern template class num_get<char>;
extern template class num_get<wchar_t>;

_LIBCPP_END_NAMESPACE_STD
_LIBCPP_POP_MACROS

#endif
