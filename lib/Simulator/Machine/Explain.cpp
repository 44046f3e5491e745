// The words in which a fault or a deadlock is reported.

#include "Simulator/Machine/Execution.h"
#include "abi/Program.h"

#include <algorithm>
#include <cinttypes>

namespace mpi2gpu::sim {

constexpr size_t DeepestBacktrace = 12;
constexpr size_t MostWaitsShown = 4;

/// An instruction and the calls that led to it, with one more than is shown.
using Backtrace = std::vector<const Instruction *>;

static Backtrace backtraceOf(const Program &Code, const Warp &W, unsigned Lane,
                             Place At) {
  Backtrace Trace = {At.Next};
  while (Trace.size() <= DeepestBacktrace &&
         (At = W.callerOf(At, Lane, Code)).Next)
    Trace.push_back(At.Next);
  return Trace;
}

static std::string describe(const Program &Code, const Backtrace &Trace) {
  std::string Text = "\n    in " + Code.locate(Trace[0]);
  for (size_t Depth = 1; Depth != Trace.size(); ++Depth)
    Text += Depth == DeepestBacktrace
                ? "\n    ..."
                : "\n    called from " + Code.locate(Trace[Depth]);
  return Text;
}

std::string Execution::nameThread(unsigned Thread) const {
  if (Thread / WarpSize >= Warps.size())
    return "a thread that does not exist";
  const Warp &W = Warps[Thread / WarpSize];
  std::string Name = format("block %u, thread %u", W.Home->Index,
                            W.FirstInBlock + Thread % WarpSize);
  if (Grids.size() == 1)
    return Name;
  return format("GPU %u, ", gridOf(Thread).Global.ordinal()) + Name;
}

void Grid::fault(const Warp &W, unsigned Lane, Place At, Result Code,
                 const std::string &Problem) const {
  const Program &Running = *Launch.Code;
  // The host blames the thread that the text begins with.
  throw Error{Code, All.nameThread(W.FirstThread + Lane) + ": " + Problem +
                        describe(Running, backtraceOf(Running, W, Lane, At))};
}

std::string Execution::describeWait(unsigned Thread) const {
  const Warp &W = Warps[Thread / WarpSize];
  unsigned Lane = Thread % WarpSize;
  if (W.Parked & maskOf(Lane))
    return nameThread(Thread) +
           format(" polls %#" PRIx64, Waiters.polledAddress(Thread));
  return nameThread(Thread) + (W.AtBarrier & maskOf(Lane)
                                   ? " waits at a barrier"
                                   : " waits for other lanes of its warp");
}

std::string Execution::explainDeadlock() const {
  struct Wait {
    size_t Others;
    unsigned FirstThread;
    const Backtrace *Trace;

    auto operator<=>(const Wait &) const = default;
  };
  std::map<Backtrace, size_t> Indices;
  std::vector<Wait> Waits;
  for (const Warp &W : Warps) {
    for (unsigned Lane : LanesOf{W.Live}) {
      Place At = W.Places[Lane];
      // A parked lane is already past its `nanosleep`.
      At.Next -= W.Parked >> Lane & 1;
      auto [Entry, IsNew] = Indices.emplace(
          backtraceOf(*W.Home->Owner->Launch.Code, W, Lane, At), Waits.size());
      if (IsNew)
        Waits.push_back({0, W.FirstThread + Lane, &Entry->first});
      else
        ++Waits[Entry->second].Others;
    }
  }
  // Threads that wait for work to do are not the cause.
  std::erase_if(Waits, [&](const Wait &Each) {
    const Program &Code = *gridOf(Each.FirstThread).Launch.Code;
    return Code.functionOf(Each.Trace->front())
        .Name.starts_with(abi::ServicePrefix);
  });
  // The odd ones out are the likeliest cause, so they come first.
  std::ranges::sort(Waits);

  std::string Text = "deadlock: every thread that is left waits for another";
  for (const auto &[Others, Thread, Trace] :
       std::span(Waits).first(std::min(Waits.size(), MostWaitsShown))) {
    Text += "\n  " + describeWait(Thread);
    if (Others)
      Text += format(" (and %zu more at this place)", Others);
    Text += describe(*gridOf(Thread).Launch.Code, *Trace);
  }
  if (Waits.size() > MostWaitsShown)
    Text += format("\n  and others wait at %zu more places",
                   Waits.size() - MostWaitsShown);
  return Text;
}

} // namespace mpi2gpu::sim
