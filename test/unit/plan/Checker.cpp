#include "Checker.h"

#include <algorithm>
#include <bitset>
#include <span>
#include <stdexcept>
#include <utility>

namespace mpi2gpu::plan {
namespace {

void require(bool Holds, const char *Flaw) {
  if (!Holds)
    throw std::logic_error(Flaw);
}

using Members = std::bitset<128>;

/// An element: whose inputs are in it, and where in those it was.
struct Symbol {
  Members Givers;
  int First = 0, Last = 0;
  size_t Place = 0;
  /// Equal for equal operands in equal order and brackets.
  uint64_t Formula = 0;
};

struct Cell {
  Symbol Value;
  /// The last wait before its latest put, and the last batch that touched it.
  int ExposedSince = -1;
  int TouchedIn = -1;
};

struct Offer {
  Region Data;
  int Batch;
  Members Heard;
};

struct Member final : Schedule {
  void add(const Step &Next) override { Steps.push_back(Next); }

  std::span<Cell> cells(const Region &Part) {
    if (Part.Length == 0)
      return {};
    const std::vector<size_t> &Starts = BlockStarts[Part.In];
    require(size_t(Part.Block) + 1 < Starts.size(), "no such block");
    require(Part.Offset % Task->Unit == 0 && Part.Length % Task->Unit == 0,
            "an element is split");
    const size_t First = Starts[Part.Block] + Part.Offset / Task->Unit;
    const size_t End = MayRunOn ? Starts.back() : Starts[Part.Block + 1];
    require(First + Part.Length / Task->Unit <= End, "out of bounds");
    return std::span(Memory[Part.In]).subspan(First, Part.Length / Task->Unit);
  }
  std::span<Cell> block(Region::Space In, int Block) {
    const std::vector<size_t> &Starts = BlockStarts[In];
    return std::span(Memory[In])
        .subspan(Starts[Block], Starts[Block + 1] - Starts[Block]);
  }
  void addBlock(Region::Space In, size_t Bytes) {
    Memory[In].resize(Memory[In].size() + Bytes / Task->Unit);
    BlockStarts[In].push_back(Memory[In].size());
  }

  const Problem *Task = nullptr;
  std::vector<Step> Steps;
  std::vector<size_t> StageEnds;
  std::vector<Cell> Memory[3];
  std::vector<size_t> BlockStarts[3] = {{0}, {0}, {0}};
  bool MayRunOn = false;

  size_t Next = 0;
  int Waits = 0, Batches = 0, OpenPuts = 0;
  bool IsInBatch = false;
  /// By peer: this member's puts, and how many of them have been read.
  std::vector<std::vector<Offer>> Offers;
  std::vector<size_t> Taken;
  /// Those who are known here to have begun.
  Members Heard;
  /// Its batches and waits, as 'b' and 'w'.
  std::string Rhythm;
};

class Checker {
public:
  Checker(const Operation &Kind, const Algorithm &Method,
          const std::vector<Problem> &Tasks)
      : Kind(Kind), Method(Method), Team(Tasks.size()) {
    for (const Problem &Task : Tasks)
      prepare(Team[Task.Self], Task);
  }

  void check() {
    for (bool Moved = true; std::exchange(Moved, false);)
      for (Member &Each : Team)
        while (Each.Next < Each.Steps.size() && tryStep(Each))
          Moved = true;
    for (Member &Each : Team)
      require(Each.Next == Each.Steps.size(), "deadlock");
    for (Member &Each : Team) {
      require(!Method.IsLockstep || Each.Rhythm == Team[0].Rhythm,
              "not in lockstep");
      if (&Kind == &Barrier)
        require(Each.Heard.count() == Team.size(),
                "a member leaves before all have come");
      else if (isReduction())
        checkResult(Each);
      else
        checkBlocks(Each);
    }
  }

private:
  bool isReduction() const {
    return &Kind == &Reduce || &Kind == &Allreduce || &Kind == &ReduceScatter ||
           &Kind == &Scan || &Kind == &ExclusiveScan;
  }

  int blockCount(const Problem &Task, Region::Space In) const {
    const bool IsRoot = Task.Self == Task.Root, Sends = In == Region::Send;
    const bool IsLeaf =
        !Task.joinsGroups() || (!IsRoot && Task.Root != Cast::Bystander);
    if (&Kind == &Neighbour)
      return (Sends ? Task.Send : Task.Receive).Count;
    if (&Kind == &Broadcast)
      return !Sends && (IsRoot || IsLeaf);
    if (&Kind == &Reduce)
      return Sends ? IsLeaf : IsRoot;
    if (&Kind == (Sends ? &Scatter : &Gather))
      return IsRoot ? Task.Peers.Size : 0;
    if (&Kind == &Scatter || &Kind == &Gather)
      return IsLeaf && !Task.InPlace;
    if (&Kind == &Alltoall || (&Kind == &Allgather && !Sends))
      return Task.Peers.Size;
    return 1;
  }

