// What all of libc-subset shares: errno, and calls to the host.
//
// A program may define any name that ISO C does not reserve, and its definition
// then replaces ours. So the library never calls such a name itself.

#ifndef MPI2GPU_LIBC_SUPPORT_SYSTEM_H
#define MPI2GPU_LIBC_SUPPORT_SYSTEM_H

#include "abi/LibcCalls.h"

#include <errno.h>

namespace mpi2gpu::libc {

using abi::LibcCall;

/// What ranks are told, on every device.
constexpr size_t PageSize = 4096;

/// Sets errno, and returns -1.
inline int fail(int Error) {
  errno = Error;
  return -1;
}

/// Sets errno, and returns null.
inline decltype(nullptr) failNull(int Error) {
  errno = Error;
  return nullptr;
}

/// Tells the user, once, that `Function` cannot work, and fails with ENOSYS.
int unsupported(const char *Function);

template <typename T> T smaller(T A, T B) { return A < B ? A : B; }
template <typename T> T larger(T A, T B) { return A < B ? B : A; }

struct Buffer {
  void *Data;
  size_t Capacity;
};

template <typename T> Buffer bufferOf(T &Object) {
  return {&Object, sizeof Object};
}

/// With its terminator. Null gives no bytes, which the host takes as EFAULT.
inline abi::Bytes textOf(const char *Text) {
  return {Text, Text ? __builtin_strlen(Text) + 1 : 0};
}

struct SystemCall {
  LibcCall Call;
  abi::LibcNumbers Numbers;
  abi::Bytes Data[3];
  Buffer Reply;
};

/// Returns the reply's value, or -1 with errno set.
int64_t callSystem(const SystemCall &Asked);

/// Like `platform::callHost`, but it waits out `NotYet` and sets errno.
int64_t callUntilServed(LibcCall Call, const abi::Bytes *Parts,
                        size_t PartCount, Buffer Reply);

/// A copy of `Text` that lasts as long as the rank. Equal texts share one.
char *intern(const char *Text);

} // namespace mpi2gpu::libc

#endif
