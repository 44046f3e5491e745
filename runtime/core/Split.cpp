// Splitting a team is sorting its members' wishes, and every member does its
// own share of that. The wishes lie in one shared array. In each round, sixteen
// sorted runs become one: a member counts, by binary search, the wishes in the
// other fifteen that come before its own, and so knows where to put it.
//
// A million members take five rounds, and none of them does more than a few
// thousand steps or holds more than its share of the array.
//
// Each device of a spread team sorts all the wishes for itself.

#include "core/Spread.h"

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
static const Ballot *sort(Team &Near, size_t Size, Ballot *From, Ballot *To) {
  for (size_t Run = 1; Run < Size; Run *= Ways) {
    for (size_t Own = Near.index(); Own < Size; Own += Near.size()) {
      const Ballot Mine = From[Own];
      size_t Begin = Own & ~(Run * Ways - 1);
      size_t End = min(Begin + Run * Ways, Size);
      size_t Place = Begin;
      for (; Begin < End; Begin += Run)
        Place += countBefore(From + Begin, min(Run, End - Begin), Mine);
      To[Place] = Mine;
    }
    Near.meet(Splitting);
    Ballot *Merged = To;
    To = From;
    From = Merged;
  }
  return From;
}

namespace {

/// The members that wished for one colour, in their new order.
struct Party {
  const Group &Former;
  const Ballot *Ballots;
  int Size;

  [[gnu::noinline]] int operator[](int Index) const {
    return Former[Ballots[Index].index()];
  }
};

} // namespace

/// Where all members are near, each checks and sets its own place in the group.
/// Returns whether it is still to be set, once the home is there.
static bool makeHomeTogether(Team &Parent, const Party &Ranks, int Index,
                             Notice *Ours) {
  const int First = Ranks[0];
  const Progression Regular{First, Ranks.Size > 1 ? Ranks[1] - First : 1,
                            Ranks.Size};
  if (Ours && Index > 1 &&
      platform::rank() - Ranks[Index - 1] != Regular.Stride)
    Ours->IsIrregular.store(1, Relaxed);
  Parent.meet(Splitting);

  const bool IsIrregular = Ours && Ours->IsIrregular.load(Relaxed);
  if (Ours && Index == 0)
    Ours->Home = TeamHome::createNear(
        IsIrregular ? Group::withRoomFor(Ranks.Size) : Group(Regular));
  return IsIrregular;
}

/// Otherwise the first on each device lists them all. The parts of a team never
/// talk to each other, so they can have the same context.
static void makeHomeAlone(Team &Parent, const Party &Ranks, int Index,
                          Notice *Ours) {
  const uint64_t Context =
      Parent.share(Splitting, 0, Parent.index() == 0 ? newContext() : 0);
  if (!Ours)
    return;
  while (Index > 0)
    if (platform::isNear(Ranks[--Index]))
      return;
  GroupBuilder Members;
  for (; Index < Ranks.Size; ++Index)
    Members.append(Ranks[Index]);
  Ours->Home = TeamHome::create(Members.finish(), Context);
}

int split(Team &Parent, const Wish &Mine, Team &Part) {
  Team &Near = Parent.near();
  const size_t Size = Parent.size();
  const bool Owns = Near.index() == 0;
  const Ballot Own = Ballot::of(Mine, Parent.index());
  Ballot *Ballots = gatherTable(Parent, Splitting, Own);
  Ballot *Spare = Near.share(Splitting, 0,
                             Owns ? allocateArray<Ballot>(2 * Size) : nullptr);
  auto *Notices = reinterpret_cast<Notice *>(Spare + Size);
  Notices[Parent.index()].IsIrregular.store(0, Relaxed);

  const Ballot *Sorted = sort(Near, Size, Ballots, Spare);
  auto StartOf = [&](uint64_t Side) -> int {
    return countBefore(Sorted, Size, {uint64_t(Mine.Colour) * 2 + Side, 0});
  };
  const int Begin = StartOf(0);
  const int Index = countBefore(Sorted, Size, Own) - Begin;
  const int SideZeroSize = StartOf(1) - Begin;
  const Party Ranks{Parent.members(), Sorted + Begin, StartOf(2) - Begin};
  Notice *Ours = Mine.Colour != Wish::Nowhere ? &Notices[Begin] : nullptr;
  bool IsUnset = false;
  if (Parent.isSpread())
    makeHomeAlone(Parent, Ranks, Index, Ours);
  else
    IsUnset = makeHomeTogether(Parent, Ranks, Index, Ours);
  Near.meet(Splitting);

  if (Ours)
    Part.join(*Ours->Home, Index);
  if (IsUnset)
    Part.members().set(Index, platform::rank());
  Near.meet(Splitting);
  if (Owns) {
    platform::release(Ballots);
    platform::release(Spare);
  }
  return SideZeroSize;
}

} // namespace mpi2gpu::core
