// Keeps the counts of a launch, with polling apart from work: by block, and
// also by function if a profiler asks.

#ifndef MPI2GPU_SIMULATOR_MACHINE_LEDGER_H
#define MPI2GPU_SIMULATOR_MACHINE_LEDGER_H

#include "Simulator/Machine/Warp.h"

namespace mpi2gpu::sim {

using abi::Counters;
using abi::Statistics;

class Ledger {
public:
  /// `Reader` may be null.
  Ledger(const Program &Code, abi::Profiler *Reader);

  /// If so, lanes must stop at every call and return.
  bool isByFunction() const { return Reader; }

  /// A lane is about to lead others from where it stands.
  void open(Warp &W, unsigned Lane) {
    if (Reader)
      switchAccount(W, Lane);
  }
  /// A lane sleeps, which settles what it has led since its last sleep.
  void settle(Warp &W, unsigned Lane, bool WasInVain);

  /// Settles the rest as work, and tells the profiler.
  void close(std::span<Warp> Warps);

private:
  struct Account {
    const Function *Of = nullptr;
    bool IncludesCallees = false;
    Statistics Counted;
  };

  uint32_t accountOf(const Instruction *At) const;
  void switchAccount(Warp &W, unsigned Lane);

  const Program &Code;
  abi::Profiler *Reader;
  /// In the order of their code's addresses.
  std::vector<Account> Accounts;
};

} // namespace mpi2gpu::sim

#endif
