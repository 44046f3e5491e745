#include "pnbc/Engine.h"
#include "pnbc/links/Ring.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace mpi2gpu::pnbc {

RingShape RingShape::fit(const Traffic &Load, size_t Siblings) {
  // A ring should stay in the caches nearest to its two cores.
  constexpr size_t PlanBytes = 4 << 20, Fewest = 4;
  const size_t Budget = std::bit_floor(
      std::clamp<size_t>(PlanBytes / Siblings, 16 << 10, 256 << 10));
  const size_t Capacity = std::min(Load.Longest, Budget / Fewest);
  if (Capacity <= LineBytes - sizeof(SlotHead))
    return {16, LineBytes};

  const size_t Lines = (Capacity + LineBytes - 1) / LineBytes;
  // With room for two starts, a sender that is one ahead does not wait.
  const size_t Wanted = 2 * std::max(Load.Transfers, Load.Bytes / Capacity);
  const size_t Slots = std::min(std::bit_ceil(std::max(Wanted, Fewest)),
                                std::bit_floor(Budget / Capacity));
  return {uint32_t(Slots), uint32_t((Lines + 1) * LineBytes)};
}

static Arena &memoryOf(Route Way) {
  Machine &Job = engine().Job;
  return Way == Route::Shared ? Job.SharedMemory : Job.WindowMemory;
}

/// Rings that we are done with, and at which their senders may still look.
static std::vector<char *> Lingering;

void RingInlet::reclaim() {
  std::erase_if(Lingering, [](char *Ring) {
    const auto &Head = *reinterpret_cast<RingHead *>(Ring);
    if (!Head.IsClosed.load(std::memory_order_acquire))
      return false;
    memoryOf(Route::Shared).release(Ring);
    return true;
  });
}

std::unique_ptr<RingInlet> RingInlet::open(Route Way, int Peer, RingShape Shape,
                                           const Traffic &Load) {
  char *Ring = memoryOf(Way).allocate(Shape.bytes());
  return Ring ? std::make_unique<RingInlet>(Way, Peer, Ring, Shape, Load)
              : nullptr;
}

RingInlet::RingInlet(Route Way, int Peer, char *Ring, RingShape Shape,
                     const Traffic &Load)
    : Way(Way), Peer(Peer), Ring(Ring), Shape(Shape),
      Tuner(engine().Wishes.Copy, Load.Longest, Shape.Slots,
            engine().Job.CanReadMates) {
  new (Ring) RingHead{0, Tuner.order(), false};
  for (uint32_t Slot = 0; Slot < Shape.Slots; ++Slot)
    new (Ring + Shape.slotAfter(Slot)) SlotHead{};
  if (Way == Route::Window)
    PMPI_Win_sync(engine().Job.Window);
}

RingInlet::~RingInlet() {
  // A sender through the window is done with the ring before we are.
  if (Way == Route::Window)
    memoryOf(Way).release(Ring);
  else
    Lingering.push_back(Ring);
}

size_t RingInlet::offset() const { return memoryOf(Way).offsetOf(Ring); }

/// For a sender's data on its way through the kernel.
alignas(LineBytes) static char Piece[128 << 10];

/// If the sender has just written its buffer it will do so again, and must then
/// take back every line that we have read. That takes about twice as long as
/// fetching the lines does, which a first read pays for and a second does not.
uint64_t RingInlet::timeRewriting(RemoteBytes From) const {
  const pid_t Process = engine().Job.Mates.at(Peer).Process;
  const size_t Sample = std::min(sizeof Piece, From.Bytes);
  auto TimeRead = [&] {
    const uint64_t Start = nanoseconds();
    readProcess(Process, Piece, From.Address, Sample);
    return nanoseconds() - Start;
  };
  memset(Piece, 0, Sample);
  const uint64_t First = TimeRead(), Second = TimeRead();
  return First > Second ? 2 * (First - Second) * From.Bytes / Sample : 0;
}

bool RingInlet::landRemote(const Landing &Place, RemoteBytes From) {
  const pid_t Process = engine().Job.Mates.at(Peer).Process;
  if (!Place.Combine)
    return readProcess(Process, Place.To + Landed, From.Address, From.Bytes);

  for (size_t At = 0; At < From.Bytes; At += sizeof Piece) {
    const size_t Bytes = std::min(sizeof Piece, From.Bytes - At);
    if (!readProcess(Process, Piece, From.Address + At, Bytes))
      return false;
    Place.combine(Landed + At, Piece, Bytes);
  }
  return true;
}

void RingInlet::empty(const char *Slot, Label Mark, const Landing &Place,
                      int &Error) {
  const char *Data = Slot + Shape.dataOffset();
  const bool IsRemote = Mark.Method == CopyMethod::Kernel;
  RemoteBytes From = IsRemote ? *reinterpret_cast<const RemoteBytes *>(Data)
                              : RemoteBytes{Data, Mark.Bytes};
  if (From.Bytes > Place.Bytes - Landed) {
    From.Bytes = Place.Bytes - Landed;
    Error = MPI_ERR_TRUNCATE;
  }

  const uint64_t Later = Mark.IsTimed && IsRemote ? timeRewriting(From) : 0;
  const uint64_t Start = Mark.IsTimed ? nanoseconds() : 0;
  if (IsRemote) {
    if (!landRemote(Place, From))
      Error = MPI_ERR_BUFFER;
  } else if (Place.Combine) {
    Place.combine(Landed, Data, From.Bytes);
  } else if (Mark.Method == CopyMethod::Streaming) {
    copyStreamed(Place.To + Landed, Data, From.Bytes);
  } else {
    copyCached(Place.To + Landed, Data, From.Bytes);
  }
  Landed += From.Bytes;

  if (From.Bytes < CopyTuner::ShortBytes)
    return;
  if (Mark.IsTimed)
    Tuner.record(Mark.Method, From.Bytes,
                 reinterpret_cast<const SlotHead *>(Slot)->Nanoseconds +
                     nanoseconds() - Start + Later);
  else
    Tuner.count(From.Bytes);
  head().Order.store(Tuner.order(), std::memory_order_relaxed);
}

bool RingInlet::pull(const Landing &Place, int &Error) {
  Engine &Here = engine();
  if (Way == Route::Window) {
    Here.Job.pokeMpi();
    PMPI_Win_sync(Here.Job.Window);
  }
  // One turn at most, so that this process's own sends keep pace.
  for (uint32_t Turn = 0; Turn < Shape.Slots; ++Turn) {
    const char *Slot = Ring + Shape.slotAfter(Emptied);
    const Label Mark = reinterpret_cast<const SlotHead *>(Slot)->Mark.load(
        std::memory_order_acquire);
    if (Mark.Number != Emptied + 1)
      break;
    empty(Slot, Mark, Place, Error);
    head().Emptied.store(++Emptied, std::memory_order_release);
    Here.noteActivity();
    if (Mark.EndsTransfer) {
      Landed = 0;
      return true;
    }
  }
  return false;
}

} // namespace mpi2gpu::pnbc
