// Splitting a team is sorting its members' wishes, and every member does its
// own share of that. The wishes lie in one shared array. In each round, sixteen
// sorted runs become one: a member counts, by binary search, the wishes in the
// other fifteen that come before its own, and so knows where to put it.
//
// A million members take five rounds, and none of them does more than a few
// thousand steps or holds more than its share of the array.

#include "core/Team.h"

namespace mpi2gpu::core {
namespace {

/// A wish and its member's index, as one 128-bit number.
struct Ballot {
  uint64_t High;
  uint64_t Low;

  static Ballot of(const Wish &Mine, uint32_t Index) {
    return {uint64_t(Mine.Colour) << 1 | Mine.Side,
            uint64_t(uint32_t(Mine.Key) ^ 1U << 31) << 32 | Index};
  }
  int index() const { return uint32_t(Low); }
  bool operator<(const Ballot &Other) const {
    return High != Other.High ? High < Other.High : Low < Other.Low;
  }
};

/// What the members of one colour tell each other, at the place of their first.
struct Notice {
  Atomic<uint32_t> IsIrregular;
  TeamHome *Home;
};
static_assert(sizeof(Notice) == sizeof(Ballot));

constexpr Agenda Splitting{Agenda::Split};
constexpr size_t Ways = 16;

} // namespace

[[gnu::noinline]] static size_t countBefore(const Ballot *Sorted, size_t Count,
                                            Ballot Mine) {
  // Wishes often come in order already.
  if (Sorted[Count - 1] < Mine)
    return Count;
  if (!(Sorted[0] < Mine))
    return 0;
  size_t Low = 1, High = Count - 1;
  while (Low < High) {
    size_t Middle = (Low + High) / 2;
    if (Sorted[Middle] < Mine)
      Low = Middle + 1;
    else
      High = Middle;
  }
  return Low;
}

/// Returns whichever of the two arrays ends up holding all ballots in order.
static const Ballot *sort(Team &All, Ballot Mine, Ballot *From, Ballot *To) {
  const size_t Size = All.size();
  From[All.index()] = Mine;
  All.meet(Splitting);
  for (size_t Run = 1; Run < Size; Run *= Ways) {
    size_t Begin = All.index() & ~(Run * Ways - 1);
    size_t End = min(Begin + Run * Ways, Size);
    size_t Place = Begin;
    for (; Begin < End; Begin += Run)
      Place += countBefore(From + Begin, min(Run, End - Begin), Mine);
    To[Place] = Mine;
    All.meet(Splitting);
    Ballot *Merged = To;
    To = From;
    From = Merged;
  }
  return From;
}

int split(Team &Parent, const Wish &Mine, Team &Part) {
  const size_t Size = Parent.size();
  const bool Owns = Parent.index() == 0;
  Ballot *Shared = Parent.share(
      Splitting, 0, Owns ? allocateArray<Ballot>(3 * Size) : nullptr);
  auto *Notices = reinterpret_cast<Notice *>(Shared + 2 * Size);
  Notices[Parent.index()].IsIrregular.store(0, Relaxed);

  const Ballot Own = Ballot::of(Mine, Parent.index());
  const Ballot *Sorted = sort(Parent, Own, Shared, Shared + Size);
  auto StartOf = [&](uint64_t Side) -> int {
    return countBefore(Sorted, Size, {uint64_t(Mine.Colour) * 2 + Side, 0});
  };
  const int Begin = StartOf(0);
  const int Index = countBefore(Sorted, Size, Own) - Begin;
  const int SideZeroSize = StartOf(1) - Begin;
  auto RankAt = [&](int At) {
    return Parent.members()[Sorted[Begin + At].index()];
  };
  Progression Ranks{RankAt(0), 1, StartOf(2) - Begin};
  if (Ranks.Length > 1)
    Ranks.Stride = RankAt(1) - Ranks.First;

  const bool Joins = Mine.Colour != Wish::Nowhere;
  Notice &Ours = Notices[Begin];
  if (Index > 1 && platform::rank() - RankAt(Index - 1) != Ranks.Stride)
    Ours.IsIrregular.store(1, Relaxed);
  Parent.meet(Splitting);

  const bool IsIrregular = Ours.IsIrregular.load(Relaxed);
  if (Joins && Index == 0)
    Ours.Home = TeamHome::create(IsIrregular ? Group::withRoomFor(Ranks.Length)
                                             : Group(Ranks));
  Parent.meet(Splitting);

  if (Joins) {
    Part.join(*Ours.Home, Index);
    if (IsIrregular)
      Part.members().set(Index, platform::rank());
  }
  Parent.meet(Splitting);
  if (Owns)
    platform::release(Shared);
  return SideZeroSize;
}

} // namespace mpi2gpu::core
