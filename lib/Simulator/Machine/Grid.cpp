#include "Simulator/Machine/Grid.h"

#include "Simulator/Instructions/Instructions.h"
#include "Simulator/Machine/Cursor.h"
#include "Simulator/Machine/Execution.h"

#include <algorithm>
#include <cstring>

namespace mpi2gpu::sim {

/// Lanes that compute without polling keep the others of their warp waiting for
/// at most so many turns. Until then, those can still be rejoined.
constexpr uint32_t Patience = 256;
constexpr size_t CacheLineBytes = 64;

Grid::Grid(const LaunchRequest &Launch, Execution &All, std::span<Warp> Warps)
    : Launch(Launch), Global(*Launch.Global), All(All), Queue(All.Queue),
      Waiters(All.Waiters), Races(All.Races), Warps(Warps),
      FirstThread((Warps.data() - All.Warps.data()) * WarpSize),
      Counts(*Launch.Code, Launch.Profiler), Blocks(Launch.Blocks.count()),
      // An odd number of lines spreads the stacks over the host's cache.
      StackPitch(alignUp(Launch.StackBytes, CacheLineBytes) | CacheLineBytes),
      Stacks(Warps.size() * WarpSize * StackPitch), LiveWarps(Warps.size()) {
  size_t PerBlock = Launch.warpsPerBlock();
  for (uint32_t Index = 0; Index != Blocks.size(); ++Index) {
    Block &B = Blocks[Index];
    B.Owner = this;
    B.Index = Index;
    B.Number = Global.ordinal() * model::BlocksPerDevice + Index;
    B.Warps = Warps.subspan(Index * PerBlock, PerBlock);
    B.LiveWarps = PerBlock;
    B.Shared.assign(alignUp(Launch.Code->Shared.Size, sizeof(Word)) +
                        alignUp(Launch.DynamicSharedBytes, sizeof(Word)),
                    static_cast<char>(model::Poison));
    for (Warp &W : B.Warps) {
      W.Home = &B;
      W.FirstThread = (&W - All.Warps.data()) * WarpSize;
      W.FirstInBlock = (&W - B.Warps.data()) * WarpSize;
    }
  }
}

void Grid::start() {
  for (Warp &W : Warps)
    startWarp(W);
  Waiters.noteProgress();
}

void Grid::startWarp(Warp &W) {
  unsigned ThreadCount =
      std::min<Word>(Launch.Threads.count() - W.FirstInBlock, WarpSize);
  const Function &Kernel = *Launch.Kernel;
  W.Live = AllLanes >> (WarpSize - ThreadCount);
  W.Registers.resize(Kernel.FrameRows * RowPitch);
  for (unsigned Lane : LanesOf{W.Live}) {
    W.Places[Lane] = {Kernel.Code.data(), 0};
    Word *Column = W.column(Lane);
    unsigned Thread = W.FirstThread + Lane;
    // The launch has raised the stack's size to what the kernel needs.
    pushFrame(Column, Kernel, address::stackTop(Thread), Thread);
    for (size_t Row = 0; Row != Launch.Arguments.size(); ++Row)
      Column[(HeaderRows + Row) * RowPitch] = Launch.Arguments[Row];
  }
  Queue.resume(W, W.Live);
}

bool Grid::pushFrame(Word *Column, const Function &Callee, Word Top,
                     unsigned Thread) {
  Word Locals = (Top - model::CallOverheadBytes - Callee.LocalBytes) &
                ~(Word{Callee.LocalAlignment} - 1);
  if (address::stackTop(Thread) - Locals > Launch.StackBytes)
    return false;
  Column[ZeroRow * RowPitch] = 0;
  Column[LocalsRow * RowPitch] = Column[StackPointerRow * RowPitch] = Locals;
  if (Callee.LocalBytes)
    std::memset(stackByte(Thread, Locals), model::Poison, Callee.LocalBytes);
  return true;
}

void Grid::exit(Warp &W, LaneMask Lanes) {
  W.Live &= ~Lanes;
  W.Runnable &= ~Lanes;
  if (!W.Live) {
    --LiveWarps;
    --W.Home->LiveWarps;
  }
  Waiters.noteProgress();
  settleExchanges(*this, W);
  settleBarriers(*this, W);
}

std::vector<Statistics> Grid::statistics() {
  Counts.close(Warps);
  std::vector<Statistics> Counted(Blocks.size());
  std::ranges::transform(Blocks, Counted.begin(), &Block::Counted);
  return Counted;
}

void Grid::runTurn(const Turn &Given) {
  Warp &W = Given.Chosen;
  Cursor C(*this, W, Given.Budget);
  C.StopsAtCalls = Counts.isByFunction();
  auto Allowed = [&] { return W.Runnable & Given.Allowed; };
  W.Deferred &= W.Runnable;
  if (!(Allowed() & ~W.Deferred))
    W.Deferred &= ~Given.Allowed;

  LaneMask Ran = 0;
  while (C.Budget > 0 && Allowed() & ~W.Deferred) {
    const LaneMask Runnable = W.Runnable;
    runTogether(C, Allowed() & ~W.Deferred, Allowed());
    Ran |= C.Lanes;
    // Lanes that all run together hold nobody up.
    if (C.Lanes == Runnable) {
      Ran = W.TurnsApart = 0;
      C.HasPolled = false;
    }
  }
  // These lanes may be waiting for others of the warp, or holding them up.
  if (C.HasPolled || W.Deferred || ++W.TurnsApart % Patience == 0)
    W.Deferred |= Ran;
  Queue.endTurn(W);
}

/// Runs the foremost of `Leaders`, with those of `Others` that stand at the
/// same place, until they part, stop or meet more of `Others`.
void Grid::runTogether(Cursor &C, LaneMask Leaders, LaneMask Others) {
  const Place *Places = C.W.Places;
  Place Start = Places[firstOf(Leaders)];
  for (unsigned Lane : LanesOf{Leaders})
    if (Places[Lane].precedes(Start))
      Start = Places[Lane];

  LaneMask Lanes = 0;
  Place Ahead{};
  for (unsigned Lane : LanesOf{Others}) {
    const Place &Its = Places[Lane];
    if (Its == Start)
      Lanes |= maskOf(Lane);
    else if (Start.precedes(Its) && (!Ahead.Next || Its.precedes(Ahead)))
      Ahead = Its;
  }
  C.Lanes = Lanes;
  C.Leader = firstOf(Lanes);
  C.Frame = Start.Frame;
  C.Rendezvous = Ahead;
  C.aimAtRendezvous();
  C.Requests = C.Sectors = C.Atomics = C.Bytes = C.Slept = C.SleptInVain = 0;
  Counts.open(C.W, C.Leader);

  int64_t Before = C.Budget;
  Word *Frame = &C.W.Registers[Start.Frame];
  if (Lanes == maskOf(C.Leader))
    Start.Next->Run.One(Start.Next, Frame + C.Leader, C);
  else
    Start.Next->Run.Many(Start.Next, Frame, C);
  count(C, Before - C.Budget);
}

void Grid::count(const Cursor &C, uint64_t Instructions) {
  C.W.Unsorted[C.Leader] +=
      {Instructions, Instructions * std::popcount(C.Lanes),
       C.Requests,   C.Sectors,
       C.Atomics,    C.Bytes};
  for (unsigned Lane : LanesOf{C.Slept})
    Counts.settle(C.W, Lane, C.SleptInVain & maskOf(Lane));
}

} // namespace mpi2gpu::sim
