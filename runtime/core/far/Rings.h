// A courier's ends of its two rings. Each keeps its own count, and touches the
// shared ones seldom, since they may lie across PCIe.

#ifndef MPI2GPU_CORE_FAR_RINGS_H
#define MPI2GPU_CORE_FAR_RINGS_H

#include "core/Progress.h"

namespace mpi2gpu::core::far {

using RingCount = Atomic<uint64_t, platform::Scope::System>;

inline abi::PacketHeader &packetAt(abi::Ring &Ring, uint64_t Count) {
  return *reinterpret_cast<abi::PacketHeader *>(Ring.Data +
                                                Count % abi::Ring::Capacity);
}

/// A count is published when it is this far behind, so that the two sides of a
/// long stream work at the same time.
constexpr uint64_t PublishingStep = 16 << 10;

class RingReader {
public:
  /// Visits the packets that have come, and returns whether there were any.
  template <typename Function> bool drain(abi::Ring &Ring, Function Visit) {
    const uint64_t End = RingCount::at(&Ring.Written).load(Acquire);
    const bool HasPackets = Read != End;
    for (uint64_t Published = Read; Read != End;) {
      const abi::PacketHeader &Next = packetAt(Ring, Read);
      if (Next.Kind != abi::Cargo::Padding)
        Visit(Next);
      Read += Next.Size;
      if (Read == End || Read - Published >= PublishingStep)
        RingCount::at(&Ring.Read).store(Published = Read, Release);
    }
    return HasPackets;
  }

private:
  uint64_t Read;
};

class RingWriter {
public:
  void attach(abi::Ring &Own) { Ring = &Own; }

  /// Whether any packet would fit, even after padding. Those appended before
  /// must be finished.
  bool hasRoom() {
    constexpr uint64_t MostUsed =
        abi::Ring::Capacity - 2 * abi::PacketHeader::Longest;
    if (Written - Published >= PublishingStep)
      publish();
    if (Written - Read > MostUsed)
      Read = RingCount::at(&Ring->Read).load(Acquire);
    return Written - Read <= MostUsed;
  }

  /// Returns a packet of which only the header is set.
  template <typename Packet>
  Packet &append(abi::Cargo Kind, uint32_t To, size_t PayloadSize = 0) {
    constexpr size_t Unit = alignof(abi::PacketHeader);
    const uint32_t Size = (sizeof(Packet) + PayloadSize + Unit - 1) & -Unit;
    const uint32_t ToEnd = abi::Ring::Capacity - Written % abi::Ring::Capacity;
    if (Size > ToEnd)
      place(ToEnd, abi::Cargo::Padding, To);
    return static_cast<Packet &>(place(Size, Kind, To));
  }

  void publish() {
    if (Published != Written)
      RingCount::at(&Ring->Written).store(Published = Written, Release);
  }

private:
  abi::PacketHeader &place(uint32_t Size, abi::Cargo Kind, uint32_t To) {
    abi::PacketHeader &Header = packetAt(*Ring, Written);
    Header = {Size, Kind, platform::launch().ThisDevice, To};
    Written += Size;
    return Header;
  }

  abi::Ring *Ring;
  uint64_t Written;
  uint64_t Published;
  /// As last seen.
  uint64_t Read;
};

} // namespace mpi2gpu::core::far

#endif
