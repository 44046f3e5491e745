// Only the owner's device can look an address up. So the same request is
// carried out by the caller if the owner is near, and otherwise by the courier
// there. A short access thus takes one journey. A long one asks where the
// memory is, and leaves the rest to the core.

#include "acp/Access.h"

namespace mpi2gpu::acp {
namespace {

using core::Buffer;

constexpr size_t LongestShort = 240;

struct Request {
  enum Action : uint8_t { Resolve, Read, Write, Update, Allocate, Release };

  acp_ga_t At;
  size_t Size;
  Action Kind;
  bool IsCleared;
};

/// Followed by what was read.
struct Outcome {
  uint64_t Value;
  uint64_t HasFailed;
};

} // namespace

static Outcome allocateNear(int Owner, size_t Size, bool IsCleared) {
  auto *Memory = static_cast<char *>(platform::allocate(Size));
  if (!Memory)
    return {ACP_GA_NULL};
  if (IsCleared)
    platform::clear(Memory, Size);
  const acp_ga_t Block =
      segments::add(Owner, Memory, Size, segments::Origin::Allocated);
  if (!Block)
    platform::release(Memory);
  return {Block};
}

/// `In` is what to write, or the `WordUpdate`.
[[gnu::noinline]] static Outcome performNear(const Request &Task,
                                             const void *In, void *Out) {
  const GlobalAddress At{Task.At};
  if (Task.Kind == Request::Allocate)
    return allocateNear(At.owner(), Task.Size, Task.IsCleared);
  char *Memory = Task.Kind == Request::Release
                     ? segments::remove(At, segments::Origin::Allocated)
                     : segments::find(At, Task.Size);
  Outcome Result{uintptr_t(Memory), !Memory};
  if (!Memory)
    return Result;
  platform::fence(core::AcquireRelease);
  if (Task.Kind == Request::Read)
    core::copyAtOnce(Out, Memory, Task.Size);
  else if (Task.Kind == Request::Write)
    core::copyAtOnce(Memory, In, Task.Size);
  else if (Task.Kind == Request::Update)
    Result.Value =
        core::updateWordNear(*static_cast<const WordUpdate *>(In), Memory);
  else if (Task.Kind == Request::Release)
    platform::release(Memory);
  platform::fence(core::AcquireRelease);
  return Result;
}

static size_t sizeOut(const Request &Task) {
  return Task.Kind == Request::Read ? Task.Size : 0;
}

static void serve(const core::far::Packet &Arrived) {
  const auto &Task = Arrived.Given.as<Request>();
  core::far::Parcel &Answer =
      core::far::makeAnswer(Arrived, sizeof(Outcome) + sizeOut(Task));
  auto *Result = reinterpret_cast<Outcome *>(Answer.Payload.Address);
  *Result = performNear(Task, Arrived.payload().Address, Result + 1);
  core::far::submit(Answer);
}

void openAccess() {
  core::openGlobalMemory();
  core::far::offer(core::far::Service::GlobalAddress, serve);
}

[[gnu::noinline]] static Outcome performFar(int Owner, const Request &Task,
                                            const Buffer &In, void *Out) {
  struct {
    Outcome Result;
    char Data[LongestShort];
  } Answer;
  core::far::request(Owner, core::far::Service::GlobalAddress,
                     core::far::Arguments::of(Task), In,
                     Buffer::bytes(&Answer, sizeof(Outcome) + sizeOut(Task)));
  if (Out && !Answer.Result.HasFailed)
    core::copyAtOnce(Out, Answer.Data, Task.Size);
  return Answer.Result;
}

int ownerOf(acp_ga_t At) {
  const int Owner = GlobalAddress{At}.owner();
  if (At == ACP_GA_NULL)
    refuse("a global address is ACP_GA_NULL");
  if (Owner < 0 || Owner >= platform::rankCount())
    refuse("%p is no global address", reinterpret_cast<void *>(At));
  return Owner;
}

[[gnu::noinline]] static uint64_t
perform(const Request &Task, const Buffer &In = {}, void *Out = nullptr) {
  const int Owner = ownerOf(Task.At);
  const Outcome Result = platform::isNear(Owner)
                             ? performNear(Task, In.Address, Out)
                             : performFar(Owner, Task, In, Out);
  auto *Shown = reinterpret_cast<void *>(Task.At);
  if (Result.HasFailed && Task.Kind == Request::Release)
    refuse("global address %p is not from acp_malloc, or has been freed "
           "already",
           Shown);
  if (Result.HasFailed)
    refuse("the %zu bytes at global address %p do not lie in memory that rank "
           "%d has registered or allocated",
           Task.Size, Shown, Owner);
  return Result.Value;
}

char *resolve(acp_ga_t First, size_t Size) {
  return reinterpret_cast<char *>(perform({First, Size, Request::Resolve}));
}

[[gnu::noinline]] void read(void *To, acp_ga_t From, size_t Size) {
  if (Size > LongestShort)
    core::get(Buffer::bytes(To, Size), ownerOf(From),
              Buffer::bytes(resolve(From, Size), Size));
  else if (Size)
    perform({From, Size, Request::Read}, {}, To);
}

[[gnu::noinline]] void write(acp_ga_t To, const void *From, size_t Size) {
  const Buffer Data = Buffer::bytes(From, Size);
  if (Size > LongestShort) {
    core::put(ownerOf(To), Buffer::bytes(resolve(To, Size), Size), Data);
    core::complete();
  } else if (Size) {
    perform({To, Size, Request::Write}, Data);
  }
}

/// Through this rank, in an order that suits a target after its source.
static void relay(acp_ga_t To, acp_ga_t From, size_t Size) {
  constexpr size_t LongestPiece = 64 << 10;
  if (Size > LongestPiece) {
    resolve(To, Size);
    resolve(From, Size);
  }
  for (size_t Done = 0; Done < Size; Done += LongestPiece) {
    const size_t Length = core::min(LongestPiece, Size - Done);
    const size_t Offset = To > From ? Size - Done - Length : Done;
    write(To + Offset, Fetched({From + Offset, Length}).data(), Length);
  }
}

[[gnu::noinline]] void copy(acp_ga_t To, acp_ga_t From, size_t Size) {
  if (Size == 0)
    return;
  const bool IsTargetNear = platform::isNear(ownerOf(To));
  const bool IsSourceNear = platform::isNear(ownerOf(From));
  char *Target = IsTargetNear ? resolve(To, Size) : nullptr;
  const char *Source = IsSourceNear ? resolve(From, Size) : nullptr;
  const bool Overlaps =
      Target && Source && Target < Source + Size && Source < Target + Size;
  if (Overlaps)
    __builtin_memmove(Target, Source, Size);
  else if (Target)
    read(Target, From, Size);
  else if (Source)
    write(To, Source, Size);
  else
    relay(To, From, Size);
}

uint64_t update(acp_ga_t At, const WordUpdate &How) {
  if (At % How.Size)
    refuse("global address %p is not aligned to its %d bytes",
           reinterpret_cast<void *>(At), How.Size);
  return perform({At, How.Size, Request::Update}, Buffer::of(How));
}

acp_ga_t allocate(size_t Size, int Owner, bool IsCleared) {
  return perform(
      {GlobalAddress::of(Owner, 0, 0), Size, Request::Allocate, IsCleared});
}

acp_ga_t allocateOrRefuse(size_t Size, int Owner) {
  const acp_ga_t Block = allocate(Size, Owner);
  if (!Block)
    refuse("the heap of rank %d has no room for %zu more bytes; make it larger "
           "with --heap-size",
           Owner, Size);
  return Block;
}

void release(acp_ga_t Block) {
  if (Block)
    perform({Block, 0, Request::Release});
}

[[gnu::noinline]] Fetched::Fetched(acp_element_t From) : Size(From.size) {
  Data = Size <= sizeof Short ? reinterpret_cast<char *>(Short)
                              : Long.bytes(Size).Address;
  read(Data, From.ga, Size);
}

bool Fetched::equals(acp_element_t Other) const {
  return Size == Other.size &&
         __builtin_memcmp(Data, Fetched(Other).data(), Size) == 0;
}

} // namespace mpi2gpu::acp
