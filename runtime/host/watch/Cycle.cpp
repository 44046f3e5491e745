// A rank waits for the peer of its message, or for a member of its communicator
// that has not come to its collective call. Following that from rank to rank
// ends in a cycle, at a rank that has ended, or where it is not known.

#include "host/watch/Census.h"

#include "host/Text.h"

#include <algorithm>
#include <map>
#include <span>

namespace mpi2gpu::host {
namespace {

using State = abi::Position::State;
using Direction = abi::Position::Direction;

class WaitGraph {
public:
  explicit WaitGraph(const Census &Ranks) : Ranks(Ranks) {}

  std::optional<uint32_t> awaitedBy(uint32_t Rank);

private:
  std::optional<uint32_t> findAbsentee(const Census::Entry &From) const;

  const Census &Ranks;
  /// By context and call, so that each meeting is searched once.
  std::map<std::pair<uint64_t, std::string_view>, std::optional<uint32_t>>
      Absentees;
};

} // namespace

/// Whether it is a blocking collective call on a communicator.
static bool isCollective(std::string_view Call) {
  constexpr std::string_view Prefixes[] = {
      "MPI_All",       "MPI_Barrier",    "MPI_Bcast",  "MPI_Cart_",
      "MPI_Comm_dup",  "MPI_Comm_split", "MPI_Exscan", "MPI_Finalize",
      "MPI_Gather",    "MPI_Reduce",     "MPI_Scan",   "MPI_Scatter",
      "MPI_Win_alloc", "MPI_Win_create", "MPI_Graph_", "MPI_Dist_graph_"};
  return Call == "MPI_Comm_create" ||
         std::ranges::any_of(Prefixes, [&](std::string_view Prefix) {
           return Call.starts_with(Prefix);
         });
}

std::optional<uint32_t>
WaitGraph::findAbsentee(const Census::Entry &From) const {
  for (int64_t Index = 0;
       Index < std::min<int64_t>(From.MemberCount, Ranks.size()); ++Index) {
    uint64_t Member = From.FirstMember + Index * From.MemberStride;
    if (Member < Ranks.size() && (Ranks[Member].Is != State::Waiting ||
                                  Ranks[Member].Context != From.Context ||
                                  Ranks[Member].Call != From.Call))
      return Member;
  }
  return std::nullopt;
}

std::optional<uint32_t> WaitGraph::awaitedBy(uint32_t Rank) {
  const Census::Entry &Its = Ranks[Rank];
  if (Its.Way != Direction::None && Its.Peer != abi::Position::Any)
    return Its.Peer;
  if (Its.Is != State::Waiting || !isCollective(Its.Call))
    return std::nullopt;
  auto [Found, IsNew] = Absentees.try_emplace({Its.Context, Its.Call});
  if (IsNew)
    Found->second = findAbsentee(Its);
  return Found->second;
}

static std::string describe(const Census &Ranks, std::span<uint32_t> Cycle) {
  constexpr size_t MostShown = 8, ShownFirst = 4;
  std::ranges::rotate(Cycle, std::ranges::min_element(Cycle));
  bool IsLong = Cycle.size() > MostShown;
  std::string Text =
      concat("\n  the cycle",
             IsLong ? concat(" of ", Cycle.size(), " ranks") : "", ": ");
  for (uint32_t Rank : IsLong ? Cycle.first(ShownFirst) : Cycle)
    Text += concat(Rank, " -> ");
  if (IsLong)
    Text += concat("... -> ", Cycle.back(), " -> ");
  Text += concat(Cycle.front());
  if (std::ranges::all_of(Cycle, [&](uint32_t Rank) {
        return Ranks[Rank].Way == Direction::Outgoing;
      }))
    Text += "\n  A send may wait until its message is received: use "
            "MPI_Sendrecv, or post the receive first with MPI_Irecv.";
  return Text;
}

std::string describeCycle(const Census &Ranks) {
  WaitGraph Graph(Ranks);
  std::vector<bool> IsVisited(Ranks.size());
  std::vector<uint32_t> Path;
  std::string DeadEnd;
  for (uint32_t Start = 0; Start < Ranks.size(); ++Start, Path.clear()) {
    std::optional<uint32_t> Next = Start;
    for (; Next && !IsVisited[*Next]; Next = Graph.awaitedBy(*Next)) {
      IsVisited[*Next] = true;
      Path.push_back(*Next);
      if (std::optional<uint32_t> Awaited = Graph.awaitedBy(*Next);
          Awaited && Ranks[*Awaited].Is == State::Ended && DeadEnd.empty())
        DeadEnd = concat("\n  rank ", *Next, " waits for rank ", *Awaited,
                         ", which has ended");
    }
    if (auto Again = std::ranges::find(Path, Next); Again != Path.end())
      return describe(Ranks, {Again, Path.end()});
  }
  return DeadEnd;
}

} // namespace mpi2gpu::host