  void prepare(Member &Self, const Problem &Task) {
    Self.Task = &Task;
    Self.MayRunOn = !Task.IsVaried;
    Self.Offers.resize(Team.size());
    Self.Taken.resize(Team.size());
    for (bool HasMore = true; HasMore;) {
      HasMore = Self.writeStage(Method.Write, Task);
      Self.StageEnds.push_back(Self.Steps.size());
    }
    Self.addBlock(Region::Scratch, Self.scratchBytes());
    const bool HoldsInput = Task.InPlace && isReduction();
    if (!Task.InPlace || &Kind == &Scatter)
      for (int Block = 0; Block < blockCount(Task, Region::Send); ++Block)
        Self.addBlock(Region::Send,
                      isReduction() ? Task.Scale : Task.Send.size(Block));
    for (int Block = 0; Block < blockCount(Task, Region::Receive); ++Block)
      Self.addBlock(Region::Receive,
                    HoldsInput ? Task.Scale : Task.Receive.size(Block));

    Self.Heard.set(Task.Self);
    for (int Block = 0; Block + 1 < int(Self.BlockStarts[0].size()); ++Block)
      fill(Self.block(Region::Send, Block), Task.Self, Block);
    if (HoldsInput || (&Kind == &Broadcast && Task.Self == Task.Root))
      fill(Self.block(Region::Receive, 0), Task.Self, 0);
    else if (Task.InPlace && &Kind == &Alltoall)
      for (int Block = 0; Block < Task.Peers.Size; ++Block)
        fill(Self.block(Region::Receive, Block), Task.Self, Block);
    else if (Task.InPlace && &Kind != &Scatter)
      fill(Self.block(Region::Receive, Task.Self), Task.Self, 0);
  }

  static size_t place(int Block, size_t Index) {
    return size_t(Block) << 32 | Index;
  }

  static void fill(std::span<Cell> Cells, int Giver, int Block) {
    for (size_t Index = 0; Index < Cells.size(); ++Index)
      Cells[Index].Value = {Members().set(Giver), Giver, Giver,
                            place(Block, Index), uint64_t(Giver)};
  }

  static Symbol combine(const Problem &Task, const Symbol &A, const Symbol &B) {
    require(A.Givers.any() && B.Givers.any(), "an operand is undefined");
    require(A.Place == B.Place, "operands are from different places");
    require((A.Givers & B.Givers).none(), "an input counts twice");
    require(Task.Commutes || A.Last + 1 == B.First, "operands out of order");
    return {A.Givers | B.Givers, A.First, B.Last, A.Place,
            (A.Formula * 0x9E3779B97F4A7C15 >> 7) + B.Formula * 0x100000001B3};
  }

  bool isBatchReady(const Member &Self) const {
    std::vector<size_t> Needed(Team.size());
    for (size_t At = Self.Next; !Self.Steps[At].endsBatch(); ++At)
      if (const Step &Next = Self.Steps[At]; Next.reads()) {
        const Member &Peer = peer(Self, Next);
        if (Peer.Taken[Self.Task->Self] + ++Needed[Next.Peer] >
            Peer.Offers[Self.Task->Self].size())
          return false;
      }
    require(!Method.IsLockstep ||
                std::ranges::count(Needed, 1U) == std::ssize(Team) - 1,
            "not in lockstep");
    return true;
  }

  const Member &peer(const Member &Self, const Step &Next) const {
    require(size_t(Next.Peer) < Team.size() && Next.Peer != Self.Task->Self,
            "no such peer");
    return Team[Next.Peer];
  }

  bool tryStep(Member &Self) {
    const Step &Next = Self.Steps[Self.Next];
    if (Next.reads() && !Self.IsInBatch) {
      if (!isBatchReady(Self))
        return false;
      Self.IsInBatch = true;
      ++Self.Batches;
      Self.Rhythm += 'b';
    }
    if (Next.Kind == Step::Wait) {
      if (Self.OpenPuts > 0)
        return false;
      Self.IsInBatch = false;
      ++Self.Waits;
      Self.Rhythm += 'w';
    } else if (Next.Kind == Step::Put) {
      peer(Self, Next);
      Self.IsInBatch = false;
      ++Self.OpenPuts;
      Self.Offers[Next.Peer].push_back(
          {Next.From, Self.Batches + 1, Self.Heard});
      for (Cell &Each : Self.cells(Next.From))
        Each.ExposedSince = Self.Waits;
    } else {
      assign(Self, Next);
    }
    if (std::ranges::binary_search(Self.StageEnds, ++Self.Next))
      std::ranges::fill(Self.Memory[Region::Scratch], Cell{});
    return true;
  }

