#include "Simulator/Machine/Ledger.h"

#include <algorithm>
#include <utility>

namespace mpi2gpu::sim {

constexpr auto StartOf = [](const auto &Account) -> const Instruction * {
  return Account.Of->Code.data();
};

Ledger::Ledger(const Program &Code, abi::Profiler *Reader)
    : Code(Code), Reader(Reader) {
  if (!Reader)
    return;
  for (const Function &F : Code.Functions)
    if (!F.Code.empty())
      Accounts.push_back({&F, Reader->IncludesCallees(F.title().c_str()), {}});
  std::ranges::sort(Accounts, {}, StartOf);
}

uint32_t Ledger::accountOf(const Instruction *At) const {
  return std::ranges::upper_bound(Accounts, At, {}, StartOf) - 1 -
         Accounts.begin();
}

/// To that of the outermost function that includes its callees, or else of the
/// one that the lane is in.
void Ledger::switchAccount(Warp &W, unsigned Lane) {
  Place At = W.Places[Lane];
  uint32_t Charged = accountOf(At.Next);
  while ((At = W.callerOf(At, Lane, Code)).Next)
    if (uint32_t Caller = accountOf(At.Next); Accounts[Caller].IncludesCallees)
      Charged = Caller;
  if (Charged != W.Accounts[Lane]) {
    settle(W, Lane, /*WasInVain=*/false);
    W.Accounts[Lane] = Charged;
  }
}

void Ledger::settle(Warp &W, unsigned Lane, bool WasInVain) {
  auto Kind = WasInVain ? &Statistics::Polling : &Statistics::Work;
  const Counters Led = std::exchange(W.Unsorted[Lane], {});
  W.Home->Counted.*Kind += Led;
  if (Reader)
    Accounts[W.Accounts[Lane]].Counted.*Kind += Led;
}

void Ledger::close(std::span<Warp> Warps) {
  for (Warp &W : Warps)
    for (unsigned Lane : LanesOf{AllLanes})
      settle(W, Lane, /*WasInVain=*/false);
  for (const Account &Each : Accounts)
    if (Each.Counted.Work.WarpInstructions)
      Reader->Receive(*Reader, Each.Of->title().c_str(), Each.Counted);
}

} // namespace mpi2gpu::sim
