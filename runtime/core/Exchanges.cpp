// The collectives that only move data. Members post where their buffers are and
// meet, each does its own part of the copying, and they meet again so that the
// buffers may be reused. Data that fits in a post needs only the first meeting.

#include "core/Leaders.h"
#include "core/Spread.h"

namespace mpi2gpu::core {

[[gnu::noinline]] Buffer Blocks::varied(int Peer) const {
  if (Types)
    return Buffer::array(Buffer::advance(Address, Offsets[Peer]), Counts[Peer],
                         *Types[Peer]);
  return Buffer::array(elementAt(Address, Offsets[Peer], *Type), Counts[Peer],
                       *Type);
}

void Collective::move(const Buffer &To, const Buffer &From) {
  Fit.note(From.Size, To.Size);
  copy(To, From);
}

static Agenda rooted(Agenda::Business Kind, const Collective &Call) {
  return {.Kind = Kind, .Root = uint32_t(Call.Root)};
}

static bool fitsInPost(size_t Size) { return Size <= Post::Capacity; }

/// Posts the data itself if it fits, and otherwise where it is.
static void offer(Team &All, const Buffer &Data) {
  Post &Mine = All.nextPost();
  if (fitsInPost(Data.Size))
    copy(Buffer::of(Mine.Data), Data);
  else
    Mine.as<Buffer>() = Data;
}

static Buffer offered(Post &Theirs) {
  return fitsInPost(Theirs.Size) ? Buffer::bytes(Theirs.Data, Theirs.Size)
                                 : Theirs.as<Buffer>();
}

[[gnu::noinline]] void broadcastNear(Team &All, Agenda Purpose, int Root,
                                     const Buffer &Data, Collective &Call) {
  const bool IsRoot = All.index() == Root;
  if (IsRoot)
    offer(All, Data);
  Post &Roots = All.postOf(Root, All.meet(Purpose, Data.Size));
  if (!IsRoot)
    Call.move(Data, offered(Roots));
  if (!fitsInPost(Roots.Size))
    All.meet(Purpose);
}

void broadcast(Team &All, Collective &Call) {
  const Agenda Purpose = rooted(Agenda::Broadcast, Call);
  if (All.isSpread())
    broadcastAcross(All, Purpose, Call);
  else
    broadcastNear(All, Purpose, Call.Root, Call.Receive[0], Call);
}

void gather(Team &All, Collective &Call) {
  const Agenda Purpose = rooted(Agenda::Gather, Call);
  const Blocks Roots = All.share(Purpose, Call.Root, Call.Receive);
  if (!Call.InPlace)
    Call.move(Roots[All.index()], Call.Send[0]);
  All.meet(Purpose);
}

void scatter(Team &All, Collective &Call) {
  const Agenda Purpose = rooted(Agenda::Scatter, Call);
  const Blocks Roots = All.share(Purpose, Call.Root, Call.Send);
  if (!Call.InPlace)
    Call.move(Call.Receive[0], Roots[All.index()]);
  All.meet(Purpose);
}

/// Members start with themselves, so that they do not all turn to one at once.
template <typename Function>
static void forEachPeer(Team &All, Function Visit) {
  const int Self = All.index(), Size = All.size();
  int Peer = Self;
  do {
    Visit(Peer);
    Peer = Peer + 1 == Size ? 0 : Peer + 1;
  } while (Peer != Self);
}

/// Gathers at the first member on each device, so that the others make one
/// copy and not one a peer.
static void allgatherThroughFirst(Team &All, Collective &Call) {
  const Agenda Purpose{Agenda::Allgather};
  Team &Near = All.near();
  const int Self = All.index();
  const bool IsFirst = Near.index() == 0;
  const size_t Block = Call.Receive[0].Size;
  const Buffer Whole = Call.Receive.all(All.size());
  Near.nextPost().as<Blocks>() = Call.Receive;
  const Blocks Firsts = Near.postOf(0, Near.meet(Purpose, Block)).as<Blocks>();
  if (!IsFirst || !Call.InPlace)
    Call.move(Firsts[Self], Call.contribution(Self));
  Near.meet(Purpose);
  if (All.isSpread()) {
    if (IsFirst)
      Leaders(All, Purpose).allgather(Whole, Self * Block, Near.size() * Block);
    Near.meet(Purpose);
  }
  if (!IsFirst)
    copy(Whole, Firsts.all(All.size()));
  Near.meet(Purpose);
}

void allgather(Team &All, Collective &Call) {
  constexpr int ManyPeers = 32;
  const bool IsVaried = Call.Receive.Counts;
  if (All.isSpread() || (!IsVaried && All.size() > ManyPeers))
    return allgatherThroughFirst(All, Call);

  const Agenda Purpose{IsVaried ? Agenda::AllgatherVaried : Agenda::Allgather};
  const Buffer Mine = Call.contribution(All.index());
  offer(All, Mine);
  const uint32_t Meeting = All.meet(Purpose, Mine.Size);
  bool ReadsBuffers = false;
  forEachPeer(All, [&](int Peer) {
    Post &Theirs = All.postOf(Peer, Meeting);
    ReadsBuffers |= !fitsInPost(Theirs.Size);
    if (Peer != All.index() || !Call.InPlace)
      Call.move(Call.Receive[Peer], offered(Theirs));
  });
  if (ReadsBuffers)
    All.meet(Purpose);
}

[[gnu::noinline]] static void swap(Collective &Call, const Buffer &Mine,
                                   const Buffer &Theirs) {
  Call.Fit.note(max(Mine.Size, Theirs.Size), min(Mine.Size, Theirs.Size));
  alignas(16) char Held[256];
  const size_t Size = min(Mine.Size, Theirs.Size);
  for (size_t Done = 0; Done < Size; Done += sizeof Held) {
    size_t Length = min(sizeof Held, Size - Done);
    copy(Buffer::of(Held), Mine.slice(Done, Length));
    copy(Mine.slice(Done, Length), Theirs.slice(Done, Length));
    copy(Theirs.slice(Done, Length), Buffer::of(Held));
  }
}

void alltoall(Team &All, Collective &Call) {
  // Members that disagree about working in place are told so by the meeting.
  const Agenda Purpose{.Kind = Agenda::Alltoall, .Method = Call.InPlace};
  const int Self = All.index();
  All.nextPost().as<Blocks>() = Call.InPlace ? Call.Receive : Call.Send;
  const uint32_t Meeting = All.meet(Purpose);
  forEachPeer(All, [&](int Peer) {
    const Buffer Theirs = All.postOf(Peer, Meeting).as<Blocks>()[Self];
    if (!Call.InPlace)
      Call.move(Call.Receive[Peer], Theirs);
    // One of each pair swaps for both, and each member does half its pairs.
    else if (Peer != Self && (Peer < Self) == ((Peer + Self) % 2 == 0))
      swap(Call, Call.Receive[Peer], Theirs);
  });
  All.meet(Purpose);
}

} // namespace mpi2gpu::core
