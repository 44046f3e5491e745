// The facet that writes numbers.

#ifndef _MPI2GPU_NUM_PUT_H
#define _MPI2GPU_NUM_PUT_H

#include <__iterator/ostreambuf_iterator.h>
#include <__locale_dir/pad_and_output.h>
#include <ios>
#include <streambuf>

_LIBCPP_BEGIN_NAMESPACE_STD
namespace __mpi2gpu {

/// A number as the C locale writes it.
struct __numeral {
  __numeral(unsigned long __bits, bool __signed_type, ios_base::fmtflags);
  __numeral(double, ios_base::fmtflags, streamsize __precision);
  ~__numeral();

  char *__first, *__last;
  /// The digits of the whole part, which come after any sign and base.
  char *__digits, *__digits_end;
  /// Where `internal` pads.
  char *__gap;

private:
  __numeral(const __numeral &);
  char *__allocated;
  char __room[40];
};

/// With the locale's characters, decimal point and separators.
template <class _CharT>
basic_string<_CharT> __localize(const __numeral &, const locale &);

template <class _CharT, class _Output>
_Output __put_padded(_Output __out, ios_base &__stream, _CharT __fill,
                     const _CharT *__first, const _CharT *__last,
                     ptrdiff_t __gap) {
  ios_base::fmtflags __side = __stream.flags() & ios_base::adjustfield;
  const _CharT *__padded = __side == ios_base::left       ? __last
                           : __side == ios_base::internal ? __first + __gap
                                                          : __first;
  return std::__pad_and_output(__out, __first, __padded, __last, __stream,
                               __fill);
}

template <class _CharT, class _Output>
__attribute__((__noinline__)) _Output __put_numeral(_Output __out,
                                                    ios_base &__stream,
                                                    _CharT __fill,
                                                    const __numeral &__number) {
  const _CharT *__first = reinterpret_cast<const _CharT *>(__number.__first);
  size_t __size = __number.__last - __number.__first;
  basic_string<_CharT> __text;
  locale __where = __stream.getloc();
  if (!is_same<_CharT, char>::value || !(__where == locale::classic())) {
    __text = __mpi2gpu::__localize<_CharT>(__number, __where);
    __first = __text.data();
    __size = __text.size();
  }
  return __mpi2gpu::__put_padded(__out, __stream, __fill, __first,
                                 __first + __size,
                                 __number.__gap - __number.__first);
}

} // namespace __mpi2gpu

#define _MPI2GPU_PUT(_Type)                                                    \
public:                                                                        \
  _LIBCPP_HIDE_FROM_ABI iter_type put(iter_type __out, ios_base &__stream,     \
                                      char_type __fill, _Type __value) const { \
    return do_put(__out, __stream, __fill, __value);                           \
  }                                                                            \
                                                                               \
protected:                                                                     \
  virtual iter_type do_put(iter_type __out, ios_base &__stream,                \
                           char_type __fill, _Type __value) const {            \
    return __put(__out, __stream, __fill, __value);                            \
  }

template <class _CharT, class _Output = ostreambuf_iterator<_CharT> >
class num_put : public locale::facet {
public:
  typedef _CharT char_type;
  typedef _Output iter_type;
  static locale::id id;

  _LIBCPP_HIDE_FROM_ABI explicit num_put(size_t __refs = 0)
      : locale::facet(__refs) {}

  _MPI2GPU_PUT(bool)
  _MPI2GPU_PUT(long)
  _MPI2GPU_PUT(long long)
  _MPI2GPU_PUT(unsigned long)
  _MPI2GPU_PUT(unsigned long long)
  _MPI2GPU_PUT(double)
  _MPI2GPU_PUT(long double)
  _MPI2GPU_PUT(const void *)

  ~num_put() override {}

private:
  typedef __mpi2gpu::__numeral __numeral;

  template <class _Number>
  static iter_type __put(iter_type __out, ios_base &__stream, char_type __fill,
                         _Number __value) {
    if (is_floating_point<_Number>::value)
      return __mpi2gpu::__put_numeral(
          __out, __stream, __fill,
          __numeral(double(__value), __stream.flags(), __stream.precision()));
    return __mpi2gpu::__put_numeral(
        __out, __stream, __fill,
        __numeral(static_cast<unsigned long>(__value),
                  is_signed<_Number>::value, __stream.flags()));
  }

  static iter_type __put(iter_type __out, ios_base &__stream, char_type __fill,
                         const void *__value) {
    ios_base::fmtflags __flags = ios_base::hex | ios_base::showbase;
    return __mpi2gpu::__put_numeral(
        __out, __stream, __fill,
        __numeral(reinterpret_cast<unsigned long>(__value), false, __flags));
  }

  static iter_type __put(iter_type __out, ios_base &__stream, char_type __fill,
                         bool __value) {
    if (!(__stream.flags() & ios_base::boolalpha))
      return __put(__out, __stream, __fill, long(__value));
    const numpunct<_CharT> &__names =
        std::use_facet<numpunct<_CharT> >(__stream.getloc());
    basic_string<_CharT> __name =
        __value ? __names.truename() : __names.falsename();
    return __mpi2gpu::__put_padded(__out, __stream, __fill, __name.c_str(),
                                   __name.c_str() + __name.size(), 0);
  }
};

#undef _MPI2GPU_PUT

template <class _CharT, class _Output> locale::id num_put<_CharT, _Output>::id;

extern template class num_put<char>;
extern template class num_put<wchar_t>;

_LIBCPP_END_NAMESPACE_STD

#endif
