// Read-modify-write operations, fences and sleep.

#include "Simulator/Instructions/Floating.h"
#include "Simulator/Instructions/MemoryOperands.h"
#include "Simulator/Races/RaceDetector.h"

#include <algorithm>

namespace mpi2gpu::sim {
namespace {

/// The new value, from the old one and the two operands, all zero-extended.
using Update = Word (*)(Word Old, Word B, Word C);

Word exchange(Word, Word B, Word) { return B; }
Word compareAndSwap(Word Old, Word B, Word C) { return Old == B ? C : Old; }
Word add(Word Old, Word B, Word) { return Old + B; }
Word bitAnd(Word Old, Word B, Word) { return Old & B; }
Word bitOr(Word Old, Word B, Word) { return Old | B; }
Word bitXor(Word Old, Word B, Word) { return Old ^ B; }
Word increment(Word Old, Word B, Word) { return Old >= B ? 0 : Old + 1; }
Word decrement(Word Old, Word B, Word) { return !Old || Old > B ? B : Old - 1; }

template <typename T> Word minimum(Word Old, Word B, Word) {
  return std::min(fromWord<T>(Old), fromWord<T>(B));
}
template <typename T> Word maximum(Word Old, Word B, Word) {
  return std::max(fromWord<T>(Old), fromWord<T>(B));
}

Word addHalves(Word Old, Word B, Word) {
  return doubleToHalf(halfToDouble(Old) + halfToDouble(B));
}
Word addFloats(Word Old, Word B, Word) {
  return toWord(flushSubnormal(flushSubnormal(fromWord<float>(Old)) +
                               flushSubnormal(fromWord<float>(B))));
}
Word addDoubles(Word Old, Word B, Word) {
  return toWord(fromWord<double>(Old) + fromWord<double>(B));
}

void modify(const Instruction *I, Word *Column, unsigned Lane, Cursor &C,
            Update Apply) {
  unsigned Bytes = I->option<Access>().Bytes;
  Word At = I->source(0, Column), Mask = lowBits(Bytes * 8);
  Location Found = locate(C, I, Lane, At);
  Word Old = loadAndLog(C, Lane, At, Found, Bytes);
  Word New = Apply(Old, I->source(1, Column) & Mask, I->source(2, Column));
  if ((New & Mask) != Old)
    storeAndWake(C, Lane, Found, Bytes, New);
  Column[I->Destination] = Old;
  ++C.Atomics;
}

template <bool Many, Update Apply>
void runAtomic(const Instruction *I, Word *Frame, Cursor &C) {
  countSectors<Many>(I, Frame, C);
  forEachLane<Many>(Frame, C, [&](Word *Column, unsigned Lane) {
    modify(I, Column, Lane, C, Apply);
  });
  MPI2GPU_GO_TO(I + 1);
}

template <Update Apply>
constexpr Operation Atomic = MPI2GPU_HANDLERS(runAtomic, Apply);

template <bool Many> void fence(const Instruction *I, Word *Frame, Cursor &C) {
  auto Order = std::bit_cast<Ordering>(static_cast<uint8_t>(I->Option));
  // Only the host runs on another thread, so only it needs a real fence.
  if (Order.Within == Scope::System)
    std::atomic_thread_fence(std::memory_order_seq_cst);
  if (C.G.Races)
    for (unsigned Lane : LanesOf{C.Lanes})
      C.G.Races->fence(C.thread(Lane), Order);
  MPI2GPU_RUN_NEXT();
}

/// Any sleep lets the warp's other lanes go first. One of no length does no
/// more.
template <bool Many> void sleep(const Instruction *I, Word *Frame, Cursor &C) {
  C.Budget -= I->Count;
  C.suspend(C.Lanes, I + 1);
  C.W.Deferred |= C.Lanes;
  forEachLane<Many>(Frame, C, [&](const Word *Column, unsigned Lane) {
    if (!fromWord<uint32_t>(I->source(0, Column)))
      return;
    C.Slept |= maskOf(Lane);
    if (C.G.Waiters.sleep(C.W, Lane, I))
      C.SleptInVain |= maskOf(Lane);
  });
}

Operation takeUpdate(Mnemonic &M, Type T) {
  if (T.isFloat()) {
    M.require(M.take("add") && T != F16x2 && (T != F16 || M.take("noftz")));
    return T == F16   ? Atomic<addHalves>
           : T == F32 ? Atomic<addFloats>
                      : Atomic<addDoubles>;
  }
  M.require(T.isInteger() && T.Bytes >= 4);
  if (auto IsMaximum = M.takeAny({"min", "max"})) {
    if (!T.isSigned())
      return *IsMaximum ? Atomic<maximum<Word>> : Atomic<minimum<Word>>;
    if (T.Bytes == 4)
      return *IsMaximum ? Atomic<maximum<int32_t>> : Atomic<minimum<int32_t>>;
    return *IsMaximum ? Atomic<maximum<int64_t>> : Atomic<minimum<int64_t>>;
  }
  constexpr Operation Updates[] = {
      Atomic<add>,    Atomic<exchange>,  Atomic<bitAnd>,   Atomic<bitOr>,
      Atomic<bitXor>, Atomic<increment>, Atomic<decrement>};
  return Updates[M.takeOne({"add", "exch", "and", "or", "xor", "inc", "dec"})];
}

void decodeAtomic(Decoder &D, Mnemonic &M) {
  Space In = M.takeSpace();
  if (In != Space::Generic && In != Space::Global && In != Space::Shared)
    M.forbid("only global and shared memory have atomic operations");
  unsigned Halves =
      M.takeAny({"relaxed", "acquire", "release", "acq_rel"}).value_or(0);
  Ordering Order{.Within = takeScope(M).value_or(Scope::Device),
                 .Acquires = (Halves & 1) != 0,
                 .Releases = (Halves & 2) != 0,
                 .IsBlind = M.name() == "red"};
  Type T = M.takeType();
  bool Compares = T.isInteger() && T.Bytes >= 2 && M.take("cas");
  Operation Run = Compares ? Atomic<compareAndSwap> : takeUpdate(M, T);

  Register To = M.name() == "atom" ? D.destination() : D.newRegister();
  D.Tokens.expect("[");
  Operand At = genericAddress(D, In), B = D.source(T);
  Operand C = Compares ? D.source(T) : Operand();
  Access How{static_cast<uint8_t>(T.Bytes - 1),
             T.Bytes,
             true,
             In,
             Access::Atomic,
             Order};
  D.emitStop(Run, To, At, B, C, std::bit_cast<uint32_t>(How));
}

void decodeFence(Decoder &D, Mnemonic &M) {
  bool IsOld = M.name() == "membar";
  Ordering Order{.Within = static_cast<Scope>(
                     M.takeOne({"cta", IsOld ? "gl" : "gpu", "sys"})),
                 .Acquires = true,
                 .Releases = true,
                 .IsSequential = IsOld || M.takeAny({"sc", "acq_rel"}) == 0U};
  D.emit(MPI2GPU_HANDLERS(fence), {}, {}, {}, {},
         std::bit_cast<uint8_t>(Order));
}

void decodeSleep(Decoder &D, Mnemonic &M) {
  M.require(M.takeType() == U32);
  D.emitStop(MPI2GPU_HANDLERS(sleep), {}, D.source(U32));
}

constexpr Opcode Opcodes[] = {
    {"atom", decodeAtomic},     {"fence", decodeFence}, {"membar", decodeFence},
    {"nanosleep", decodeSleep}, {"red", decodeAtomic},
};

} // namespace

const Family AtomicOpcodes = Opcodes;

} // namespace mpi2gpu::sim
