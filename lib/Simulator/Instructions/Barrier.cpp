// A block's barriers. Lanes first wait for all the live lanes of their warp,
// which then counts as 32 threads.

#include "Simulator/Instructions/Handlers.h"
#include "Simulator/Races/RaceDetector.h"

namespace mpi2gpu::sim {
namespace {

/// The option of a barrier instruction, whose sources are the barrier, the
/// number of threads (zero for all) and a vote.
struct Arrival {
  enum Kind : uint16_t { Sync, Arrive, CountVotes, AllVotes, AnyVotes };

  Kind Does;
  uint16_t IsAligned;
};

void arrive(const Instruction *I, Word *, Cursor &C) {
  C.Budget -= I->Count;
  C.suspend(C.Lanes, I);
  C.W.Runnable &= ~C.Lanes;
  C.W.AtBarrier |= C.Lanes;
  settleBarriers(C.G, C.W);
}

uint32_t barrierOf(Warp &W, unsigned Lane) { return W.source(Lane, 0); }

void release(Grid &G, Warp &W, const Barrier &Passed) {
  for (unsigned Lane : LanesOf{W.AtBarrier}) {
    const Instruction *I = W.Places[Lane].Next++;
    Arrival::Kind Does = I->option<Arrival>().Does;
    if (Does >= Arrival::CountVotes)
      W.column(Lane)[I->Destination] =
          Does == Arrival::CountVotes ? Passed.VotesFor
          : Does == Arrival::AllVotes ? Passed.VotesFor == Passed.Voters
                                      : Passed.VotesFor != 0;
  }
  W.HasArrived = false;
  G.Queue.resume(W, std::exchange(W.AtBarrier, 0));
}

void requireSameSite(Grid &G, const Warp &W, unsigned Lane,
                     const Instruction *Site) {
  const Instruction *Own = W.Places[Lane].Next;
  if (Own != Site &&
      (Own->option<Arrival>().IsAligned || Site->option<Arrival>().IsAligned))
    G.fault(W, Lane, W.Places[Lane], Result::IllegalInstruction,
            "divergent aligned barrier: other threads arrived by the "
            "instruction in " +
                G.Launch.Code->locate(Site));
}

/// Counts a warp all of whose live lanes wait.
void countWarp(Grid &G, Warp &W) {
  unsigned Leader = firstOf(W.Live);
  const Instruction *Site = W.Places[Leader].Next;
  uint32_t Index = barrierOf(W, Leader), Threads = W.source(Leader, 1);
  for (unsigned Lane : LanesOf{W.Live}) {
    requireSameSite(G, W, Lane, Site);
    // Lanes at different barriers wait for each other for ever.
    if (barrierOf(W, Lane) != Index)
      return;
  }
  if (Index >= model::BarriersPerBlock || Threads % WarpSize)
    G.fault(W, Leader, W.Places[Leader], Result::IllegalInstruction,
            format("barrier %u for %u threads, where a block has %u barriers "
                   "and counts whole warps",
                   Index, Threads, model::BarriersPerBlock));

  Barrier &Its = W.Home->Barriers[Index];
  if (!Its.ArrivedWarps++)
    Its.Site = Site;
  if (!Threads)
    requireSameSite(G, W, Leader, Its.Site);
  Its.ExpectedWarps = Threads / WarpSize;
  for (unsigned Lane : LanesOf{W.Live}) {
    ++Its.Voters;
    Its.VotesFor += W.source(Lane, 2) & 1;
  }
  W.HasArrived = true;
  if (G.Races)
    G.Races->Order.arrive(W, Index);
  if (Site->option<Arrival>().Does == Arrival::Arrive)
    release(G, W, Its);
}

void decodeBarrier(Decoder &D, Mnemonic &M) {
  if (M.name() == "bar" && M.take("warp"))
    return decodeWarpBarrier(D, M);
  M.take("cta");
  Arrival How{Arrival::Kind(M.takeOne({"sync", "arrive", "red"})),
              M.name() == "bar" || M.take("aligned")};
  bool Votes = How.Does == Arrival::CountVotes;
  Register To;
  if (Votes) {
    How.Does = Arrival::Kind(How.Does + M.takeOne({"popc", "and", "or"}));
    M.require(M.takeType() == (How.Does == Arrival::CountVotes ? U32 : Pred));
    To = D.destination();
  }
  Operand Index = D.source(U32), Threads, Vote;
  if (D.hasOperand())
    Threads = D.source(U32);
  if (Votes)
    Vote = D.hasOperand() ? D.source(Pred) : std::exchange(Threads, {});
  D.emitStop({arrive, arrive}, To, Index, Threads, Vote,
             std::bit_cast<uint32_t>(How));
}

constexpr Opcode Opcodes[] = {
    {"bar", decodeBarrier},
    {"barrier", decodeBarrier},
};

} // namespace

const Family BarrierOpcodes = Opcodes;

void settleBarriers(Grid &G, Warp &W) {
  if (W.Live && W.AtBarrier != W.Live)
    return;
  if (W.Live)
    countWarp(G, W);
  Block &Home = *W.Home;
  for (uint32_t Index = 0; Index != model::BarriersPerBlock; ++Index) {
    Barrier &Its = Home.Barriers[Index];
    if (!Its.ArrivedWarps ||
        Its.ArrivedWarps <
            (Its.ExpectedWarps ? Its.ExpectedWarps : Home.LiveWarps))
      continue;
    for (Warp &Each : Home.Warps) {
      if (!Each.HasArrived || barrierOf(Each, firstOf(Each.Live)) != Index)
        continue;
      if (G.Races)
        G.Races->Order.pass(Each, Index);
      release(G, Each, Its);
    }
    if (G.Races)
      G.Races->Order.reset(Home, Index);
    Its = {};
  }
}

} // namespace mpi2gpu::sim
