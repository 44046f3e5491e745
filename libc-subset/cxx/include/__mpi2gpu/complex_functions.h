// Functions of `std::complex` that are C's, as in libstdc++. libc++ works
// through polar form, and so gives sqrt(-1) a real part.

#ifndef _MPI2GPU_COMPLEX_FUNCTIONS_H
#define _MPI2GPU_COMPLEX_FUNCTIONS_H

#include <complex>

_LIBCPP_BEGIN_NAMESPACE_STD
namespace __mpi2gpu {

template <class _Real> struct __c_complex {
  typedef _Complex double __type;
};
template <> struct __c_complex<float> {
  typedef _Complex float __type;
};

template <class _Real>
typename __c_complex<_Real>::__type __to_c(const complex<_Real> &__z) {
  typename __c_complex<_Real>::__type __result;
  __real__ __result = __z.real();
  __imag__ __result = __z.imag();
  return __result;
}

template <class _Real>
complex<_Real> __from_c(typename __c_complex<_Real>::__type __z) {
  return complex<_Real>(__real__ __z, __imag__ __z);
}

} // namespace __mpi2gpu

#define _MPI2GPU_UNARY(_Real, __name, __suffix)                                \
  template <> inline complex<_Real> __name(const complex<_Real> &__z) {        \
    return __mpi2gpu::__from_c<_Real>(                                         \
        __builtin_c##__name##__suffix(__mpi2gpu::__to_c(__z)));                \
  }
#define _MPI2GPU_TRIGONOMETRIC(_Real, __name, __suffix)                        \
  _MPI2GPU_UNARY(_Real, __name, __suffix)                                      \
  _MPI2GPU_UNARY(_Real, __name##h, __suffix)
#define _MPI2GPU_FUNCTIONS(_Real, __suffix)                                    \
  _MPI2GPU_UNARY(_Real, exp, __suffix)                                         \
  _MPI2GPU_UNARY(_Real, log, __suffix)                                         \
  _MPI2GPU_UNARY(_Real, sqrt, __suffix)                                        \
  _MPI2GPU_TRIGONOMETRIC(_Real, sin, __suffix)                                 \
  _MPI2GPU_TRIGONOMETRIC(_Real, cos, __suffix)                                 \
  _MPI2GPU_TRIGONOMETRIC(_Real, tan, __suffix)                                 \
  _MPI2GPU_TRIGONOMETRIC(_Real, asin, __suffix)                                \
  _MPI2GPU_TRIGONOMETRIC(_Real, acos, __suffix)                                \
  _MPI2GPU_TRIGONOMETRIC(_Real, atan, __suffix)                                \
  template <>                                                                  \
  inline complex<_Real> pow(const complex<_Real> &__z,                         \
                            const complex<_Real> &__power) {                   \
    return __mpi2gpu::__from_c<_Real>(__builtin_cpow##__suffix(                \
        __mpi2gpu::__to_c(__z), __mpi2gpu::__to_c(__power)));                  \
  }

_MPI2GPU_FUNCTIONS(float, f)
_MPI2GPU_FUNCTIONS(double, )
_MPI2GPU_FUNCTIONS(long double, )
#undef _MPI2GPU_FUNCTIONS
#undef _MPI2GPU_TRIGONOMETRIC
#undef _MPI2GPU_UNARY

/// By repeated squaring, so that the square of i is real.
template <class _Real>
complex<_Real> pow(const complex<_Real> &__z, int __power) {
  unsigned __bits = __power < 0 ? -unsigned(__power) : __power;
  complex<_Real> __square = __z;
  complex<_Real> __product = __bits % 2 ? __z : complex<_Real>(1);
  while (__bits /= 2) {
    __square *= __square;
    if (__bits % 2)
      __product *= __square;
  }
  return __power < 0 ? complex<_Real>(1) / __product : __product;
}

template <class _Real>
complex<_Real> pow(const complex<_Real> &__z, const _Real &__power) {
  if (__z.imag() == 0 && __z.real() > 0)
    return std::pow(__z.real(), __power);
  complex<_Real> __logarithm = std::log(__z);
  _Real __size = std::exp(__power * __logarithm.real());
  _Real __angle = __power * __logarithm.imag();
  return complex<_Real>(__size * std::cos(__angle), __size * std::sin(__angle));
}

template <class _Real>
complex<_Real> pow(const _Real &__x, const complex<_Real> &__power) {
  if (__x > 0)
    return std::polar(std::pow(__x, __power.real()),
                      __power.imag() * std::log(__x));
  return std::pow(complex<_Real>(__x), __power);
}

_LIBCPP_END_NAMESPACE_STD

#endif
