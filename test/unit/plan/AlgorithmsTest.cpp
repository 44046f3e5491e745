// Gives the checker every algorithm, for 1 to 70 members.

#include "Checker.h"

#include <algorithm>
#include <gtest/gtest.h>
#include <random>

namespace mpi2gpu::plan {
namespace {

/// Every combination of these is tried. The rest of a case is drawn.
enum Trait { InPlace = 1, Varied = 2, Ordered = 4, Spread = 8, TwoGroups = 16 };

bool isOneOf(const Operation &Kind,
             std::initializer_list<const Operation *> Kinds) {
  return std::ranges::count(Kinds, &Kind) > 0;
}

bool isReduction(const Operation &Kind) {
  return isOneOf(Kind,
                 {&Reduce, &Allreduce, &ReduceScatter, &Scan, &ExclusiveScan});
}

bool canHave(const Operation &Kind, int Size, int Traits) {
  const bool IsPlain = isOneOf(Kind, {&Barrier, &Broadcast});
  if (Traits & TwoGroups &&
      (Size == 1 || Traits & (InPlace | Spread) ||
       isOneOf(Kind, {&Neighbour, &Scan, &ExclusiveScan})))
    return false;
  if (Traits & InPlace && (IsPlain || &Kind == &Neighbour))
    return false;
  if (Traits & Varied &&
      (IsPlain || (isReduction(Kind) && &Kind != &ReduceScatter)))
    return false;
  return !(Traits & Ordered) || isReduction(Kind);
}

class Case {
public:
  Case(const Operation &Kind, int Size, int Traits)
      : Kind(Kind), Size(Size), Traits(Traits), Random(Size * 32 + Traits),
        Team(Size), Arrays(Size), Patterns(Size) {
    Terms Agreed;
    Agreed.Unit = draw(4) ? 64 : 8;
    Agreed.Commutes = !(Traits & Ordered);
    Agreed.IsVaried = Traits & Varied;
    Agreed.SegmentBytes = Agreed.Unit * (draw(3) ? 4 * Size : Size / 2 + 1);
    Agreed.MostPeers = isOneOf(Kind, {&Gather, &Scatter}) ? 16 : Size;
    Agreed.Scale =
        Agreed.Unit *
        draw(isReduction(Kind) || &Kind == &Broadcast ? 2 * Size + 2 : 4);
    for (int First = 0; Traits & Spread && First < Size; First += 1 + draw(12))
      Starts.push_back(First);
    Starts.push_back(Size);
    Agreed.Machine = {Starts.data(), std::max(int(Starts.size()) - 1, 1)};
    castMembers(Agreed);
    if (&Kind == &Neighbour)
      drawEdges();
    else if (&Kind == &ReduceScatter)
      drawShares();
    else if (Traits & Varied)
      drawBlocks();
    for (Problem &Task : Team) {
      Patterns[Task.Self] = Task;
      Task.Mates =
          &Patterns[Traits & Spread ? Starts[Task.Machine.find(Task.Self)] : 0];
    }
  }

  const std::vector<Problem> &team() const { return Team; }

private:
  struct Storage {
    std::vector<size_t> Sizes[2];
    std::vector<int> Neighbours[2];
  };

  int draw(int Bound) { return int(Random() % Bound); }
  size_t drawSize() {
    return Traits & Varied ? draw(4) * Team[0].Unit : Team[0].Scale;
  }

  void castMembers(const Terms &Agreed) {
    const Span First{0, Traits & TwoGroups ? 1 + draw(Size - 1) : Size};
    const Span Second =
        First.Size < Size ? Span{First.Size, Size - First.Size} : First;
    const bool IsRooted =
        isOneOf(Kind, {&Broadcast, &Gather, &Scatter, &Reduce});
    Root = draw(Size);
    for (int Self = 0; Self < Size; ++Self) {
      const Cast Roles = First.holds(Self) ? Cast{Self, First, Second}
                                           : Cast{Self, Second, First};
      Team[Self] = {Roles, {{Agreed.Scale}, {Agreed.Scale}}, Agreed};
      const bool StandsBy = Self != Root && !Roles.Peers.holds(Root);
      Team[Self].Root = StandsBy ? Cast::Bystander : Root;
      Team[Self].InPlace = Traits & InPlace && (!IsRooted || Self == Root);
    }
  }

