// Ranks in the same call on the same line share a line of the report if their
// peers and tags follow one rule:
//
//   ranks 0-99999: in MPI_Recv at ring.c:9, from rank + 1 (mod 100000), tag 7
//
// Each rank fits several rules, and takes the one that fits the most ranks.

#include "host/watch/Census.h"

#include "host/RankRanges.h"
#include "host/Text.h"

#include <algorithm>
#include <array>
#include <map>

namespace mpi2gpu::host {
namespace {

using State = abi::Position::State;
using Direction = abi::Position::Direction;
using RankList = std::vector<uint32_t>;

/// How a number follows from the rank.
struct Rule {
  enum Form { Constant, Offset, Flip, PeerOffset };

  Form Is;
  int64_t Operand;

  auto operator<=>(const Rule &) const = default;
};

/// Those that a rank fits. The first is the constant one.
using Rules = std::array<Rule, 3>;

struct Line {
  RankList Ranks;
  std::string Text;
};

} // namespace

/// Any two numbers follow some rule by chance.
static constexpr size_t FewestForRule = 3;
static constexpr size_t MostLinesForPlace = 8, MostLines = 40;

static std::map<Rule, RankList> sortByRule(const RankList &Ranks,
                                           auto RulesOf) {
  std::map<Rule, size_t> Fits;
  for (uint32_t Rank : Ranks)
    if (Rules Own = RulesOf(Rank); Own[0].Operand == abi::Position::Any)
      ++Fits[Own[0]];
    else
      for (const Rule &Each : Own)
        ++Fits[Each];

  std::map<Rule, RankList> Sorted;
  for (uint32_t Rank : Ranks) {
    Rules Own = RulesOf(Rank);
    Rule Best = std::ranges::max(Own, {}, [&](Rule R) { return Fits[R]; });
    bool Holds =
        Fits[Best] >= FewestForRule && Own[0].Operand != abi::Position::Any;
    Sorted[Holds ? Best : Own[0]].push_back(Rank);
  }
  return Sorted;
}

static std::string sum(const char *Term, int64_t Added) {
  if (Added == 0)
    return Term;
  return concat(Term, Added < 0 ? " - " : " + ", std::abs(Added));
}

static std::string describePeer(Rule Peer, const RankList &Ranks,
                                int64_t RankCount) {
  if (Peer.Is == Rule::Flip)
    return concat("rank xor ", Peer.Operand);
  if (Peer.Is == Rule::Constant)
    return Peer.Operand == abi::Position::Any ? "any rank"
                                              : concat("rank ", Peer.Operand);
  int64_t Ahead = Peer.Operand, Behind = Ahead - RankCount;
  if (Ahead == 0)
    return "itself";
  if (Ranks.back() + Ahead < RankCount)
    return sum("rank", Ahead);
  if (Ranks.front() + Behind >= 0)
    return sum("rank", Behind);
  return concat(sum("rank", Ahead <= -Behind ? Ahead : Behind), " (mod ",
                RankCount, ")");
}

static std::string describeTag(Rule Tag) {
  if (Tag.Is != Rule::Constant)
    return "tag = " +
           sum(Tag.Is == Rule::Offset ? "rank" : "peer", Tag.Operand);
  return Tag.Operand == abi::Position::Any ? "any tag"
                                           : concat("tag ", Tag.Operand);
}

static std::string describeCall(const Census::Entry &Of) {
  std::string Call =
      concat(Of.Call, Of.Site.empty() ? "" : concat(" at ", Of.Site));
  switch (Of.Is) {
  case State::Unknown:
    return "no answer";
  case State::Unstarted:
    return "not started";
  case State::Running:
    return Of.Call.empty() ? "not waiting" : "not waiting, last in " + Call;
  case State::Ended:
    return "ended";
  case State::Waiting:
    break;
  }
  return concat("in ", Call,
                Of.Size ? concat(" on a communicator of size ", Of.Size) : "");
}

/// Keeps the `Most` - 1 lines with the most ranks, and joins the others.
static void shorten(std::vector<Line> &Lines, size_t Most, std::string Rest) {
  if (Lines.size() <= Most)
    return;
  std::ranges::sort(Lines, {}, [](const Line &Each) {
    return std::pair(-std::ssize(Each.Ranks), Each.Ranks.front());
  });
  RankList Others;
  for (const Line &Each : std::span(Lines).subspan(Most - 1))
    Others.insert(Others.end(), Each.Ranks.begin(), Each.Ranks.end());
  std::ranges::sort(Others);
  Lines.resize(Most - 1);
  Lines.push_back({std::move(Others), std::move(Rest)});
}

/// Of ranks that differ at most in their peers and tags.
static std::vector<Line> describePlace(const Census &All,
                                       const RankList &Ranks) {
  const Census::Entry &First = All[Ranks.front()];
  std::string Call = describeCall(First);
  if (First.Way == Direction::None)
    return {{Ranks, Call}};
  Call += First.Way == Direction::Incoming ? ", from " : ", to ";

  auto PeerRules = [&](int64_t Rank) {
    int64_t Peer = All[Rank].Peer;
    return Rules{{{Rule::Constant, Peer},
                  {Rule::Offset, (Peer - Rank + All.size()) % All.size()},
                  {Rule::Flip, Peer ^ Rank}}};
  };
  auto TagRules = [&](int64_t Rank) {
    int64_t Tag = All[Rank].Tag;
    return Rules{{{Rule::Constant, Tag},
                  {Rule::Offset, Tag - Rank},
                  {Rule::PeerOffset, Tag - All[Rank].Peer}}};
  };
  std::vector<Line> Lines;
  for (const auto &[Peer, WithPeer] : sortByRule(Ranks, PeerRules)) {
    std::vector<Line> Tagged;
    std::string Whom = Call + describePeer(Peer, WithPeer, All.size());
    for (auto &[Tag, WithTag] : sortByRule(WithPeer, TagRules))
      Tagged.push_back(
          {std::move(WithTag), concat(Whom, ", ", describeTag(Tag))});
    shorten(Tagged, MostLinesForPlace / 2, Whom + ", various tags");
    std::ranges::move(Tagged, std::back_inserter(Lines));
  }
  shorten(Lines, MostLinesForPlace, Call + "various ranks");
  return Lines;
}

std::string describePlaces(const Census &Ranks) {
  auto PlaceOf = [](const Census::Entry &Of) {
    return std::tuple(Of.Is, Of.Way, Of.Size, Of.Call, Of.Site);
  };
  std::map<decltype(PlaceOf(Ranks[0])), RankList> Places;
  for (uint32_t Rank = 0; Rank < Ranks.size(); ++Rank)
    Places[PlaceOf(Ranks[Rank])].push_back(Rank);

  std::vector<Line> Lines;
  for (const auto &[Place, There] : Places)
    std::ranges::move(describePlace(Ranks, There), std::back_inserter(Lines));
  shorten(Lines, MostLines, "elsewhere");
  std::ranges::sort(Lines, {}, [](const Line &Each) { return Each.Ranks[0]; });
  std::string Text;
  for (const Line &Each : Lines)
    Text += concat("\n  ", describeRanks(Each.Ranks), ": ", Each.Text);
  return Text;
}

} // namespace mpi2gpu::host
