// The one-sided links. The sender fills a ring of slots in the receiver's share
// of a window: first a slot's data, then its label. The receiver watches the
// next label, and counts the slots that it has emptied, at which the sender
// looks only when it runs out. So a short transfer moves one cache line.
//
//   | RingHead | label, data | label, data | ...

#ifndef MPI2GPU_PNBC_LINKS_RING_H
#define MPI2GPU_PNBC_LINKS_RING_H

#include "pnbc/links/Copy.h"
#include "pnbc/links/Link.h"

#include <atomic>

namespace mpi2gpu::pnbc {

constexpr size_t LineBytes = 64;

struct Label {
  /// Counts a link's slots from 1, and wraps.
  uint32_t Number;
  uint32_t Bytes : 24;
  /// For `Kernel`, the data is a `RemoteBytes`.
  CopyMethod Method : 2;
  bool IsTimed : 1;
  bool EndsTransfer : 1;
};

struct RemoteBytes {
  const char *Address;
  size_t Bytes;
};

struct alignas(16) SlotHead {
  std::atomic<Label> Mark;
  /// How long the sender took to fill the slot, if it is timed.
  uint64_t Nanoseconds;
};

struct RingHead {
  /// Written by the receiver.
  alignas(2 * LineBytes) std::atomic<uint32_t> Emptied;
  std::atomic<CopyOrder> Order;
  /// Written by a sender on the same node, when it has had its last look.
  alignas(2 * LineBytes) std::atomic<bool> IsClosed;
};

static_assert(sizeof(Label) == 8 && std::atomic<Label>::is_always_lock_free &&
              std::atomic<CopyOrder>::is_always_lock_free);

struct RingShape {
  /// A power of two.
  uint32_t Slots;
  /// Whole cache lines.
  uint32_t SlotBytes;

  static RingShape fit(const Traffic &Load, size_t Siblings);

  size_t bytes() const { return sizeof(RingHead) + size_t(Slots) * SlotBytes; }
  /// Where in the ring the slot lies that follows `Count` others.
  size_t slotAfter(uint32_t Count) const {
    return sizeof(RingHead) + size_t(Count & (Slots - 1)) * SlotBytes;
  }
  /// Short data shares its label's line.
  size_t dataOffset() const {
    return SlotBytes == LineBytes ? sizeof(SlotHead) : LineBytes;
  }
  size_t capacity() const { return SlotBytes - dataOffset(); }
};

class RingInlet final : public Inlet {
public:
  /// Returns null if there is no such window, or no room in it.
  static std::unique_ptr<RingInlet> open(Route Way, int Peer, RingShape Shape,
                                         const Traffic &Load);
  RingInlet(Route Way, int Peer, char *Ring, RingShape Shape,
            const Traffic &Load);
  ~RingInlet() override;

  /// Frees the rings of shared links that have been closed at both ends.
  static void reclaim();

  size_t offset() const;
  bool pull(const Landing &Place, int &Error) override;
  bool callsMpi() const override { return Way == Route::Window; }

private:
  RingHead &head() const { return *reinterpret_cast<RingHead *>(Ring); }
  void empty(const char *Slot, Label Mark, const Landing &Place, int &Error);
  uint64_t timeRewriting(RemoteBytes From) const;
  bool landRemote(const Landing &Place, RemoteBytes From);

  Route Way;
  int Peer;
  char *Ring;
  RingShape Shape;
  uint32_t Emptied = 0;
  /// Of the current transfer.
  size_t Landed = 0;
  CopyTuner Tuner;
};

std::unique_ptr<Outlet> openSharedOutlet(int Peer, size_t Offset,
                                         RingShape Shape);
std::unique_ptr<Outlet> openWindowOutlet(int Peer, size_t Offset,
                                         RingShape Shape);

} // namespace mpi2gpu::pnbc

#endif
