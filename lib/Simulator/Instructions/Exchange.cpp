// Instructions by which the lanes of a warp meet and exchange values. Each
// names its members with a mask, and waits until all of them that are alive
// stand at an instruction of the same kind with the same mask.

#include "Simulator/Instructions/Handlers.h"
#include "Simulator/Races/RaceDetector.h"

namespace mpi2gpu::sim {
namespace {

/// The option. The sources are the members, a value, and a shuffle's lane and
/// limits. A result has its predicate in bit 32.
enum Kind : uint32_t {
  ShuffleUp,
  ShuffleDown,
  ShuffleButterfly,
  ShuffleIndex,
  VoteAll,
  VoteAny,
  VoteUniform,
  VoteBallot,
  MatchAny,
  MatchAll,
  Synchronise,
};

LaneMask membersOf(Warp &W, unsigned Lane) { return W.source(Lane, 0); }

Kind kindOf(const Warp &W, unsigned Lane) {
  return W.Places[Lane].Next->option<Kind>();
}

Word withPredicate(uint32_t Value, bool Predicate) {
  return Value | Word{Predicate} << 32;
}

void meet(const Instruction *I, Word *, Cursor &C) {
  C.Budget -= I->Count;
  C.suspend(C.Lanes, I);
  for (unsigned Lane : LanesOf{C.Lanes})
    if (!(membersOf(C.W, Lane) & maskOf(Lane)))
      C.fault(I, Lane, Result::IllegalInstruction,
              format("lane %u is not in its own member mask, %#x", Lane,
                     membersOf(C.W, Lane)));
  // Lanes that vote each time round a wait loop need all to come round.
  if (I->option<Kind>() >= VoteAll && I->option<Kind>() <= VoteBallot)
    if (LaneMask Sleepers = membersOf(C.W, C.Leader) & C.W.Parked)
      C.G.Waiters.wake(C.W, Sleepers);
  C.W.Runnable &= ~C.Lanes;
  C.W.AtExchange |= C.Lanes;
  settleExchanges(C.G, C.W);
}

/// What a lane reads from one that takes no part is undefined. That is no
/// fault, as reductions commonly read such a value and drop it, so it is
/// poison.
Word shuffle(Warp &W, int Lane, LaneMask Members) {
  Word Control = W.source(Lane, 2);
  int Operand = Control % WarpSize, Clamp = (Control >> 32) % WarpSize,
      Segment = (Control >> 40) % WarpSize;
  int First = Lane & Segment, Bound = First | (Clamp & ~Segment);
  Kind Does = kindOf(W, Lane);
  int From = Does == ShuffleUp          ? Lane - Operand
             : Does == ShuffleDown      ? Lane + Operand
             : Does == ShuffleButterfly ? Lane ^ Operand
                                        : First | (Operand & ~Segment);
  bool IsInRange = Does == ShuffleUp ? From >= Bound : From <= Bound;
  if (!IsInRange)
    From = Lane;
  return withPredicate(
      Members & maskOf(From) ? W.source(From, 1) : model::Poison32, IsInRange);
}

Word resultOf(Warp &W, unsigned Lane, LaneMask Members) {
  Kind Does = kindOf(W, Lane);
  if (Does <= ShuffleIndex)
    return shuffle(W, Lane, Members);
  LaneMask Agreeing = 0;
  for (unsigned Other : LanesOf{Members})
    if (Does < MatchAny ? W.source(Other, 1) & 1
                        : W.source(Other, 1) == W.source(Lane, 1))
      Agreeing |= maskOf(Other);
  switch (Does) {
  case VoteAll:
    return Agreeing == Members;
  case VoteAny:
    return Agreeing != 0;
  case VoteUniform:
    return Agreeing == Members || !Agreeing;
  case MatchAll:
    return Agreeing == Members ? withPredicate(Members, true) : 0;
  default:
    return Agreeing;
  }
}

bool haveMet(Warp &W, unsigned Lane, LaneMask Members) {
  if (Members & ~W.AtExchange)
    return false;
  for (unsigned Other : LanesOf{Members})
    if (kindOf(W, Other) != kindOf(W, Lane) ||
        membersOf(W, Other) != membersOf(W, Lane))
      return false;
  return true;
}

/// Parses `d` or `d|p`.
std::pair<Register, Register> parseResults(Decoder &D) {
  Register Value = D.destination();
  return {Value, D.Tokens.accept("|") ? D.destination() : D.newRegister()};
}

/// Parses the member mask, which comes last, and emits the exchange.
void emitExchange(Decoder &D, Mnemonic &M, unsigned Does,
                  std::pair<Register, Register> Results, Operand Value = {},
                  Operand Control = {}) {
  M.require(M.take("sync"));
  D.emitStop({meet, meet}, Results.first, D.source(U32), Value, Control, Does);
  D.emit(ShiftAndMask, Results.second, Results.first, constant(32),
         constant(1));
}

void decodeShuffle(Decoder &D, Mnemonic &M) {
  unsigned Does = ShuffleUp + M.takeOne({"up", "down", "bfly", "idx"});
  M.require(M.takeIntegerType().Bytes == 4);
  auto Results = parseResults(D);
  Operand Value = D.source(U32), Lane = D.source(U32), Limits = D.source(U32);
  emitExchange(D, M, Does, Results, Value,
               D.compute(InsertBits, Lane, Limits, constant(~lowBits(32))));
}

void decodeVote(Decoder &D, Mnemonic &M) {
  unsigned Does = VoteAll + M.takeOne({"all", "any", "uni", "ballot"});
  M.require((M.takeType() == Pred) == (Does != VoteBallot));
  auto Results = parseResults(D);
  emitExchange(D, M, Does, Results, D.source(Pred));
}

void decodeMatch(Decoder &D, Mnemonic &M) {
  unsigned Does = MatchAny + M.takeOne({"any", "all"});
  Type T = M.takeIntegerType(4);
  auto Results = parseResults(D);
  emitExchange(D, M, Does, Results, D.compute(extend(T), D.source(T)));
}

constexpr Opcode Opcodes[] = {
    {"match", decodeMatch},
    {"shfl", decodeShuffle},
    {"vote", decodeVote},
};

} // namespace

const Family ExchangeOpcodes = Opcodes;

void decodeWarpBarrier(Decoder &D, Mnemonic &Name) {
  Register Unused = D.newRegister();
  emitExchange(D, Name, Synchronise, {Unused, Unused});
}

void settleExchanges(Grid &G, Warp &W) {
  for (unsigned First : LanesOf{W.AtExchange}) {
    if (!(W.AtExchange & maskOf(First)))
      continue;
    LaneMask Members = membersOf(W, First) & W.Live;
    if (!haveMet(W, First, Members))
      continue;
    if (G.Races && kindOf(W, First) == Synchronise)
      G.Races->Order.meet(W, Members);
    Word Results[WarpSize];
    for (unsigned Lane : LanesOf{Members})
      Results[Lane] = resultOf(W, Lane, Members);
    for (unsigned Lane : LanesOf{Members})
      W.column(Lane)[W.Places[Lane].Next++->Destination] = Results[Lane];
    W.AtExchange &= ~Members;
    G.Queue.resume(W, Members);
  }
}

} // namespace mpi2gpu::sim
