#include "host/DryRun.h"

namespace mpi2gpu::host {
namespace {

struct Bound {
  uint32_t MostRanks;
  /// Of one rank more. Empty if there is no larger count to ask for.
  std::string Refusal;
};

} // namespace

static Bound findBound(const Rehearsal &Rehearse) {
  Bound Found{};
  for (uint64_t TooMany = uint64_t{INT32_MAX} + 1;
       Found.MostRanks + 1 != TooMany;) {
    // Doubling comes first, so that no trial is absurdly large.
    uint32_t Tried = std::min(uint64_t{Found.MostRanks} * 2 + 1,
                              (Found.MostRanks + TooMany) / 2);
    try {
      Rehearse(Tried);
      Found.MostRanks = Tried;
    } catch (const LaunchError &Refusal) {
      TooMany = Tried;
      Found.Refusal = Refusal.what();
    }
  }
  return Found;
}

void printDryRun(Job &Work, std::string_view Device,
                 const Rehearsal &Rehearse) {
  Share Own = Work.share();
  std::string Heading = concat("dry run of ranks ", Own.FirstRank, " to ",
                               Own.FirstRank + Own.RankCount - 1, " on ",
                               Device, "; nothing is started\n");
  auto [Most, Refusal] = findBound(Rehearse);
  std::string Limit = concat(
      "most ranks", Work.network() ? " in this process" : "", ": ", Most, "\n");
  if (!Refusal.empty())
    Limit += concat("one more is refused: ", Refusal, "\n");
  try {
    Work.print(Heading + Rehearse(Own.RankCount) + Limit);
  } catch (const LaunchError &) {
    Work.print(Heading + Limit);
    throw;
  }
}

} // namespace mpi2gpu::host
