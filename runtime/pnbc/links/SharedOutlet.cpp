// Fills a ring on the same node, by the method that its receiver orders.

#include "pnbc/Engine.h"
#include "pnbc/links/Ring.h"

namespace mpi2gpu::pnbc {

namespace {

class SharedOutlet final : public Outlet {
public:
  SharedOutlet(char *Ring, RingShape Shape) : Ring(Ring), Shape(Shape) {
    lookAtHead();
  }
  ~SharedOutlet() override {
    head().IsClosed.store(true, std::memory_order_release);
  }

  bool push(const char *Data, size_t Bytes) override;
  bool callsMpi() const override { return false; }

private:
  RingHead &head() const { return *reinterpret_cast<RingHead *>(Ring); }
  void lookAtHead() {
    Emptied = head().Emptied.load(std::memory_order_acquire);
    Order = head().Order.load(std::memory_order_relaxed);
  }
  /// Returns how many of the bytes it took.
  size_t fillSlot(const char *Data, size_t Bytes);

  char *Ring;
  RingShape Shape;
  uint32_t Filled = 0;
  /// As last seen.
  uint32_t Emptied;
  CopyOrder Order;
  /// Of the current transfer.
  size_t Sent = 0;
  /// The receiver has the address of the data, and has yet to read it.
  bool IsLent = false;
};

} // namespace

size_t SharedOutlet::fillSlot(const char *Data, size_t Bytes) {
  char *Slot = Ring + Shape.slotAfter(Filled);
  auto &Head = *reinterpret_cast<SlotHead *>(Slot);
  char *To = Slot + Shape.dataOffset();
  const CopyOrder How = Bytes < CopyTuner::ShortBytes ? CopyOrder() : Order;
  IsLent = How.Method == CopyMethod::Kernel;
  if (IsLent && How.IsTimed)
    favourKernelCopies(Data, Bytes);

  const uint64_t Start = How.IsTimed ? nanoseconds() : 0;
  const size_t Taken = IsLent ? Bytes : std::min(Bytes, Shape.capacity());
  if (IsLent)
    new (To) RemoteBytes{Data, Bytes};
  else if (How.Method == CopyMethod::Streaming)
    copyStreaming(To, Data, Taken);
  else
    copyCached(To, Data, Taken);

  if (How.IsTimed) {
    // The copy is not over until its stores have left.
    std::atomic_thread_fence(std::memory_order_seq_cst);
    Head.Nanoseconds = nanoseconds() - Start;
  }
  Head.Mark.store({++Filled, IsLent ? 0 : uint32_t(Taken), How.Method,
                   How.IsTimed, Taken == Bytes},
                  std::memory_order_release);
  engine().noteActivity();
  return Taken;
}

bool SharedOutlet::push(const char *Data, size_t Bytes) {
  if (IsLent) {
    lookAtHead();
    IsLent = Emptied != Filled;
    return !IsLent;
  }
  if (Filled - Emptied == Shape.Slots)
    lookAtHead();
  while (Filled - Emptied < Shape.Slots) {
    Sent += fillSlot(Data + Sent, Bytes - Sent);
    if (Sent == Bytes) {
      Sent = 0;
      return !IsLent;
    }
  }
  return false;
}

std::unique_ptr<Outlet> openSharedOutlet(int Peer, size_t Offset,
                                         RingShape Shape) {
  return std::make_unique<SharedOutlet>(
      engine().Job.Mates.at(Peer).Shared + Offset, Shape);
}

} // namespace mpi2gpu::pnbc
