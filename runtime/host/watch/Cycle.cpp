// A rank waits for the peer of its message, or for a member of its communicator
// that has not come to its collective call. Following that from rank to rank
// ends in a cycle, at a rank that has ended, or where it is not known.
//
// A receive from any rank waits for all that could send. Such a trail says
// less, so it is followed only if no other leads anywhere.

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
  WaitGraph(const Census &Ranks, bool FollowsWildcards)
      : Ranks(Ranks), FollowsWildcards(FollowsWildcards) {}

  std::optional<uint32_t> awaitedBy(uint32_t Rank);

private:
  std::optional<uint32_t> findMember(const Census::Entry &From,
                                     auto Fits) const;

  const Census &Ranks;
  bool FollowsWildcards;
  /// By context and call, so that each meeting is searched once.
  std::map<std::pair<uint64_t, std::string_view>, std::optional<uint32_t>>
      Absentees;
};

} // namespace

/// Whether it is a blocking collective call.
static bool isCollective(std::string_view Call) {
  constexpr std::string_view Prefixes[] = {
      "MPI_All",        "MPI_Barrier",    "MPI_Bcast",      "MPI_Cart_",
      "MPI_Comm_dup",   "MPI_Comm_split", "MPI_Exscan",     "MPI_Finalize",
      "MPI_Gather",     "MPI_Reduce",     "MPI_Scan",       "MPI_Scatter",
      "MPI_Win_fence",  "MPI_Win_free",   "MPI_File_",      "MPI_Win_alloc",
      "MPI_Win_create", "MPI_Graph_",     "MPI_Dist_graph_"};
  return Call == "MPI_Comm_create" ||
         std::ranges::any_of(Prefixes, [&](std::string_view Prefix) {
           return Call.starts_with(Prefix);
         });
}

std::optional<uint32_t> WaitGraph::findMember(const Census::Entry &From,
                                              auto Fits) const {
  for (int64_t Index = 0;
       Index < std::min<int64_t>(From.MemberCount, Ranks.size()); ++Index) {
    uint64_t Member = From.FirstMember + Index * From.MemberStride;
    if (Member < Ranks.size() && Fits(Ranks[Member]))
      return Member;
  }
  return std::nullopt;
}

std::optional<uint32_t> WaitGraph::awaitedBy(uint32_t Rank) {
  const Census::Entry &Its = Ranks[Rank];
  if (Its.Way != Direction::None && Its.Peer != abi::Position::Any)
    return Its.Peer;
  if (Its.Way == Direction::Incoming && FollowsWildcards)
    return findMember(Its, [&](const Census::Entry &Sender) {
      return &Sender != &Its && Sender.Is == State::Waiting;
    });
  if (Its.Is != State::Waiting || !isCollective(Its.Call))
    return std::nullopt;
  auto [Found, IsNew] = Absentees.try_emplace({Its.Context, Its.Call});
  if (IsNew)
    Found->second = findMember(Its, [&](const Census::Entry &Other) {
      return Other.Is != State::Waiting || Other.Context != Its.Context ||
             Other.Call != Its.Call;
    });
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

static std::string followTrails(const Census &Ranks, bool FollowsWildcards) {
  WaitGraph Graph(Ranks, FollowsWildcards);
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

std::string describeCycle(const Census &Ranks) {
  std::string Certain = followTrails(Ranks, /*FollowsWildcards=*/false);
  return Certain.empty() ? followTrails(Ranks, /*FollowsWildcards=*/true)
                         : Certain;
}

} // namespace mpi2gpu::host
