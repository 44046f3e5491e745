// A locale holds only the facets that the program has put in it. The standard's
// own are made when they are first asked for, so a program that prints numbers
// links no code for money, dates or wide characters.

#ifndef _MPI2GPU_CLASSIC_FACETS_H
#define _MPI2GPU_CLASSIC_FACETS_H

#include <__config>
#include <__fwd/ios.h>
#include <__new/placement_new_delete.h>
#include <__std_mbstate_t.h>
#include <__type_traits/integral_constant.h>
#include <iosfwd>
#include <typeinfo>

_LIBCPP_BEGIN_NAMESPACE_STD

template <class> class collate;
template <class> class ctype;
template <class> class messages;
template <class> class numpunct;
template <class, bool> class moneypunct;
template <class, class> class money_get;
template <class, class> class money_put;
template <class, class> class num_get;
template <class, class> class num_put;
template <class, class> class time_get;
template <class, class> class time_put;
template <class, class, class> class codecvt;

namespace __mpi2gpu {

template <class _Facet> struct __is_classic : false_type {};
template <class _Facet>
struct __is_classic<const _Facet> : __is_classic<_Facet> {};

#define _MPI2GPU_CLASSIC(...)                                                  \
  template <> struct __is_classic<__VA_ARGS__> : true_type {};
#define _MPI2GPU_CLASSIC_FOR(_CharT)                                           \
  _MPI2GPU_CLASSIC(codecvt<_CharT, char, mbstate_t>)                           \
  _MPI2GPU_CLASSIC(collate<_CharT>)                                            \
  _MPI2GPU_CLASSIC(ctype<_CharT>)                                              \
  _MPI2GPU_CLASSIC(messages<_CharT>)                                           \
  _MPI2GPU_CLASSIC(money_get<_CharT, istreambuf_iterator<_CharT> >)            \
  _MPI2GPU_CLASSIC(money_put<_CharT, ostreambuf_iterator<_CharT> >)            \
  _MPI2GPU_CLASSIC(moneypunct<_CharT, false>)                                  \
  _MPI2GPU_CLASSIC(moneypunct<_CharT, true>)                                   \
  _MPI2GPU_CLASSIC(num_get<_CharT, istreambuf_iterator<_CharT> >)              \
  _MPI2GPU_CLASSIC(num_put<_CharT, ostreambuf_iterator<_CharT> >)              \
  _MPI2GPU_CLASSIC(numpunct<_CharT>)                                           \
  _MPI2GPU_CLASSIC(time_get<_CharT, istreambuf_iterator<_CharT> >)             \
  _MPI2GPU_CLASSIC(time_put<_CharT, ostreambuf_iterator<_CharT> >)

_MPI2GPU_CLASSIC_FOR(char)
_MPI2GPU_CLASSIC_FOR(wchar_t)
_MPI2GPU_CLASSIC(codecvt<char16_t, char, mbstate_t>)
_MPI2GPU_CLASSIC(codecvt<char32_t, char, mbstate_t>)
#if _LIBCPP_HAS_CHAR8_T
_MPI2GPU_CLASSIC(codecvt<char16_t, char8_t, mbstate_t>)
_MPI2GPU_CLASSIC(codecvt<char32_t, char8_t, mbstate_t>)
#endif
#undef _MPI2GPU_CLASSIC_FOR
#undef _MPI2GPU_CLASSIC

template <class _Facet, bool = __is_classic<_Facet>::value> struct __facets {
  /// A class derived from a facet shares its id, and so may find another class.
  template <class _Base> static const _Facet *__find(const _Base *__held) {
#if _LIBCPP_HAS_RTTI
    return dynamic_cast<const _Facet *>(__held);
#else
    return static_cast<const _Facet *>(__held);
#endif
  }
};

template <class _Facet> struct __facets<_Facet, true> {
  template <class _Base> static const _Facet *__find(const _Base *__held) {
    static const _Facet *__classic;
    if (__held)
      return static_cast<const _Facet *>(__held);
    return __classic ? __classic : (__classic = __make());
  }

private:
  __attribute__((__noinline__)) static const _Facet *__make() {
    _ALIGNAS_TYPE(_Facet) static char __storage[sizeof(_Facet)];
    _Facet *__made = ::new (static_cast<void *>(__storage)) _Facet;
    __made->__add_shared();
    return __made;
  }
};

template <class _Facet>
struct __facets<const _Facet, true> : __facets<_Facet> {};

template <class _Facet> const _Facet &__require(const _Facet *__found) {
  if (!__is_classic<_Facet>::value && !__found)
    std::__throw_bad_cast();
  return *__found;
}

} // namespace __mpi2gpu
_LIBCPP_END_NAMESPACE_STD

#endif
