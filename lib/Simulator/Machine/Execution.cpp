#include "Simulator/Machine/Execution.h"

#include "Simulator/Races/RaceDetector.h"

#include <thread>

namespace mpi2gpu::sim {

using namespace std::chrono_literals;

static size_t countWarps(std::span<const LaunchRequest> Launches) {
  size_t Count = 0;
  for (const LaunchRequest &Each : Launches)
    Count += Each.warps();
  return Count;
}

Execution::Execution(std::span<const LaunchRequest> Launches,
                     const Settings &Chosen)
    : Warps(countWarps(Launches)), Queue(Chosen.Seed), Waiters(Warps, Queue),
      IsShuffled(Chosen.Seed) {
  size_t First = 0;
  for (const LaunchRequest &Each : Launches) {
    Unstarted.push_back(&Grids.emplace_back(
        Each, *this, std::span(Warps).subspan(First, Each.warps())));
    First += Each.warps();
  }
  if (Chosen.ChecksRaces)
    Races = std::make_unique<RaceDetector>(*this);
}

Execution::~Execution() = default;

void Execution::startWanted() {
  std::erase_if(Unstarted, [&](Grid *Each) {
    if (!Each->Launch.State->IsWanted)
      return false;
    Each->start();
    if (IsShuffled)
      Queue.shuffle();
    return true;
  });
}

void Execution::run(const std::atomic<bool> &Cancelled) {
  size_t Live = Grids.size();
  while (Live && !Cancelled.load(std::memory_order_relaxed)) {
    if (!Unstarted.empty())
      startWanted();
    Waiters.tick();
    if (Queue.empty()) {
      if (!Unstarted.empty())
        std::this_thread::sleep_for(50us);
      else if (!Waiters.idle())
        throw Error{Result::LaunchTimeout, explainDeadlock()};
      continue;
    }

    Turn Given = Queue.next();
    Grid &Its = *Given.Chosen.Home->Owner;
    try {
      Its.runTurn(Given);
    } catch (const Error &Fault) {
      // The other kernels hang, as they soon would on hardware.
      return Its.Launch.State->fail(Fault);
    }
    if (Its.hasEnded()) {
      Its.Launch.State->finish(Its.statistics());
      --Live;
    }
  }
}

} // namespace mpi2gpu::sim
