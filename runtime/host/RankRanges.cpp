#include "host/RankRanges.h"

#include "host/Text.h"

#include <vector>

namespace mpi2gpu::host {

/// Takes the first run off `Ranks`.
static std::string takeRun(std::span<const uint32_t> &Ranks) {
  constexpr size_t ShortestStrided = 4;
  uint32_t First = Ranks[0], Step = Ranks.size() > 1 ? Ranks[1] - First : 1;
  size_t Length = 1;
  while (Length < Ranks.size() && Ranks[Length] - Ranks[Length - 1] == Step)
    ++Length;
  if (Step > 1 && Length < ShortestStrided)
    Length = 1;
  uint32_t Last = Ranks[Length - 1];
  Ranks = Ranks.subspan(Length);
  if (Length == 1)
    return concat(First);
  return concat(First, "-", Last,
                Step > 1 ? concat(" in steps of ", Step) : "");
}

std::string describeRanks(std::span<const uint32_t> Ascending) {
  constexpr size_t MostRuns = 6;
  std::string Text = Ascending.size() == 1 ? "rank " : "ranks ";
  std::vector<std::string> Runs;
  while (!Ascending.empty() && Runs.size() < MostRuns)
    Runs.push_back(takeRun(Ascending));
  if (!Ascending.empty())
    Runs.push_back(concat(Ascending.size(), " more"));
  for (size_t Index = 0; Index < Runs.size(); ++Index)
    Text += concat(Index == 0                 ? ""
                   : Index + 1 == Runs.size() ? " and "
                                              : ", ",
                   Runs[Index]);
  return Text;
}

} // namespace mpi2gpu::host
