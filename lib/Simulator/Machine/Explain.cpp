// The words in which a grid reports a fault or a deadlock.

#include "Simulator/Machine/Grid.h"

#include <algorithm>
#include <cinttypes>

namespace mpi2gpu::sim {

constexpr unsigned DeepestBacktrace = 8;
constexpr size_t MostWaitsShown = 4;

/// The host looks for these words, to name the rank.
static std::string culprit(const Warp &W, unsigned Lane) {
  return format("block %u, thread %u", W.Home->Index, W.FirstInBlock + Lane);
}

std::string Grid::nameThread(unsigned Thread) const {
  if (Thread / WarpSize >= Warps.size())
    return "a thread that does not exist";
  const Warp &W = Warps[Thread / WarpSize];
  return format("thread %u of block %u", W.FirstInBlock + Thread % WarpSize,
                W.Home->Index);
}

std::string Grid::backtrace(const Warp &W, unsigned Lane, Place At) const {
  std::string Text = "\n    in " + Launch.Code->locate(At.Next);
  for (unsigned Depth = 1;; ++Depth) {
    const auto *Call = reinterpret_cast<const Instruction *>(
        W.Registers[At.Frame + CallerRow * RowPitch + Lane]);
    if (!Call)
      return Text;
    if (Depth == DeepestBacktrace)
      return Text + "\n    ...";
    Text += "\n    called from " + Launch.Code->locate(Call);
    At.Frame -= Launch.Code->Calls[Call->Option].FrameWords;
  }
}

void Grid::fault(const Warp &W, unsigned Lane, Place At, Result Code,
                 const std::string &Problem) const {
  throw Error{Code, culprit(W, Lane) + ": " + Problem + backtrace(W, Lane, At)};
}

std::string Grid::explainDeadlock() const {
  struct Wait {
    const Warp *W;
    unsigned Lane;
    Place At;
    size_t Others;
  };
  // Threads that wait at the same instruction and depth are shown once.
  std::vector<Wait> Waits;
  for (const Warp &W : Warps) {
    for (unsigned Lane : LanesOf{W.Live}) {
      Place At = W.Places[Lane];
      // A parked lane is already past its `nanosleep`.
      At.Next -= W.Parked >> Lane & 1;
      auto Same = std::ranges::find(Waits, At, &Wait::At);
      if (Same == Waits.end())
        Waits.push_back({&W, Lane, At, 0});
      else
        ++Same->Others;
    }
  }
  // The odd ones out are the likeliest cause.
  std::ranges::sort(Waits, {}, [](const Wait &Each) {
    return std::pair(Each.Others, Each.W->FirstThread + Each.Lane);
  });

  std::string Text = "deadlock: every thread that is left waits for another";
  for (const auto &[W, Lane, At, Others] :
       std::span(Waits).first(std::min(Waits.size(), MostWaitsShown))) {
    Text += "\n  " + culprit(*W, Lane);
    if (W->Parked & maskOf(Lane))
      Text += format(" polls %#" PRIx64,
                     Waiters.polledAddress(W->FirstThread + Lane));
    else if (W->AtBarrier & maskOf(Lane))
      Text += " waits at a barrier";
    else
      Text += " waits for other lanes of its warp";
    if (Others)
      Text += format(" (and %zu more wait here)", Others);
    Text += backtrace(*W, Lane, At);
  }
  if (Waits.size() > MostWaitsShown)
    Text += format("\n  and others wait in %zu more places",
                   Waits.size() - MostWaitsShown);
  return Text;
}

} // namespace mpi2gpu::sim
