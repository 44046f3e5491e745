#include "host/LeftoverSummary.h"

#include "host/RankRanges.h"
#include "host/Text.h"
#include "host/services/Request.h"

#include <vector>

namespace mpi2gpu::host {

void LeftoverSummary::add(uint32_t Rank, std::string_view Request) {
  RequestReader Reader(Request);
  std::optional<abi::Leftovers> Found = Reader.object<abi::Leftovers>();
  if (!Found || Found->What >= abi::Leftovers::SortCount)
    return;
  Tally &Sum = Tallies[Found->What];
  Sum.Count += Found->Count;
  Sum.Ranks.insert(Rank);
  if (Rank == *Sum.Ranks.begin())
    Sum.Example = Reader.rest();
}

std::string LeftoverSummary::describe() const {
  static constexpr struct {
    const char *Noun, *Fate;
  } Words[] = {{"message", " never received by "},
               {"message", " of mismatched collectives, never received by "},
               {"request", " never completed by "}};
  static_assert(std::size(Words) == abi::Leftovers::SortCount);

  std::string Lines;
  for (size_t Sort = 0; Sort < std::size(Words); ++Sort) {
    const auto &[Count, Ranks, Example] = Tallies[Sort];
    if (Ranks.empty())
      continue;
    Lines += concat("\n  ", Count, " ", Words[Sort].Noun, Count == 1 ? "" : "s",
                    Words[Sort].Fate,
                    describeRanks(std::vector(Ranks.begin(), Ranks.end())),
                    "; rank ", *Ranks.begin(), " has ", Example);
  }
  return Lines.empty() ? Lines
                       : "warning: left unfinished at MPI_Finalize:" + Lines;
}

} // namespace mpi2gpu::host
