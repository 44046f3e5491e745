// A meeting climbs a tree of radix 4 and comes down again. Every word has one
// writer, so it takes no read-modify-write.
//
// Going up, a member waits for the posts of its children, combines them into
// its own, and publishes that. The roots of the last level, four at most, then
// read each other's posts, which spares a small team the way down. The others
// wait for their parent's outcome. With 10 members, by position:
//
//        0  <---->  4  <---->  8
//      1 2 3      5 6 7        9
//
// Positions count from the last member. A parent thus comes after its children,
// and can combine in place in the members' order: parent = child op parent. The
// tree depends on the size alone, so every run and device gives the same bits.

#include "core/Team.h"

#include "platform/Report.h"

namespace mpi2gpu::core {

constexpr uint32_t Radix = 4;

static Seat JobSeat{};
static Seat LoneSeat{};
static uint32_t TeamsCreated;

TeamHome *TeamHome::create(Group Members) {
  auto *Home = static_cast<TeamHome *>(allocateOrAbort(
      sizeof(TeamHome) + Members.size() * sizeof(Seat), alignof(TeamHome)));
  Home->References.store(Members.size(), Relaxed);
  // The creator's rank makes it unique without anyone's agreement.
  Home->Context = uint64_t(platform::rank() + 1) << 40 |
                  ++TeamsCreated * Team::ContextCount;
  Home->Members = Members;
  return Home;
}

[[gnu::noinline]] void Team::settle(Group All, int Place, uint64_t FirstContext,
                                    Seat &First, size_t Stride) {
  Members = All;
  Index = Place;
  Meetings = 0;
  Context = FirstContext;
  Seats = reinterpret_cast<char *>(&First);
  SeatStride = Stride;
  for (TopSpan = 1; TopSpan * Radix < uint32_t(size());)
    TopSpan *= Radix;
}

void Team::joinJob() {
  settle(Group({0, 1, platform::rankCount()}), platform::rank(), 0,
         platform::copyOf(JobSeat, 0), platform::launch().GlobalsStride);
}

void Team::joinAlone() {
  settle(Group({platform::rank(), 1, 1}), 0, ContextCount, LoneSeat, 0);
}

void Team::join(TeamHome &Shared, int Place) {
  Home = &Shared;
  settle(Home->Members, Place, Home->Context,
         *reinterpret_cast<Seat *>(Home + 1), sizeof(Seat));
  Seat &Mine = seatOf(Index);
  Mine.Posts[0].Meeting.store(0, Relaxed);
  Mine.Posts[1].Meeting.store(0, Relaxed);
  Mine.Outcome.Meeting.store(0, Relaxed);
}

void Team::leave() {
  if (Home && Home->References.fetchSub(1, AcquireRelease) == 1) {
    Members.release();
    platform::release(Home);
  }
}

[[noreturn, gnu::noinline, gnu::cold]] static void
abortForMismatch(const Post &Mine, const Post &Theirs, int TheirRank) {
  const char *TheirCall = platform::copyOf(CurrentCall, TheirRank);
  Agenda A = Mine.Purpose, B = Theirs.Purpose;
  platform::abortJob(
      1,
      "mismatched collectives: rank %d is in %s while rank %d is in %s%s. The "
      "members of a communicator must make the same collective calls in the "
      "same order",
      TheirRank, TheirCall, platform::rank(), CurrentCall,
      A.Kind != B.Kind   ? ""
      : A.Root != B.Root ? " with another root"
      : A.Op != B.Op     ? " with another operator"
                         : " with another amount of data");
}

const Post &Team::awaitPost(int Member, const Post &Mine) const {
  const Post &Theirs = postOf(Member, Meetings);
  awaitValue(Theirs.Meeting, Meetings);
  if (__builtin_bit_cast(uint32_t, Theirs.Purpose) !=
          __builtin_bit_cast(uint32_t, Mine.Purpose) ||
      (Mine.Purpose.Kind >= Agenda::Allgather && Theirs.Size != Mine.Size))
    abortForMismatch(Mine, Theirs, Members[Member]);
  return Theirs;
}

void Team::wake(int Member) const { platform::wake(Members[Member]); }

[[gnu::noinline]] const char *Team::gather(Agenda Purpose, size_t Size,
                                           const Reduction *Combine,
                                           size_t Count) {
  const uint32_t Meeting = ++Meetings;
  const uint32_t Last = size() - 1;
  const uint32_t Position = Last - Index;
  Post &Mine = postOf(Index, Meeting);
  Post &Outcome = seatOf(Index).Outcome;
  Mine.Purpose = Purpose;
  Mine.Size = Size;

  uint32_t Span = 1;
  for (; Span < TopSpan && !(Position & (Span * Radix - 1)); Span *= Radix) {
    uint32_t End = min(Position + Span * Radix, Last + 1);
#pragma clang loop unroll(disable)
    for (uint32_t Child = Position + Span; Child < End; Child += Span) {
      const Post &Theirs = awaitPost(Last - Child, Mine);
      if (Combine)
        (*Combine)(Theirs.Data, Mine.Data, Count);
    }
  }
  Mine.Meeting.store(Meeting, Release);

  if (Span < TopSpan) {
    int Parent = Last - (Position & ~(Span * Radix - 1));
    wake(Parent);
    awaitValueSlowly(seatOf(Parent).Outcome.Meeting, Meeting);
  } else {
#pragma clang loop unroll(disable)
    for (uint32_t Top = 0; Top <= Last; Top += Span)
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

  if (Span > 1)
    Outcome.Meeting.store(Meeting, Release);
  for (Span /= Radix; Span > 0; Span /= Radix) {
    uint32_t End = min(Position + Span * Radix, Last + 1);
#pragma clang loop unroll(disable)
    for (uint32_t Child = Position + Span; Child < End; Child += Span)
      wake(Last - Child);
  }
  return seatOf(Last - (Position & ~(TopSpan - 1))).Outcome.Data;
}

void duplicate(Team &Parent, Team &Copy) {
  TeamHome *Home = nullptr;
  if (Parent.index() == 0)
    Home = TeamHome::create(Parent.members().retained());
  Copy.join(*Parent.share({Agenda::Duplicate}, 0, Home), Parent.index());
  Parent.meet({Agenda::Duplicate});
}

} // namespace mpi2gpu::core
