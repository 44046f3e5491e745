// Calls from a rank to the host, which does what needs an operating system.

#ifndef MPI2GPU_PLATFORM_HOST_H
#define MPI2GPU_PLATFORM_HOST_H

#include "abi/HostCall.h"

namespace mpi2gpu::platform {

/// Sends `Parts`, joined, as one request of any length, and waits for the
/// reply, of which at most `Capacity` bytes go to `Buffer`.
abi::HostReply callHost(abi::HostCall Call, const abi::Bytes *Parts,
                        size_t PartCount, void *Buffer, size_t Capacity);

///   callHost(Call, {bytesOf(Header), {Text, Length}}, Buffer, sizeof Buffer)
template <size_t PartCount>
abi::HostReply callHost(abi::HostCall Call,
                        const abi::Bytes (&Parts)[PartCount],
                        void *Buffer = nullptr, size_t Capacity = 0) {
  return callHost(Call, Parts, PartCount, Buffer, Capacity);
}

template <typename T> abi::Bytes bytesOf(const T &Object) {
  return {&Object, sizeof Object};
}

} // namespace mpi2gpu::platform

#endif
