// Small things that the amendments to libc++'s headers refer to.

#ifndef _MPI2GPU_HOOKS_H
#define _MPI2GPU_HOOKS_H

#include <__config>

// Naming the group keeps these warnings out of libc++'s own headers.
#define _MPI2GPU_STARTS_THREAD_IF(...)                                         \
  __attribute__((__diagnose_if__(                                              \
      (__VA_ARGS__),                                                           \
      "a rank is a single thread; starting another will throw "                \
      "std::system_error",                                                     \
      "warning", "user-defined-warnings")))

#define _MPI2GPU_NAMES_LOCALE(__name)                                          \
  __attribute__((__diagnose_if__(                                              \
      *__name && __builtin_strcmp(__name, "C") &&                              \
          __builtin_strcmp(__name, "POSIX"),                                   \
      "a rank has only the \"C\" locale; naming another will throw "           \
      "std::runtime_error",                                                    \
      "warning", "user-defined-warnings")))

_LIBCPP_BEGIN_NAMESPACE_STD

class ios_base;
class jthread;
class thread;

namespace __mpi2gpu {

/// Whether making a `_Type` from `_Arguments` starts a thread.
template <class _Type, class... _Arguments> struct __starts_thread {
  static const bool value =
      (__is_same(_Type, thread) || __is_same(_Type, jthread)) &&
      sizeof...(_Arguments) != 0;
};
template <class _Type> struct __starts_thread<_Type, _Type> {
  static const bool value = false;
};

/// Throws `system_error`.
int __refuse_thread();

/// Throws `out_of_range`. The format has a %zu for each number.
__attribute__((__noreturn__)) void __throw_index(const char *__format,
                                                 unsigned long __index,
                                                 unsigned long __size);

/// A buffer that the program gives to `cout`, `cerr` or `clog` is flushed at
/// exit, unless it has been destroyed.
void __note_buffer(ios_base *__stream, void *__buffer);
void __forget_buffer(void *__buffer) _NOEXCEPT;

} // namespace __mpi2gpu
_LIBCPP_END_NAMESPACE_STD

#endif