  std::span<Cell> take(Member &Self, int From) {
    Member &Peer = Team[From];
    const int Me = Self.Task->Self;
    const Offer &Oldest = Peer.Offers[Me][Peer.Taken[Me]++];
    require(!Method.IsLockstep || Oldest.Batch == Self.Batches,
            "not in lockstep");
    --Peer.OpenPuts;
    Self.Heard |= Oldest.Heard;
    return Peer.cells(Oldest.Data);
  }

  void assign(Member &Self, const Step &Next) {
    const std::span<Cell> To = Self.cells(Next.To), Own = Self.cells(Next.From);
    const std::span<Cell> Left = Next.reads() ? take(Self, Next.Peer) : Own;
    const std::span<Cell> Right = Next.Kind == Step::Fold ? Own : To;
    require(Left.size() == To.size() && Right.size() == To.size(),
            "sizes differ");
    require(To.empty() || Next.To.In != Region::Send, "the input is written");
    require(Next.To.In != Next.From.In || To.empty() || Own.empty() ||
                (Next.Kind == Step::Fold && To.data() == Own.data()) ||
                &To.back() < Own.data() || &Own.back() < To.data(),
            "operands overlap");
    const bool Combines = Next.Kind == Step::Fold || Next.Kind == Step::Reduce;
    for (size_t Index = 0; Index < To.size(); ++Index) {
      require(To[Index].ExposedSince != Self.Waits,
              "a region changes while it is exposed");
      require(Next.Kind != Step::Get || To[Index].TouchedIn != Self.Batches,
              "a get could land too early");
      To[Index].Value =
          Combines ? combine(*Self.Task, Left[Index].Value, Right[Index].Value)
                   : Left[Index].Value;
    }
    for (const std::span<Cell> Touched : {To, Own})
      for (Cell &Each : Touched)
        Each.TouchedIn = Self.IsInBatch ? Self.Batches : -1;
  }

  void checkResult(Member &Self) {
    const Problem &Task = *Self.Task;
    Span Givers = Task.Peers;
    if (&Kind == &Scan || &Kind == &ExclusiveScan)
      Givers.Size = Task.Self + (&Kind == &Scan);
    if (Givers.Size == 0 || blockCount(Task, Region::Receive) == 0)
      return;
    const auto Wanted = ~Members() >> (128 - Givers.Size) << Givers.First;
    size_t Start = 0;
    if (&Kind == &ReduceScatter)
      for (int Index = 0; Index < Task.Self - Task.Own.First; ++Index)
        Start += Task.Send.size(Index) / Task.Unit;
    for (size_t Index = 0; Index < Task.Receive.Bytes / Task.Unit; ++Index) {
      const Symbol &Got = Self.Memory[Region::Receive][Index].Value;
      require(Got.Givers == Wanted && Got.Place == Start + Index,
              "a result is wrong");
      const Member &First = Team[Task.Own.First];
      require(&Kind != &Allreduce ||
                  Got.Formula ==
                      First.Memory[Region::Receive][Index].Value.Formula,
              "members get different bits");
    }
  }

  /// The member and the block that one of `Task`'s should come from.
  std::pair<int, int> origin(const Problem &Task, int Block) const {
    const int Index = Task.Self - Task.Own.First;
    if (&Kind == &Broadcast || &Kind == &Scatter)
      return {Task.Root, &Kind == &Scatter ? Index : 0};
    if (&Kind != &Neighbour)
      return {Task.Peers.First + Block, &Kind == &Alltoall ? Index : 0};
    const int *Sources = Task.Receive.Neighbours, Source = Sources[Block];
    if (Source < 0)
      return {-1, 0};
    auto Earlier = std::count(Sources, Sources + Block, Source);
    const int *Targets = Team[Source].Task->Send.Neighbours;
    int Sent = 0;
    while (Targets[Sent] != Task.Self || Earlier-- > 0)
      ++Sent;
    return {Source, Sent};
  }

  void checkBlocks(Member &Self) {
    for (int Block = 0; Block < blockCount(*Self.Task, Region::Receive);
         ++Block) {
      const auto [Giver, Sent] = origin(*Self.Task, Block);
      size_t Index = 0;
      for (const Cell &Each : Self.block(Region::Receive, Block))
        require(Giver < 0 ? Each.Value.Givers.none()
                          : Each.Value.Givers[Giver] &&
                                Each.Value.Place == place(Sent, Index++),
                "a block is wrong");
    }
  }

  const Operation &Kind;
  const Algorithm &Method;
  std::vector<Member> Team;
};

} // namespace

std::string findFlaw(const Operation &Kind, const Algorithm &Method,
                     const std::vector<Problem> &Team) {
  try {
    Checker(Kind, Method, Team).check();
    return "";
  } catch (const std::logic_error &Flaw) {
    return Flaw.what();
  }
}

} // namespace mpi2gpu::plan
