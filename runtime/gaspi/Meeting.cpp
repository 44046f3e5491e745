#include "gaspi/Meeting.h"

#include "core/GlobalMemory.h"
#include "core/SortedVector.h"
#include "platform/Report.h"

namespace mpi2gpu::gaspi {
namespace {

/// How many groups this rank has made of one set of members.
struct Usage {
  uint64_t Digest;
  uint64_t Count;

  uint64_t key() const { return Digest; }
};

} // namespace

[[clang::no_destroy]] static core::SortedVector<Usage> Usages;

static uint64_t mix(uint64_t Digest, uint64_t More) {
  Digest = (Digest ^ More) * 0x9e3779b97f4a7c15;
  return (Digest ^ Digest >> 29) * 0xbf58476d1ce4e5b9;
}

/// Members have nothing to talk through yet, and their ids for a group may
/// differ. So each works the context out from who they are.
static uint64_t newContext(const core::Group &Members) {
  uint64_t Digest = mix(0, Members.size());
  // All the job's ranks, which every rank starts with, need no looking at.
  if (Members.size() < platform::rankCount())
    for (int Index = 0; Index < Members.size(); ++Index)
      Digest = mix(Digest, Members[Index]);
  if (!Usages.find(Digest))
    Usages.insert({Digest, 0});
  return GaspiContext | mix(Digest, Usages.find(Digest)->Count++);
}

Meeting::Meeting(const core::Group &Members)
    : Members(Members), Index(Members.find(platform::rank())),
      Context(newContext(Members)) {
  Send.Done.store(1, core::Relaxed);
  Receive.Done.store(1, core::Relaxed);
}

Meeting::~Meeting() {
  if (!Receive.isDone() && !core::cancelReceive(Receive))
    Receive.wait();
  if (!Send.isDone() && !core::cancelSend(Send, Addressee))
    Send.wait();
  platform::release(Room);
}

[[gnu::noinline]] void Meeting::send(int Member, char *Data) {
  Send.Label = {Context, platform::rank(), int(Current)};
  Send.Data = core::Buffer::bytes(Data, Size);
  Addressee = Members[Member];
  core::startSend(Send, Addressee);
}

[[gnu::noinline]] void Meeting::receive(int Member) {
  Receive.Label = {Context, Members[Member], core::Envelope::AnyTag};
  Receive.Data = core::Buffer::bytes(Incoming, Size);
  core::startReceive(Receive);
}

void Meeting::checkReceived() const {
  if (Receive.Label.Tag != int(Current) || Receive.MessageSize != Size)
    platform::abortJob(1,
                       "%s: rank %d is in another collective call, or has "
                       "another size; the members of a group must make the "
                       "same calls in the same order",
                       core::CurrentCall, Receive.Label.Source);
}

void Meeting::spread() {
  Span /= 2;
  Now = Span ? Stage::Spreading : Stage::Idle;
  if (Span)
    send(Index + Span, Partial);
}

void Meeting::collectOrReport() {
  if (!(Index & Span) && Index + Span < Members.size()) {
    Now = Stage::Collecting;
    receive(Index + Span);
  } else if (Index == 0) {
    spread();
  } else {
    // With the receive posted, the parent never waits for this rank to resume.
    const int Parent = Index & (Index - 1);
    Now = Stage::Reporting;
    receive(Parent);
    send(Parent, Partial);
  }
}

void Meeting::begin(Business Purpose, const Operands &Data) {
  core::complete();
  Current = Purpose;
  Size = Data.Size;
  const size_t Stride = Size + -Size % platform::HeapAlignment;
  Room = Size ? core::allocateArray<char>(3 * Stride) : nullptr;
  Partial = Room;
  Incoming = Room + Stride;
  Spare = Room + 2 * Stride;
  if (Size)
    platform::copy(Partial, Data.Send, Size);
  Span = 1;
  collectOrReport();
}

/// Takes the step that follows the transfers which have just ended.
bool Meeting::advance(const Operands &Data) {
  if (Now != Stage::Spreading)
    checkReceived();
  if (Now != Stage::Collecting) {
    if (Now == Stage::Reporting)
      Partial = Incoming;
    spread();
    return true;
  }
  if (Size) {
    char *Result = Spare;
    if (gaspi_return_t Code = Data.Apply(Data, Partial, Incoming, Result))
      return reject(Code);
    Spare = Partial;
    Partial = Result;
  }
  Span *= 2;
  collectOrReport();
  return true;
}

bool Meeting::checkFreeFor(Business Purpose, size_t Bytes) const {
  return require(Now == Stage::Idle || (Purpose == Current && Bytes == Size),
                 GASPI_ERR_ACTIVE_COLL);
}

[[gnu::noinline]] bool Meeting::attend(Business Purpose,
                                       gaspi_timeout_t Timeout,
                                       const Operands &Data) {
  if (!checkFreeFor(Purpose, Data.Size))
    return false;
  if (Now == Stage::Idle)
    begin(Purpose, Data);
  core::Deadline Limit = deadlineIn(Timeout);
  while (Now != Stage::Idle)
    if (!require(Limit.await([&] { return Send.isDone() && Receive.isDone(); }),
                 GASPI_TIMEOUT) ||
        !advance(Data))
      return false;
  if (Size) {
    platform::copy(Data.Receive, Partial, Size);
    platform::release(Room);
    Room = nullptr;
  }
  return true;
}

} // namespace mpi2gpu::gaspi
