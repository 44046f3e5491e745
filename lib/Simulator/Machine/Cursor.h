// The lanes of one warp that are running together, as handlers see them.

#ifndef MPI2GPU_SIMULATOR_MACHINE_CURSOR_H
#define MPI2GPU_SIMULATOR_MACHINE_CURSOR_H

#include "Simulator/Machine/Grid.h"

namespace mpi2gpu::sim {

struct Cursor {
  Cursor(Grid &G, Warp &W, int64_t Budget)
      : G(G), W(W), Global(G.Global), Budget(Budget) {}

  Grid &G;
  Warp &W;
  Memory &Global;

  LaneMask Lanes = 0;
  /// The first of `Lanes`.
  unsigned Leader = 0;
  /// As in `Place`.
  size_t Frame = 0;
  /// Warp instructions left in this turn.
  int64_t Budget;
  /// The nearest place ahead at which other lanes of the warp stand. Its `Next`
  /// is null if there is none.
  Place Rendezvous{};
  /// The lanes stop on reaching or passing this address in the code.
  uintptr_t Limit = 0;
  bool StopsAtCalls = false;

  uint64_t Requests = 0, Sectors = 0, Atomics = 0, Bytes = 0;
  /// Lanes that have just slept, and those of them that had polled in vain.
  LaneMask Slept = 0, SleptInVain = 0;
  bool HasPolled = false;

  unsigned thread(unsigned Lane) const { return W.FirstThread + Lane; }

  /// Sets `Limit` for the current frame.
  void aimAtRendezvous() {
    Limit = !Rendezvous.Next || Frame > Rendezvous.Frame ? UINTPTR_MAX
            : Frame < Rendezvous.Frame
                ? 0
                : reinterpret_cast<uintptr_t>(Rendezvous.Next);
  }
  /// For a call or a return.
  void moveTo(size_t NewFrame) {
    Frame = NewFrame;
    aimAtRendezvous();
    if (StopsAtCalls)
      Limit = 0;
  }
  /// Records where some lanes go on from, when they next run.
  void suspend(LaneMask Some, const Instruction *Next) {
    for (unsigned Lane : LanesOf{Some})
      W.Places[Lane] = {Next, Frame};
  }
  [[noreturn]] void fault(const Instruction *At, unsigned Lane, Result Code,
                          const std::string &Problem) const {
    G.fault(W, Lane, {At, Frame}, Code, Problem);
  }
};

} // namespace mpi2gpu::sim

#endif
