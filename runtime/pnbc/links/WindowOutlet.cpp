// Fills a ring on another node with one-sided calls: puts into the free slots,
// a flush, and then their labels.

#include "pnbc/Engine.h"
#include "pnbc/links/Ring.h"

namespace mpi2gpu::pnbc {

namespace {

class WindowOutlet final : public Outlet {
public:
  WindowOutlet(int Peer, size_t Ring, RingShape Shape)
      : Window(engine().Job.Window), Peer(Peer), Ring(Ring), Shape(Shape),
        Labels(Shape.Slots), Replaced(Shape.Slots) {
    Requests.reserve(Shape.Slots);
  }

  bool push(const char *Data, size_t Bytes) override;

private:
  bool haveRequestsEnded();
  void askHowManyAreEmptied();
  void putData(const char *Data, size_t Bytes);
  void putLabels();

  MPI_Win Window;
  int Peer;
  size_t Ring;
  RingShape Shape;
  /// Counts of slots. `Emptied` is as last seen.
  uint32_t Filled = 0, Labelled = 0, Emptied = 0;
  /// Of the current transfer.
  size_t Sent = 0;
  bool IsAllSent = false;
  std::vector<Label> Labels, Replaced;
  std::vector<MPI_Request> Requests;
};

} // namespace

bool WindowOutlet::haveRequestsEnded() {
  int HaveEnded = true;
  if (!Requests.empty())
    PMPI_Testall(Requests.size(), Requests.data(), &HaveEnded,
                 MPI_STATUSES_IGNORE);
  if (HaveEnded)
    Requests.clear();
  return HaveEnded;
}

void WindowOutlet::askHowManyAreEmptied() {
  static_assert(offsetof(RingHead, Emptied) == 0);
  PMPI_Rget_accumulate(nullptr, 0, MPI_UINT32_T, &Emptied, 1, MPI_UINT32_T,
                       Peer, Ring, 1, MPI_UINT32_T, MPI_NO_OP, Window,
                       &Requests.emplace_back());
}

void WindowOutlet::putData(const char *Data, size_t Bytes) {
  for (; !IsAllSent && Filled - Emptied < Shape.Slots; ++Filled) {
    const uint32_t Taken = std::min(Bytes - Sent, Shape.capacity());
    if (Taken)
      PMPI_Put(Data + Sent, Taken, MPI_BYTE, Peer,
               Ring + Shape.slotAfter(Filled) + Shape.dataOffset(), Taken,
               MPI_BYTE, Window);
    Sent += Taken;
    IsAllSent = Sent == Bytes;
    Labels[Filled % Shape.Slots] = {Filled + 1, Taken, CopyMethod::Cached,
                                    /*IsTimed=*/false, IsAllSent};
  }
}

void WindowOutlet::putLabels() {
  if (Sent)
    PMPI_Win_flush(Peer, Window);
  // Unlike a plain accumulate, one that fetches is sure to leave without a
  // second flush, and can be tested.
  for (; Labelled != Filled; ++Labelled) {
    const size_t Slot = Labelled % Shape.Slots;
    PMPI_Rget_accumulate(&Labels[Slot], 1, MPI_UINT64_T, &Replaced[Slot], 1,
                         MPI_UINT64_T, Peer, Ring + Shape.slotAfter(Labelled),
                         1, MPI_UINT64_T, MPI_REPLACE, Window,
                         &Requests.emplace_back());
  }
  engine().noteActivity();
}

// A step a call, so that MPI_Start never gets to the flush, which can block.
bool WindowOutlet::push(const char *Data, size_t Bytes) {
  if (!haveRequestsEnded())
    return false;
  if (Labelled != Filled) {
    putLabels();
  } else if (IsAllSent) {
    IsAllSent = false;
    Sent = 0;
    return true;
  } else if (Filled - Emptied == Shape.Slots) {
    askHowManyAreEmptied();
  } else {
    putData(Data, Bytes);
  }
  return false;
}

std::unique_ptr<Outlet> openWindowOutlet(int Peer, size_t Offset,
                                         RingShape Shape) {
  return std::make_unique<WindowOutlet>(Peer, Offset, Shape);
}

} // namespace mpi2gpu::pnbc
