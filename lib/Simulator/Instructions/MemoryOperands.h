// What loads, stores and atomics share.

#ifndef MPI2GPU_SIMULATOR_INSTRUCTIONS_MEMORYOPERANDS_H
#define MPI2GPU_SIMULATOR_INSTRUCTIONS_MEMORYOPERANDS_H

#include "Simulator/Instructions/Handlers.h"
#include "Simulator/Machine/Access.h"

namespace mpi2gpu::sim {

/// Parses what follows the `[` of an address in `In`, as a generic address.
inline Operand genericAddress(Decoder &D, Space In) {
  Operand At = D.address(In);
  if (In != Space::Shared)
    return At + windowOf(D, In).Addend;
  // An address in shared memory may be in a register of 32 bits.
  return D.compute(Add, D.compute(extend(U32), At), windowOf(D, In));
}

inline std::optional<Scope> takeScope(Mnemonic &M) {
  std::optional<unsigned> Index = M.takeAny({"cta", "gpu", "sys"});
  return Index ? std::optional(static_cast<Scope>(*Index)) : std::nullopt;
}

inline void countLaneAccess(Access How, Cursor &C) {
  C.Requests += How.CountsSector;
  C.Sectors += How.CountsSector;
  C.Bytes += How.CountsSector * How.width();
}

/// Counts the distinct sectors of the lanes' addresses, which are in source 0.
template <bool Many>
void countSectors(const Instruction *I, Word *Frame, Cursor &C) {
  if (!I->option<Access>().CountsSector)
    return;
  if constexpr (Many)
    countWarpAccess(*I, Frame, C);
  else if (!address::isWindowed(I->source(0, Frame)))
    countLaneAccess(I->option<Access>(), C);
}

/// A load that other threads may be waited for with.
inline Word loadAndLog(Cursor &C, unsigned Lane, Word At, const Location &Found,
                       uint8_t Bytes) {
  Word Seen = loadAtomically(Found.Stored, Bytes);
  if (Found.In != Location::Local) {
    C.HasPolled = true;
    C.G.Waiters.notePoll(C.thread(Lane), {At, Found.Stored, Seen, Bytes,
                                          Found.In == Location::Pinned});
  }
  return (Seen ^ Found.Pattern) & lowBits(Bytes * 8);
}

/// A store that other threads may be waiting for.
inline void storeAndWake(Cursor &C, unsigned Lane, const Location &Found,
                         unsigned Bytes, Word Value) {
  storeAtomically(Found.Stored, Bytes, Value ^ Found.Pattern);
  C.G.Waiters.noteWrite(C.thread(Lane), Found.Stored);
}

} // namespace mpi2gpu::sim

#endif
