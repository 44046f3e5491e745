// The collectives that compute. An array that fits in a post is reduced by the
// meeting itself.
//
// A longer one is reduced in slices. Each 64 neighbouring members divide the
// array between them, and each folds its slice of all 64 inputs into the
// accumulator of the last. In the next round 4,096 members do the same with 64
// accumulators, and so on. So all members work in every round, and up to 64
// need only one. The order of the operands depends on the team's size alone.
// Where few members run at a time, only as many take a slice, since long slices
// stream faster.

#include "core/Spread.h"
#include "platform/Errand.h"

namespace mpi2gpu::core {
namespace {

constexpr size_t Ways = 64;
/// No accumulator on the heap is larger; longer arrays go segment by segment.
constexpr size_t SegmentBytes = 1 << 20;
/// How much of a slice is finished at a time, so that it stays in the cache.
constexpr size_t ChunkBytes = 8192;
/// No slice is shorter, so that members do not share cache lines.
constexpr size_t LineBytes = 64;

/// A member's post: where the current segment starts in each of its arrays.
struct Arrays {
  const char *Input;
  char *Accumulator;
  char *Output;
};

/// The members to whose output the last round writes what it has finished.
struct Recipients {
  int Begin;
  int End;
};

class SlicedReduction {
public:
  SlicedReduction(Team &All, const Reduction &Combine, uint32_t Meeting)
      : All(All), Combine(Combine), Type(*Combine.Type), Meeting(Meeting) {}

  /// Positions count from the last member, as in a meeting.
  const Arrays &at(size_t Position) const {
    return All.postOf(All.size() - 1 - Position, Meeting).as<Arrays>();
  }

  /// This member's work in the round whose operands are `Step` members apart.
  void runRound(size_t Step, size_t Count, Recipients Told) const {
    const size_t Position = All.size() - 1 - All.index();
    const size_t Begin = Position & ~(Step * Ways - 1);
    const size_t End = min<size_t>(Begin + Step * Ways, All.size());
    const size_t Members = End - Begin;
    const size_t Spacing = Members / platform::mostAtOnce(Members);
    if ((Position - Begin) % Spacing)
      return;
    const size_t Line = Scratch::countWithin(LineBytes, Type);
    const size_t Slice =
        ((Count - 1) / (Line * (Members / Spacing)) + 1) * Line;
    const size_t Chunk = platform::isWorthDelegating(Slice * Type.Size)
                             ? Slice
                             : Scratch::countWithin(ChunkBytes, Type);

    size_t First = (Position - Begin) / Spacing * Slice;
    for (size_t Stop = min(First + Slice, Count); First < Stop;
         First += Chunk) {
      size_t Length = min(Chunk, Stop - First);
      const char *Result = fold(Begin, End, Step, First, Length);
      for (int Member = Told.Begin; Member < Told.End; ++Member)
        copyElements(All.postOf(Member, Meeting).as<Arrays>().Output, Result,
                     First, Length);
    }
  }

private:
  const char *fold(size_t Begin, size_t End, size_t Step, size_t First,
                   size_t Length) const {
    char *Accumulator = at(Begin).Accumulator;
    if (Step == 1)
      copyElements(Accumulator, at(Begin).Input, First, Length);
    for (size_t Next = Begin + Step; Next < End; Next += Step) {
      const char *Operand = Step == 1 ? at(Next).Input : at(Next).Accumulator;
      Combine(elementAt(Operand, First, Type),
              elementAt(Accumulator, First, Type), Length);
    }
    return Accumulator;
  }

  [[gnu::noinline]] void copyElements(char *To, const char *From, size_t First,
                                      size_t Length) const {
    if (To != From)
      copy(Buffer::array(elementAt(To, First, Type), Length, Type),
           Buffer::array(elementAt(From, First, Type), Length, Type));
  }

