#include "core/WatchedMemory.h"

namespace mpi2gpu::core::watched {
namespace {

using far::Arguments;
using far::Service;

/// What is stored, or the `WordUpdate`, is the payload.
struct Access {
  enum Action : uint8_t { Store, Load, Update };

  char *Target;
  int Owner;
  Action Kind;
  /// Of a load.
  uint8_t Size;
};

} // namespace

platform::Watch detail::Watch;
Atomic<uint32_t> detail::IsExposed;

static void alert(int Owner) {
  platform::copyOf(detail::Watch, Owner).alert(Owner);
}

[[gnu::noinline]] static void putFar(int Owner, char *Target,
                                     const Buffer &Data) {
  const bool IsLong = Data.Size >= far::ShortestBulk;
  if (IsLong)
    core::put(Owner, Buffer::bytes(Target, Data.Size), Data);
  far::request(Owner, Service::Watched,
               Arguments::of(Access{Target, Owner, Access::Store}),
               IsLong ? Buffer{} : Data);
}

void put(int Owner, char *Target, const void *Source, size_t Size) {
  if (!platform::isNear(Owner))
    return putFar(Owner, Target, Buffer::bytes(Source, Size));
  copyAtOnce(Target, Source, Size);
  alert(Owner);
}

[[gnu::noinline]] static void getFar(const Buffer &Data, int Owner,
                                     const char *Source) {
  const Buffer Remote = Buffer::bytes(Source, Data.Size);
  if (Data.Size > sizeof(uint64_t))
    return core::get(Data, Owner, Remote);
  const Access Given{Remote.Address, Owner, Access::Load, uint8_t(Data.Size)};
  far::request(Owner, Service::Watched, Arguments::of(Given), {}, Data);
}

void get(void *Target, int Owner, const char *Source, size_t Size) {
  if (!platform::isNear(Owner))
    return getFar(Buffer::bytes(Target, Size), Owner, Source);
  copyAtOnce(Target, Source, Size);
  platform::fence(Acquire);
}

[[gnu::always_inline]] static uint64_t updateNear(const WordUpdate &How,
                                                  int Owner, char *Target) {
  const uint64_t Former = updateWordNear(How, Target);
  if (How.Op != WordUpdate::Load)
    alert(Owner);
  return Former;
}

[[gnu::noinline]] static uint64_t updateFar(WordUpdate How, int Owner,
                                            char *Target, bool Fetches) {
  uint64_t Former = 0;
  far::request(Owner, Service::Watched,
               Arguments::of(Access{Target, Owner, Access::Update}),
               Buffer::of(How), Fetches ? Buffer::of(Former) : Buffer{});
  return Former;
}

uint64_t fetchAndUpdate(const WordUpdate &How, int Owner, char *Target) {
  if (!platform::isNear(Owner))
    return updateFar(How, Owner, Target, /*Fetches=*/true);
  const uint64_t Former = updateNear(How, Owner, Target);
  platform::fence(Acquire);
  return Former;
}

void update(const WordUpdate &How, int Owner, char *Target) {
  if (platform::isNear(Owner))
    updateNear(How, Owner, Target);
  else
    updateFar(How, Owner, Target, /*Fetches=*/false);
}

void expose(int Owner) {
  Atomic<uint32_t> &Flag = platform::copyOf(detail::IsExposed, Owner);
  if (!Flag.load(Relaxed) && !Flag.exchange(1, Relaxed))
    alert(Owner);
}

/// Any word may be a flag, round which its sender may have fenced.
static void serve(const far::Packet &Request) {
  const auto [Target, Owner, Kind, Size] = Request.Given.as<Access>();
  const Buffer Data = Request.payload();
  uint64_t Found = 0;
  platform::fence(AcquireRelease);
  if (Kind == Access::Store) {
    copyAtOnce(Target, Data.Address, Data.Size);
    return alert(Owner);
  }
  if (Kind == Access::Load)
    copyAtOnce(&Found, Target, Size);
  else
    Found = updateNear(*reinterpret_cast<WordUpdate *>(Data.Address), Owner,
                       Target);
  platform::fence(AcquireRelease);
  if (!Request.Sender)
    return;
  far::Parcel &Answer =
      far::makeAnswer(Request, Kind == Access::Load ? Size : sizeof Found);
  copy(Answer.Payload, Buffer::of(Found));
  far::submit(Answer);
}

void open() {
  openGlobalMemory();
  far::offer(Service::Watched, serve);
}

} // namespace mpi2gpu::core::watched
