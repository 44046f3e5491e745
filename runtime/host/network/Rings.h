// The host's ends of a courier's two rings.

#ifndef MPI2GPU_HOST_NETWORK_RINGS_H
#define MPI2GPU_HOST_NETWORK_RINGS_H

#include "abi/Transport.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <string_view>

namespace mpi2gpu::host {

class RingReader {
public:
  explicit RingReader(abi::Ring &Shared) : Shared(&Shared) {}

  /// Notes how far the courier has written. Reading goes no further.
  void look() {
    Written = std::atomic_ref(Shared->Written).load(std::memory_order_acquire);
  }

  bool empty() const { return Read == Written; }

  /// What is unread, up to the ring's end. Nothing, if the courier's count
  /// cannot be right.
  std::string_view unread() const {
    constexpr uint64_t Capacity = abi::Ring::Capacity;
    if (Written - Read > Capacity)
      return {};
    return {Shared->Data + Read % Capacity,
            std::min(Written - Read, Capacity - Read % Capacity)};
  }

  void pop(uint32_t Size) {
    Read += Size;
    std::atomic_ref(Shared->Read).store(Read, std::memory_order_release);
  }

private:
  abi::Ring *Shared;
  uint64_t Written = 0, Read = 0;
};

class RingWriter {
public:
  explicit RingWriter(abi::Ring &Shared) : Shared(&Shared) {}

  /// Returns false if there is no room yet.
  bool push(const abi::PacketHeader &Packet) {
    constexpr uint64_t Capacity = abi::Ring::Capacity;
    auto ToEnd = static_cast<uint32_t>(Capacity - Written % Capacity);
    uint32_t Padding = Packet.Size > ToEnd ? ToEnd : 0;
    uint64_t End = Written + Padding + Packet.Size;
    if (End - Read > Capacity)
      Read = std::atomic_ref(Shared->Read).load(std::memory_order_acquire);
    if (End - Read > Capacity)
      return false;
    if (abi::PacketHeader Filler{Padding, abi::Cargo::Padding}; Padding)
      memcpy(Shared->Data + Written % Capacity, &Filler, sizeof Filler);
    memcpy(Shared->Data + (Written + Padding) % Capacity, &Packet, Packet.Size);
    std::atomic_ref(Shared->Written)
        .store(Written = End, std::memory_order_release);
    return true;
  }

private:
  abi::Ring *Shared;
  uint64_t Written = 0, Read = 0;
};

} // namespace mpi2gpu::host

#endif