  Team &All;
  const Reduction &Combine;
  const Layout &Type;
  uint32_t Meeting;
};

} // namespace

[[gnu::noinline]] Collective::Share
Collective::shareOf(const char *Segment, size_t First, size_t Count) const {
  const Layout &Type = *Combine.Type;
  size_t Begin = max(First, ResultStart);
  size_t End = max(Begin, min(First + Count, ResultStart + Receive.Count));
  return {Buffer::array(elementAt(Receive.Address, Begin - ResultStart, Type),
                        End - Begin, Type),
          Buffer::array(elementAt(Segment, Begin - First, Type), End - Begin,
                        Type)};
}

/// `Form` says who gets the result. It is the purpose's kind, unless the team
/// is the near part of another.
[[gnu::noinline]] static void reduceInSlices(Team &All, const Collective &Call,
                                             Agenda Purpose,
                                             Agenda::Business Form) {
  const Layout &Type = *Call.Combine.Type;
  const size_t Size = All.size(), Total = Call.Send.Count;
  const bool AllGetAll = Form == Agenda::Allreduce;
  const bool Accumulates = (Size - 1 - All.index()) % Ways == 0;
  const size_t Segment =
      AllGetAll ? Total : Scratch::countWithin(SegmentBytes, Type);

  // A few outputs are written while the result is in the cache. Otherwise each
  // member fetches its own afterwards.
  Recipients Told{0, AllGetAll && Size <= Ways ? All.size() : 0};
  if (Form == Agenda::Reduce)
    Told = {Call.Root, Call.Root + 1};

  Scratch Room;
  for (size_t First = 0; First < Total; First += Segment) {
    const size_t Count = min(Segment, Total - First);
    char *Output = elementAt(Call.Receive.Address, First, Type);
    char *Accumulator =
        Accumulates && !AllGetAll ? Room.array(Count, Type) : Output;
    All.nextPost().as<Arrays>() = {elementAt(Call.Send.Address, First, Type),
                                   Accumulator, Output};
    SlicedReduction Work(All, Call.Combine,
                         All.meet(Purpose, Total * Type.Extent));
    for (size_t Step = 1; Step == 1 || Step < Size; Step *= Ways) {
      Work.runRound(Step, Count, Step * Ways >= Size ? Told : Recipients{});
      All.meet(Purpose);
    }
    if (Told.End == 0) {
      auto [To, From] = Call.shareOf(Work.at(0).Accumulator, First, Count);
      if (To.Address != From.Address)
        copy(To, From);
      All.meet(Purpose);
    }
  }
}

void reduceToRoot(Team &All, Agenda Purpose, const Collective &Call) {
  reduceInSlices(All, Call, Purpose, Agenda::Reduce);
}

[[gnu::noinline]] static void reduceAs(Agenda::Business Kind, Team &All,
                                       const Collective &Call) {
  const Agenda Purpose = Call.agenda(Kind);
  const Layout &Type = *Call.Combine.Type;
  const size_t Count = Call.Send.Count;
  bool StaysInExtent = Type.TrueLower == 0 && Type.TrueExtent <= Type.Extent;
  if (Count && (!StaysInExtent || Count * Type.Extent > Post::Capacity))
    return All.isSpread() ? reduceAcross(All, Purpose, Call)
                          : reduceInSlices(All, Call, Purpose, Kind);

  char *Posted = All.near().nextPost().Data;
  if (Type.IsDense)
    copyShort(Posted, Call.Send.Address, Count * Type.Size);
  else
    copy(Buffer::array(Posted, Count, Type), Call.Send.all(1));
  const char *Result = elementAt(
      All.meetAndReduce(Purpose, Call.Combine, Count), Call.ResultStart, Type);
  const size_t Wanted = Call.Receive.Count;
  if (Type.IsDense)
    copyShort(const_cast<void *>(Call.Receive.Address), Result,
              Wanted * Type.Size);
  else
    copy(Buffer::array(Call.Receive.Address, Wanted, Type),
         Buffer::array(Result, Wanted, Type));
}

void reduce(Team &All, Collective &Call) {
  reduceAs(Agenda::Reduce, All, Call);
}

void allreduce(Team &All, Collective &Call) {
  reduceAs(Agenda::Allreduce, All, Call);
}

void reduceScatter(Team &All, Collective &Call) {
  reduceAs(Agenda::ReduceScatter, All, Call);
}

} // namespace mpi2gpu::core