  void drawBlocks() {
    for (Problem &Task : Team)
      for (std::vector<size_t> &Sizes : Arrays[Task.Self].Sizes)
        Sizes.resize(Task.Peers.Size);
    for (Problem &From : Team) {
      const size_t Same = drawSize();
      for (int Out = 0; Out < From.Peers.Size; ++Out) {
        const int To = From.Peers.First + Out, In = From.Self - From.Own.First;
        size_t Bytes = isOneOf(Kind, {&Gather, &Allgather}) ? Same : drawSize();
        if (&Kind == &Alltoall && From.InPlace && To < From.Self)
          Bytes = Arrays[To].Sizes[0][In];
        Arrays[From.Self].Sizes[0][Out] = Arrays[To].Sizes[1][In] = Bytes;
        if (From.Self == Root)
          Team[To].Receive.Bytes = Bytes;
      }
      From.Send.Bytes = Same;
    }
    for (Problem &Task : Team) {
      if (isOneOf(Kind, {&Scatter, &Alltoall}))
        Task.Send.Sizes = Arrays[Task.Self].Sizes[0].data();
      if (&Kind != &Scatter)
        Task.Receive.Sizes = Arrays[Task.Self].Sizes[1].data();
    }
  }

  /// Both groups share out the same amount.
  void drawShares() {
    const size_t Unit = Team[0].Unit;
    const int Others =
        Traits & TwoGroups && !(Traits & Varied) ? Team[0].Peers.Size : draw(4);
    const size_t Count = Team[0].Own.Size * Others;
    for (Problem &Task : Team) {
      Task.Scale = Count * Unit;
      Task.Send.Bytes = Task.Receive.Bytes = Task.Scale / Task.Own.Size;
      if (!(Traits & Varied))
        continue;
      std::vector<size_t> &Shares = Arrays[Task.Own.First].Sizes[0];
      if (Shares.empty()) {
        Shares.resize(Task.Own.Size);
        for (size_t Element = 0; Element < Count; ++Element)
          Shares[draw(Task.Own.Size)] += Unit;
      }
      Task.Send.Sizes = Shares.data();
      Task.Receive.Bytes = Shares[Task.Self - Task.Own.First];
    }
  }

  /// With loops, repeated edges, and ends that lead nowhere.
  void drawEdges() {
    for (int Edge = 0; Edge < 4 * Size; ++Edge) {
      const int Ends[] = {draw(Size + 1) - 1, draw(Size + 1) - 1};
      const size_t Bytes = drawSize();
      for (int End = 0; End < 2; ++End)
        if (Ends[End] >= 0) {
          Arrays[Ends[End]].Neighbours[End].push_back(Ends[1 - End]);
          Arrays[Ends[End]].Sizes[End].push_back(Bytes);
        }
    }
    for (Problem &Task : Team)
      for (int End = 0; End < 2; ++End) {
        const Storage &Its = Arrays[Task.Self];
        (End ? Task.Receive : Task.Send) = {
            Task.Scale, Traits & Varied ? Its.Sizes[End].data() : nullptr,
            Its.Neighbours[End].data(), int(Its.Neighbours[End].size())};
      }
  }

  const Operation &Kind;
  int Size;
  int Traits;
  int Root = 0;
  std::minstd_rand Random;
  std::vector<Problem> Team;
  std::vector<Storage> Arrays;
  std::vector<Pattern> Patterns;
  std::vector<int> Starts;
};

using Algorithms = testing::TestWithParam<const Operation *>;

TEST_P(Algorithms, AreRightFor1To70Members) {
  const Operation &Kind = *GetParam();
  const Model Costs{{200, 20, 0.1}, {2000, 300, 0.2}, 0.1};
  std::vector<int> Runs(Kind.AlgorithmCount);
  for (int Size = 1; Size <= 70; ++Size)
    for (int Traits = 0; Traits < 2 * TwoGroups; ++Traits) {
      if (!canHave(Kind, Size, Traits))
        continue;
      SCOPED_TRACE(testing::Message() << Size << " members, traits " << Traits);
      const Case Drawn(Kind, Size, Traits);
      const std::vector<Problem> &Team = Drawn.team();
      for (const Problem &Task : Team)
        ASSERT_EQ(&choose(Kind, Task, Costs, nullptr),
                  &choose(Kind, Team[0], Costs, nullptr));
      for (int Index = 0; Index < Kind.AlgorithmCount; ++Index) {
        const Algorithm &Method = *Kind.Algorithms[Index];
        const int Willing = std::ranges::count_if(Team, Method.Applies);
        ASSERT_TRUE(Willing == Size || (Willing == 0 && Index > 0))
            << Method.Name;
        if (Willing == 0)
          continue;
        ASSERT_EQ(findFlaw(Kind, Method, Team), "") << Method.Name;
        ++Runs[Index];
      }
    }
  EXPECT_GE(std::ranges::min(Runs), 50);
}

INSTANTIATE_TEST_SUITE_P(, Algorithms, testing::ValuesIn(Operations),
                         [](const auto &Each) { return Each.param->Name; });

} // namespace
} // namespace mpi2gpu::plan
