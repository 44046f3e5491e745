// Random choices that use an engine's numbers as libstdc++ does, so that a seed
// gives the run that it gives natively.

#ifndef _MPI2GPU_DRAWS_H
#define _MPI2GPU_DRAWS_H

#include <__algorithm/iterator_operations.h>
#include <cstdint>
#include <cstdlib>

_LIBCPP_PUSH_MACROS
#include <__undef_macros>

_LIBCPP_BEGIN_NAMESPACE_STD
namespace __mpi2gpu {

template <class _Engine> uint64_t __span_of(_Engine &__engine) {
  return uint64_t(__engine.max()) - uint64_t(__engine.min());
}

/// Lemire's method, for an engine that fills a `_Word`.
template <class _Word, class _Product, class _Engine>
_Word __scale(_Engine &__engine, _Word __count) {
  for (;;) {
    _Product __product = _Product(_Word(__engine())) * __count;
    _Word __fraction = _Word(__product);
    if (__fraction >= __count || __fraction >= _Word(-__count) % __count)
      return _Word(__product >> 8 * sizeof(_Word));
  }
}

/// From 0 to `__most`, which is within the engine's span.
template <class _Engine>
uint64_t __draw_narrow(_Engine &__engine, uint64_t __most) {
  const uint64_t __span = __mpi2gpu::__span_of(__engine);
  if (__most == __span)
    return uint64_t(__engine()) - __engine.min();
  if (__span == UINT64_MAX)
    return __mpi2gpu::__scale<uint64_t, __uint128_t>(__engine, __most + 1);
  if (__span == UINT32_MAX)
    return __mpi2gpu::__scale<uint32_t, uint64_t>(__engine, __most + 1);
  const uint64_t __share = __span / (__most + 1);
  for (;;) {
    uint64_t __number = uint64_t(__engine()) - __engine.min();
    if (__number < __share * (__most + 1))
      return __number / __share;
  }
}

/// From 0 to `__most`. A wide number is drawn from its leading digit down, in
/// the base of the engine.
template <class _Engine> uint64_t __draw(_Engine &__engine, uint64_t __most) {
  const uint64_t __span = __mpi2gpu::__span_of(__engine);
  if (__most <= __span)
    return __mpi2gpu::__draw_narrow(__engine, __most);
  const uint64_t __base = __span + 1;
  for (;;) {
    uint64_t __leading = __most / __base;
    __leading = __span >= UINT32_MAX
                    ? __mpi2gpu::__draw_narrow(__engine, __leading)
                    : __mpi2gpu::__draw(__engine, __leading);
    uint64_t __digit = uint64_t(__engine()) - __engine.min();
    if (__digit <= __most - __leading * __base)
      return __leading * __base + __digit;
  }
}

/// Whether one of the engine's numbers is enough for two choices among
/// `__count`.
template <class _Engine>
bool __draws_pairs(_Engine &__engine, uint64_t __count) {
  return __count && __mpi2gpu::__span_of(__engine) / __count >= __count;
}

template <class _Policy, class _Iterator, class _Index, class _Engine>
void __shuffle(_Iterator __first, _Index __size, _Engine &__engine) {
  const bool __in_pairs = __mpi2gpu::__draws_pairs(__engine, __size);
  for (_Index __next = 1; __next < __size; ++__next) {
    uint64_t __place;
    if (__in_pairs && (__size - __next) % 2 == 0) {
      const uint64_t __places = __next + 2;
      __place = __mpi2gpu::__draw(__engine, (__places - 1) * __places - 1);
      _IterOps<_Policy>::iter_swap(__first + __next++,
                                   __first + _Index(__place / __places));
      __place %= __places;
    } else {
      __place = __mpi2gpu::__draw(__engine, __next);
    }
    _IterOps<_Policy>::iter_swap(__first + __next, __first + _Index(__place));
  }
}

/// `__below(n)` gives a number below n.
template <class _Iterator, class _Index, class _Source>
void __random_shuffle(_Iterator __first, _Index __size, _Source &__below) {
  for (_Index __next = 1; __next < __size; ++__next)
    if (_Index __distance = __next - __below(__next + 1))
      std::iter_swap(__first + __next, __first + (__next - __distance));
}

inline long __rand_below(long __count) { return std::rand() % __count; }

/// Selection sampling of `__wanted` elements among `__left`.
template <class _Input, class _Output, class _Engine>
_Output __sample(_Input __in, uint64_t __left, _Output __out, uint64_t __wanted,
                 _Engine &__engine) {
  const bool __in_pairs = __mpi2gpu::__draws_pairs(__engine, __left);
  bool __has_spare = false;
  for (uint64_t __spare = 0; __wanted && __left; ++__in, (void)--__left) {
    uint64_t __place = __spare;
    if (__has_spare) {
      __has_spare = false;
    } else if (__in_pairs && __left > 1) {
      __place = __mpi2gpu::__draw(__engine, __left * (__left - 1) - 1);
      __spare = __place % (__left - 1);
      __place /= __left - 1;
      __has_spare = true;
    } else {
      __place = __mpi2gpu::__draw(__engine, __left - 1);
    }
    if (__place < __wanted) {
      *__out++ = *__in;
      --__wanted;
    }
  }
  return __out;
}

} // namespace __mpi2gpu
_LIBCPP_END_NAMESPACE_STD
_LIBCPP_POP_MACROS

#endif
