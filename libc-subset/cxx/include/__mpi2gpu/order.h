// Sorting, selection and heaps that leave equal elements where libstdc++ does.
// The standard leaves that open, but it decides what programs print.

#ifndef _MPI2GPU_ORDER_H
#define _MPI2GPU_ORDER_H

#include <__algorithm/iterator_operations.h>
#include <__iterator/iterator_traits.h>
#include <__utility/move.h>

_LIBCPP_PUSH_MACROS
#include <__undef_macros>

_LIBCPP_BEGIN_NAMESPACE_STD
namespace __mpi2gpu {

template <class _Policy, class _Iterator> struct __order {
  typedef _IterOps<_Policy> _Ops;
  typedef typename iterator_traits<_Iterator>::difference_type _Index;
  typedef typename iterator_traits<_Iterator>::value_type _Value;

  /// Sinks the hole at `__top` to a leaf, and lets its value rise from there.
  template <class _Less>
  static _LIBCPP_CONSTEXPR_SINCE_CXX14 void
  __sift(_Iterator __heap, _Index __size, _Index __top, _Less &__less) {
    if (2 * __top + 1 >= __size)
      return;
    _Value __value(_Ops::__iter_move(__heap + __top));
    _Index __hole = __top;
    for (_Index __child = 0; (__child = 2 * __hole + 1) < __size;
         __hole = __child) {
      if (__child + 1 < __size &&
          !__less(*(__heap + (__child + 1)), *(__heap + __child)))
        ++__child;
      *(__heap + __hole) = _Ops::__iter_move(__heap + __child);
    }
    for (_Index __parent = 0; __hole > __top; __hole = __parent) {
      __parent = (__hole - 1) / 2;
      if (!__less(*(__heap + __parent), __value))
        break;
      *(__heap + __hole) = _Ops::__iter_move(__heap + __parent);
    }
    *(__heap + __hole) = std::move(__value);
  }

  /// Moves the heap's largest element to its end.
  template <class _Less>
  static _LIBCPP_CONSTEXPR_SINCE_CXX14 void
  __pop(_Iterator __heap, _Index __size, _Less &__less) {
    if (__size < 2)
      return;
    _Ops::iter_swap(__heap, __heap + (__size - 1));
    __sift(__heap, __size - 1, 0, __less);
  }

  /// Quicksort without recursion, so that a GPU's stack has a known bound.
  template <class _Less>
  static _LIBCPP_CONSTEXPR_SINCE_CXX14 void
  __sort(_Iterator __first, _Iterator __last, _Less &__less) {
    // The shorter part goes first, so few ever wait.
    _Index __waiting_start[48], __waiting_end[48];
    unsigned char __waiting_tries[48];
    int __waiting = 0;
    _Index __start = 0, __end = __last - __first;
    for (int __tries = __tries_for(__end);;) {
      if (__end - __start > 16 && __tries > 0) {
        _Index __cut =
            __partition(__first + __start, __first + __end, __less) - __first;
        bool __left_first = __cut - __start < __end - __cut;
        __waiting_start[__waiting] = __left_first ? __cut : __start;
        __waiting_end[__waiting] = __left_first ? __end : __cut;
        __waiting_tries[__waiting++] = --__tries;
        (__left_first ? __end : __start) = __cut;
        continue;
      }
      if (__end - __start > 16)
        __heap_sort(__first + __start, __end - __start, __less);
      else
        __insertion_sort(__first + __start, __first + __end, __less);
      if (__waiting-- == 0)
        return;
      __start = __waiting_start[__waiting];
      __end = __waiting_end[__waiting];
      __tries = __waiting_tries[__waiting];
    }
  }

  template <class _Less>
  static _LIBCPP_CONSTEXPR_SINCE_CXX14 void
  __select(_Iterator __first, _Iterator __nth, _Iterator __last,
           _Less &__less) {
    for (int __tries = __tries_for(__last - __first); __last - __first > 3;) {
      if (__tries-- == 0)
        return __heap_select(__first, __nth, __last, __less);
      _Iterator __cut = __partition(__first, __last, __less);
      (__nth < __cut ? __last : __first) = __cut;
    }
    __insertion_sort(__first, __last, __less);
  }

private:
  /// How often to partition before taking the input for a bad case.
  static _LIBCPP_CONSTEXPR_SINCE_CXX14 int __tries_for(_Index __size) {
    return 2 * (63 - __builtin_clzl(static_cast<unsigned long>(__size) | 1));
  }

  /// Hoare's partition, about the median of three, which stays in front.
  template <class _Less>
  static _LIBCPP_CONSTEXPR_SINCE_CXX14 _Iterator __partition(_Iterator __first,
                                                             _Iterator __last,
                                                             _Less &__less) {
    _Iterator __low = __first + _Index(1);
    _Iterator __middle = __first + (__last - __first) / 2;
    _Iterator __high = __last - _Index(1);
    if (__less(*__low, *__middle))
      _Ops::iter_swap(__first, __less(*__middle, *__high) ? __middle
                               : __less(*__low, *__high)  ? __high
                                                          : __low);
    else
      _Ops::iter_swap(__first, __less(*__low, *__high)      ? __low
                               : __less(*__middle, *__high) ? __high
                                                            : __middle);
    for (;; ++__low, (void)--__high) {
      while (__less(*__low, *__first))
        ++__low;
      while (__less(*__first, *__high))
        --__high;
      if (!(__low < __high))
        return __low;
      _Ops::iter_swap(__low, __high);
    }
  }

  template <class _Less>
  static _LIBCPP_CONSTEXPR_SINCE_CXX14 void
  __insertion_sort(_Iterator __first, _Iterator __last, _Less &__less) {
    for (_Iterator __next = __first; __next != __last; ++__next) {
      if (__next == __first || !__less(*__next, *(__next - _Index(1))))
        continue;
      _Value __value(_Ops::__iter_move(__next));
      _Iterator __hole = __next;
      do
        *__hole = _Ops::__iter_move(__hole - _Index(1));
      while (--__hole != __first && __less(__value, *(__hole - _Index(1))));
      *__hole = std::move(__value);
    }
  }

  template <class _Less>
  static _LIBCPP_CONSTEXPR_SINCE_CXX14 void
  __make_heap(_Iterator __heap, _Index __size, _Less &__less) {
    for (_Index __top = __size / 2; __top > 0;)
      __sift(__heap, __size, --__top, __less);
  }

  template <class _Less>
  static _LIBCPP_CONSTEXPR_SINCE_CXX14 void
  __heap_sort(_Iterator __heap, _Index __size, _Less &__less) {
    for (__make_heap(__heap, __size, __less); __size > 1; --__size)
      __pop(__heap, __size, __less);
  }

  template <class _Less>
  static _LIBCPP_CONSTEXPR_SINCE_CXX14 void
  __heap_select(_Iterator __heap, _Iterator __nth, _Iterator __last,
                _Less &__less) {
    _Index __size = __nth - __heap + 1;
    __make_heap(__heap, __size, __less);
    for (_Iterator __next = __heap + __size; __next != __last; ++__next)
      if (__less(*__next, *__heap)) {
        _Ops::iter_swap(__next, __heap);
        __sift(__heap, __size, 0, __less);
      }
    _Ops::iter_swap(__heap, __nth);
  }
};

template <class _Policy, class _Iterator, class _Less>
_LIBCPP_CONSTEXPR_SINCE_CXX14 void __sort(_Iterator __first, _Iterator __last,
                                          _Less &__less) {
  __order<_Policy, _Iterator>::__sort(__first, __last, __less);
}

} // namespace __mpi2gpu
_LIBCPP_END_NAMESPACE_STD
_LIBCPP_POP_MACROS

#endif
