#include "core/Spread.h"

#include "core/Leaders.h"

namespace mpi2gpu::core {

/// No leader has a larger temporary array; longer ones go segment by segment.
constexpr size_t SegmentBytes = 1 << 20;

/// The index among the near members of one that is near.
static int nearIndexOf(const Team &All, int Member) {
  return All.spread().Lie.Places.findInRising(Member);
}

[[gnu::noinline]] void broadcastAcross(Team &All, Agenda Purpose,
                                       Collective &Call) {
  Team &Near = All.near();
  const int RootRank = All.members()[Call.Root];
  const bool HasRoot = platform::isNear(RootRank);
  const int Source = HasRoot ? nearIndexOf(All, Call.Root) : 0;
  Buffer Data = Call.Receive[0];
  if (HasRoot)
    broadcastNear(Near, Purpose, Source, Data, Call);
  if (Near.index() == 0) {
    const Leaders Others(All, Purpose);
    const size_t Sent = Others.broadcast(Others.positionNear(RootRank), Data);
    Call.Fit.note(Sent, Data.Size);
    Data.Size = min(Data.Size, Sent);
  }
  if (!HasRoot)
    broadcastNear(Near, Purpose, Source, Data, Call);
}

void Team::shareAcross(Agenda Purpose, int Root, const Buffer &Value) {
  Collective Call{.Receive = Blocks::bytes(Value.Address, Value.Size),
                  .Root = Root};
  broadcastAcross(*this, Purpose, Call);
}

[[gnu::noinline]] void reduceAcross(Team &All, Agenda Purpose,
                                    const Collective &Call) {
  Team &Near = All.near();
  const bool Leads = Near.index() == 0;
  const Layout &Type = *Call.Combine.Type;
  const size_t Total = Call.Send.Count;
  const size_t Segment = Scratch::countWithin(SegmentBytes, Type);
  Scratch Room;
  Collective Part{.Send = Call.Send, .Combine = Call.Combine};
  for (size_t First = 0; First < Total; First += Segment) {
    const size_t Count = min(Segment, Total - First);
    char *Result = Leads ? Room.array(Count, Type) : nullptr;
    Part.Send.Address = elementAt(Call.Send.Address, First, Type);
    Part.Send.Count = Count;
    Part.Receive = {Result, &Type};
    reduceToRoot(Near, Purpose, Part);
    if (Leads)
      Leaders(All, Purpose).allreduce(&Call.Combine, Result, Count);
    auto [To, From] =
        Call.shareOf(Near.share(Purpose, 0, Result), First, Count);
    copy(To, From);
    Near.meet(Purpose);
  }
}

/// The leaders' records travel with their members' indices, since the members
/// of a device may be anywhere in the team.
static void gatherAcross(Team &All, Agenda Purpose, char *Table,
                         const void *Record, size_t Size) {
  Team &Near = All.near();
  const bool Leads = Near.index() == 0;
  const size_t Step = sizeof(uint64_t) + Size;
  const size_t Bytes = All.size() * Step;
  char *List =
      Near.share(Purpose, 0, Leads ? allocateArray<char>(Bytes) : nullptr);
  char *Entry = List + Near.index() * Step;
  *reinterpret_cast<uint64_t *>(Entry) = All.index();
  platform::copy(Entry + sizeof(uint64_t), Record, Size);
  Near.meet(Purpose);
  if (Leads)
    Leaders(All, Purpose)
        .allgather(Buffer::bytes(List, Bytes), 0, Near.size() * Step);
  Near.meet(Purpose);
  for (; Entry < List + Bytes; Entry += Near.size() * Step)
    platform::copy(Table + *reinterpret_cast<uint64_t *>(Entry) * Size,
                   Entry + sizeof(uint64_t), Size);
  Near.meet(Purpose);
  if (Leads)
    platform::release(List);
}

void *gatherTable(Team &All, Agenda Purpose, const void *Record, size_t Size) {
  Team &Near = All.near();
  char *Table = Near.share(
      Purpose, 0,
      Near.index() == 0 ? allocateArray<char>(All.size() * Size) : nullptr);
  if (All.isSpread()) {
    gatherAcross(All, Purpose, Table, Record, Size);
  } else {
    platform::copy(Table + All.index() * Size, Record, Size);
    All.meet(Purpose);
  }
  return Table;
}

} // namespace mpi2gpu::core
