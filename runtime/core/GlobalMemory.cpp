// A near rank's memory is used directly. For a far one, the operation travels
// to the courier there, which does the same.

#include "core/GlobalMemory.h"

namespace mpi2gpu::core {
namespace {

using far::Arguments;
using far::Service;

enum class Action : uint8_t { Get, Raise, Accumulate, Swap };

/// What all requests for memory begin with.
struct Access {
  char *Target;
  Action Kind;
};

struct Reading {
  char *Target;
  Action Kind;
  size_t Size;
  /// Where the data goes, if that is in one piece.
  char *Address;
};

struct Raising {
  Signal *Target;
  Action Kind;
  int Owner;
};

struct Accumulation {
  char *Target;
  Action Kind;
  Operator Op;
  Element Numbers;
  /// Of the element's layout.
  uint8_t Size, Extent, Head, Gap;
  bool IsDense;
  uint32_t Count;
  uint32_t Total;
};

struct Swapping {
  char *Target;
  Action Kind;
  uint8_t Size;
  uint64_t Expected;
  uint64_t Desired;
};

} // namespace

void put(int Owner, const Buffer &Remote, const Buffer &Local) {
  if (platform::isNear(Owner))
    return copy(Remote, Local);
  if (const size_t Size = min(Remote.Size, Local.Size))
    far::request(Owner, Service::Piece,
                 Arguments::of(far::Destination{nullptr, Remote.Address}),
                 Local.slice(0, Size));
}

void get(const Buffer &Local, int Owner, const Buffer &Remote) {
  if (platform::isNear(Owner))
    return copy(Local, Remote);
  if (const size_t Size = min(Remote.Size, Local.Size))
    far::request(Owner, Service::Memory,
                 Arguments::of(Reading{Remote.Address, Action::Get, Size,
                                       Local.Shape ? nullptr : Local.Address}),
                 {}, Local.slice(0, Size));
}

void Signal::raise(int Owner, Signal *At) {
  if (!platform::isNear(Owner))
    return far::request(Owner, Service::Memory,
                        Arguments::of(Raising{At, Action::Raise, Owner}));
  At->Count.fetchAdd(1, Release);
  platform::wake(Owner);
}

[[gnu::noinline]] static void accumulateFar(const Update &How, int Owner,
                                            char *Target, size_t Count,
                                            const Buffer &Operands,
                                            const Buffer &Former) {
  const Layout &Type = *How.Type;
  const size_t Most = far::LongestPayload / Type.Size;
  for (size_t Done = 0; Done < Count; Done += Most) {
    const size_t Length = min(Most, Count - Done);
    auto PartOf = [&](const Buffer &All) {
      return All.Size ? All.slice(Done * Type.Size, Length * Type.Size) : All;
    };
    const Accumulation Part{elementAt(Target, Done, Type),
                            Action::Accumulate,
                            How.Op,
                            How.Numbers,
                            uint8_t(Type.Size),
                            uint8_t(Type.Extent),
                            Type.Head,
                            Type.Gap,
                            Type.IsDense,
                            uint32_t(Length),
                            uint32_t(min<size_t>(How.Total, UINT32_MAX))};
    far::request(Owner, Service::Memory, Arguments::of(Part), PartOf(Operands),
                 PartOf(Former));
  }
}

void accumulate(const Update &How, int Owner, char *Target, size_t Count,
                const Buffer &Operands, const Buffer &Former) {
  if (platform::isNear(Owner))
    accumulateNear(How, Target, Count, Operands, Former);
  else
    accumulateFar(How, Owner, Target, Count, Operands, Former);
}

void fetchAndUpdate(const Update &How, int Owner, char *Target,
                    const void *Operand, void *Former) {
  if (platform::isNear(Owner))
    return fetchAndUpdateNear(How, Target, Operand, Former);
  accumulateFar(How, Owner, Target, 1,
                Buffer::array(Operand, Operand != nullptr, *How.Type),
                Buffer::array(Former, 1, *How.Type));
}

[[gnu::noinline]] int64_t updateInteger(Operator Op, int Owner, int64_t *Target,
                                        int64_t Operand) {
  static constexpr Layout Integer = Layout::dense(sizeof Operand);
  int64_t Former;
  fetchAndUpdate({Op, {{Number::Signed, sizeof Operand}}, &Integer, 1}, Owner,
                 reinterpret_cast<char *>(Target),
                 Op == Operator::Keep ? nullptr : &Operand, &Former);
  return Former;
}

void compareAndSwap(int Owner, char *Target, size_t Size, const void *Expected,
                    const void *Desired, void *Former) {
  if (platform::isNear(Owner))
    return compareAndSwapNear(Target, Size, Expected, Desired, Former);
  Swapping Request{Target, Action::Swap, uint8_t(Size)};
  copyShort(&Request.Expected, Expected, Size);
  copyShort(&Request.Desired, Desired, Size);
  far::request(Owner, Service::Memory, Arguments::of(Request), {},
               Buffer::bytes(Former, Size));
}

static void serveAccumulation(const far::Packet &Request) {
  const auto &Given = Request.Given.as<Accumulation>();
  const Layout Type{.Size = Given.Size,
                    .Extent = Given.Extent,
                    .Head = Given.Head,
                    .Gap = Given.Gap,
                    .IsDense = Given.IsDense};
  far::Parcel *Answer = Request.Sender
                            ? &far::makeAnswer(Request, Given.Count * Type.Size)
                            : nullptr;
  accumulateNear({Given.Op, Given.Numbers, &Type, Given.Total}, Given.Target,
                 Given.Count, Request.payload(),
                 Answer ? Answer->Payload : Buffer{});
  if (Answer)
    far::submit(*Answer);
}

static void serveSwap(const far::Packet &Request) {
  const auto &Given = Request.Given.as<Swapping>();
  far::Parcel &Answer = far::makeAnswer(Request, Given.Size);
  compareAndSwapNear(Given.Target, Given.Size, &Given.Expected, &Given.Desired,
                     Answer.Payload.Address);
  far::submit(Answer);
}

/// An atomic may be a flag or a lock, round which a near rank would fence.
static void serveFenced(far::Server &Serve, const far::Packet &Request) {
  platform::fence(platform::Sequential);
  Serve(Request);
  platform::fence(platform::Sequential);
}

static void serveMemory(const far::Packet &Request) {
  switch (Request.Given.as<Access>().Kind) {
  case Action::Get: {
    const auto &Given = Request.Given.as<Reading>();
    return far::stream(Request.From, {Request.Sender, Given.Address},
                       Buffer::bytes(Given.Target, Given.Size), nullptr);
  }
  case Action::Raise: {
    const auto &Given = Request.Given.as<Raising>();
    return Signal::raise(Given.Owner, Given.Target);
  }
  case Action::Accumulate:
    return serveFenced(serveAccumulation, Request);
  case Action::Swap:
    return serveFenced(serveSwap, Request);
  }
}

void openGlobalMemory() { far::offer(Service::Memory, serveMemory); }

} // namespace mpi2gpu::core
