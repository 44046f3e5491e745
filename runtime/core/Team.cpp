// A meeting climbs a tree of radix 4 and comes down again. Every word has one
// writer, so it takes no read-modify-write.
//
// Going up, a member waits for the posts of its children, combines them into
// its own, and publishes that. The roots of the last level, four at most, then
// read each other's posts, which spares a small team the way down. The others
// wait for their parent's outcome, or where nobody needs waking, for their
// root's. With 10 members, by position:
//
//        0  <---->  4  <---->  8
//      1 2 3      5 6 7        9
//
// Positions count from the last member. A parent thus comes after its children,
// and can combine in place in the members' order: parent = child op parent. The
// tree depends on the size alone, so every run and device gives the same bits.
// The edges within a warp need no posts (Huddle.h).

#include "core/Team.h"

#include "core/Huddle.h"

namespace mpi2gpu::core {

static Seat JobSeat{};
static Seat LoneSeat{};
/// For other ranks to read. `CurrentCall` is cheaper while none can.
static const char *CallAtMeeting;

[[gnu::noinline]] void Team::settle(Group All, int Place, uint64_t FirstContext,
                                    Seat &First, size_t Stride) {
  Members = All;
  Index = Place;
  Meetings = 0;
  Context = FirstContext;
  Seats = reinterpret_cast<char *>(&First);
  SeatStride = Stride;
  Far = nullptr;
  for (TopSpan = 1; TopSpan * Radix < uint32_t(size());)
    TopSpan *= Radix;
}

/// This team has been settled on the near members' seats, and hands them over.
[[gnu::noinline]] void Team::spreadOver(const Distribution &Lie,
                                        int NearIndex) {
  Far = new Spread{.Near = {}, .Lie = Lie};
  Far->Near.settle(Lie.Near, NearIndex, Context, seatOf(0), SeatStride);
}

void Team::joinJob() { joinJob(JobSeat, JobTeam::Mpi); }

void Team::joinJob(Seat &Own, JobTeam Which) {
  const abi::Launch &Launch = platform::launch();
  const int First = Launch.FirstRank, NearIndex = platform::rank() - First;
  settle(Group({0, 1, platform::rankCount()}), platform::rank(),
         uint64_t(Which) * ContextCount, platform::copyOf(Own, First),
         Launch.GlobalsStride);
  if (Launch.DeviceCount == 1)
    return;
  const Group Near({First, 1, int(Launch.DeviceRankCount)});
  spreadOver(NearIndex == 0 ? Distribution::of(Members)
                            : Distribution{Near, Near, {}, 0, true},
             NearIndex);
}

void Team::joinAlone() {
  settle(Group({platform::rank(), 1, 1}), 0, ContextCount, LoneSeat, 0);
}

void Team::join(TeamHome &Shared, int Place) {
  Home = &Shared;
  settle(Home->Members, Place, Home->Context,
         *reinterpret_cast<Seat *>(Home + 1), sizeof(Seat));
  if (Home->Lie.Leaders.size() > 1)
    spreadOver(Home->Lie, Home->Lie.Places.findInRising(Place));
  Seat &Mine = seatOf(near().Index);
  Mine.Posts[0].Meeting.store(0, Relaxed);
  Mine.Posts[1].Meeting.store(0, Relaxed);
  Mine.Outcome.Meeting.store(0, Relaxed);
}

void Team::leave() {
  delete Far;
  if (Home && Home->References.fetchSub(1, AcquireRelease) == 1) {
    Members.release();
    Home->Lie.release();
    platform::release(Home);
  }
}

[[noreturn, gnu::noinline, gnu::cold]] static void
abortAtMeeting(const Post &Mine, const Post &Theirs, int TheirRank) {
  abortForMismatch({platform::rank(), Mine.Purpose, Mine.Size, CurrentCall},
                   {TheirRank, Theirs.Purpose, Theirs.Size,
                    platform::copyOf(CallAtMeeting, TheirRank)});
}

const Post &Team::awaitPost(int Member, const Post &Mine) const {
  const Post &Theirs = postOf(Member, Meetings);
  awaitValue(Theirs.Meeting, Meetings);
  if (Theirs.Purpose != Mine.Purpose ||
      (Mine.Purpose.Kind >= Agenda::Allgather && Theirs.Size != Mine.Size))
    abortAtMeeting(Mine, Theirs, Members[Member]);
  return Theirs;
}

void Team::wake(int Member) const {
  if (platform::NeedsWaking)
    platform::wake(Members[Member]);
}

[[gnu::noinline]] const char *Team::gatherNear(Agenda Purpose, size_t Size,
                                               const Reduction *Combine,
                                               size_t Count) {
  const uint32_t Meeting = ++Meetings;
  const uint32_t Last = size() - 1;
  const uint32_t Position = Last - Index;
  Post &Mine = postOf(Index, Meeting);
  Post &Outcome = seatOf(Index).Outcome;
  Post &Final = seatOf(Last - (Position & ~(TopSpan - 1))).Outcome;
  Mine.Purpose = Purpose;
  Mine.Size = Size;

  const Huddle InStep(*this, Seats, Purpose, Size, Combine, Count);
  InStep.climb(Meeting, TopSpan);

  uint32_t Span = 1;
  for (; Span < TopSpan && isParent(Position, Span); Span *= Radix) {
    uint32_t End = min(Position + Span * Radix, Last + 1);
#pragma clang loop unroll(disable)
    for (uint32_t Child = InStep.firstChildOutside(Span); Child < End;
         Child += Span) {
      const Post &Theirs = awaitPost(Last - Child, Mine);
      if (Combine)
        (*Combine)(Theirs.Data, Mine.Data, Count);
    }
  }

  const uint32_t Parent = Position & ~(Span * Radix - 1);
  const bool IsCarried = InStep.isCarried(TopSpan);
  if (!IsCarried) {
    CallAtMeeting = CurrentCall;
    Mine.Meeting.store(Meeting, Release);
  }

  if (Span < TopSpan) {
    wake(Last - Parent);
    Post &Signal =
        platform::NeedsWaking ? seatOf(Last - Parent).Outcome : Final;
    if (!IsCarried || BackgroundWork)
      awaitValueSlowly(Signal.Meeting, Meeting);
  } else {
#pragma clang loop unroll(disable)
    for (uint32_t Top = 0; platform::NeedsWaking && Top <= Last; Top += Span)
      if (Top != Position)
        wake(Last - Top);
#pragma clang loop unroll(disable)
    for (uint32_t Top = 0; Top <= Last; Top += Span) {
      const Post &Theirs = awaitPost(Last - Top, Mine);
      if (Combine && Top == 0)
        copyShort(Outcome.Data, Theirs.Data, Size);
      else if (Combine)
        (*Combine)(Theirs.Data, Outcome.Data, Count);
    }
  }

  if (Span > 1 && (platform::NeedsWaking || Span == TopSpan))
    Outcome.Meeting.store(Meeting, Release);
  for (Span /= Radix; platform::NeedsWaking && Span > 0; Span /= Radix) {
    uint32_t End = min(Position + Span * Radix, Last + 1);
#pragma clang loop unroll(disable)
    for (uint32_t Child = Position + Span; Child < End; Child += Span)
      wake(Last - Child);
  }
  InStep.leave();
  return Final.Data;
}

void duplicate(Team &Parent, Team &Copy) {
  constexpr Agenda Purpose{Agenda::Duplicate};
  Team &Near = Parent.near();
  uint64_t Context = Near.index() == 0 ? newContext() : 0;
  if (Parent.isSpread())
    Context = Parent.share(Purpose, 0, Context);
  TeamHome *Home = nullptr;
  if (Near.index() == 0)
    Home = TeamHome::create(Parent.members().retained(), Context);
  Copy.join(*Near.share(Purpose, 0, Home), Parent.index());
  Near.meet(Purpose);
}

} // namespace mpi2gpu::core
