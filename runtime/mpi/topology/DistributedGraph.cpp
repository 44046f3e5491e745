// Graphs of which each rank knows only its own edges.

#include "core/Sort.h"
#include "core/far/Requests.h"
#include "mpi/topology/Topology.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

namespace {

struct DistributedGraph final : Topology {
  static constexpr int OwnKind = MPI_DIST_GRAPH;

  explicit DistributedGraph(bool IsWeighted)
      : Topology(OwnKind), IsWeighted(IsWeighted) {}

  bool duplicate(Communicator &, Extension *&Copy) override {
    auto *Made = new DistributedGraph(IsWeighted);
    Made->SourceWeights.assign(SourceWeights);
    Made->DestinationWeights.assign(DestinationWeights);
    Copy = Made->linkLike(*this);
    return true;
  }

  const bool IsWeighted;
  core::Vector<int> SourceWeights;
  core::Vector<int> DestinationWeights;
};

/// One end of an edge, on its way to the rank that is there. Its code orders a
/// rank's edges by direction, neighbour and weight.
struct End {
  static constexpr uint64_t Outgoing = uint64_t(1) << 63;

  uint64_t Code;
  core::Transfer Send;
};

} // namespace

static bool checkWeights(const int *Weights, int Count, const char *Name) {
  if (Weights == MPI_UNWEIGHTED || Count == 0)
    return true;
  if (!Weights || Weights == MPI_WEIGHTS_EMPTY)
    return reject(MPI_ERR_ARG, "%s is null or empty, and there are %d edges",
                  Name, Count);
  return true;
}

static bool checkRanks(const Communicator &Comm, const int *Ranks, int Count,
                       const char *Name, const char *Role) {
  if (!checkArray(Ranks, Count, Name))
    return false;
  for (int Index = 0; Index < Count; ++Index)
    if (!checkRank(Ranks[Index], Comm.size(), Role))
      return false;
  return true;
}

static bool checkWeightValues(const int *Weights, int Count, const char *Name) {
  if (!checkWeights(Weights, Count, Name))
    return false;
  for (int Index = 0; Weights != MPI_UNWEIGHTED && Index < Count; ++Index)
    if (Weights[Index] < 0)
      return reject(MPI_ERR_ARG, "%s[%d] is %d, and must not be negative", Name,
                    Index, Weights[Index]);
  return true;
}

int MPI_Dist_graph_create_adjacent(MPI_Comm Handle, int InDegree,
                                   const int Sources[], const int InWeights[],
                                   int OutDegree, const int Destinations[],
                                   const int OutWeights[], MPI_Info Hints,
                                   int /*Reorder*/, MPI_Comm *Made) {
  Communicator *Comm = enter(__func__, Handle);
  if (!Comm || !checkIntra(*Comm) || !checkNotNegative(InDegree, "indegree") ||
      !checkNotNegative(OutDegree, "outdegree") ||
      !checkRanks(*Comm, Sources, InDegree, "sources", "source") ||
      !checkRanks(*Comm, Destinations, OutDegree, "destinations",
                  "destination") ||
      !checkWeightValues(InWeights, InDegree, "sourceweights") ||
      !checkWeightValues(OutWeights, OutDegree, "destweights") ||
      !checkHints(Hints) || !checkPointer(Made, "comm_dist_graph"))
    return raiseError();
  const bool HasIn = InWeights != MPI_UNWEIGHTED;
  const bool HasOut = OutWeights != MPI_UNWEIGHTED;
  if (HasIn != HasOut && InDegree > 0 && OutDegree > 0)
    return leave(reject(MPI_ERR_ARG, "either both or neither of sourceweights "
                                     "and destweights must be MPI_UNWEIGHTED"));

  auto *Shape = new DistributedGraph(HasIn && HasOut);
  Shape->Sources.assign(Sources, InDegree);
  Shape->Destinations.assign(Destinations, OutDegree);
  if (Shape->IsWeighted) {
    Shape->SourceWeights.assign(InWeights, InDegree);
    Shape->DestinationWeights.assign(OutWeights, OutDegree);
  }
  *Made = publish(*duplicate(*Comm), Shape);
  return MPI_SUCCESS;
}

/// Collective. `Declare` is given a function to call for each of `Count` edges.
/// Each end goes straight to its rank, which sorts what it gets, so that the
/// order is the same in every run.
template <typename Function>
static void exchangeEdges(Communicator &Comm, int Count,
                          DistributedGraph &Shape, Function Declare) {
  constexpr core::Agenda Purpose{core::Agenda::Topology};
  const core::Envelope Label{Comm.context(Traffic::Edges), 0, 0};
  core::Vector<End> Sent;
  Sent.resize(2 * size_t(Count));
  End *Next = Sent.begin();
  auto Send = [&](int To, uint64_t Direction, uint64_t Other, int Weight) {
    Next->Code = Direction | Other << 32 | Weight;
    Next->Send.Label = Label;
    Next->Send.Data = core::Buffer::of(Next->Code);
    core::startSend(Next->Send, Comm.jobRankOfPeer(To));
    core::far::includeMessagesTo(Comm.jobRankOfPeer(To));
    ++Next;
  };
  Declare([&](int Source, int Destination, int Weight) {
    Send(Source, End::Outgoing, Destination, Weight);
    Send(Destination, 0, Source, Weight);
  });
  core::far::confirm();
  Comm.Team.meet(Purpose);

  core::Vector<uint64_t> Codes;
  for (core::Probe Query{.Label = Label, .Claims = true}; core::probe(Query);) {
    Codes.append(0);
    core::Transfer Receive;
    Receive.Data = core::Buffer::of(Codes.back());
    core::receiveClaimed(Receive, *Query.Claimed);
    Receive.wait();
  }
  for (const End &Own : Sent)
    Own.Send.wait();

  sort(Codes);
  for (uint64_t Code : Codes) {
    const bool IsOutgoing = Code & End::Outgoing;
    (IsOutgoing ? Shape.Destinations : Shape.Sources)
        .append(Code >> 32 & INT32_MAX);
    if (Shape.IsWeighted)
      (IsOutgoing ? Shape.DestinationWeights : Shape.SourceWeights)
          .append(uint32_t(Code));
  }
}

int MPI_Dist_graph_create(MPI_Comm Handle, int Count, const int Sources[],
                          const int Degrees[], const int Destinations[],
                          const int Weights[], MPI_Info Hints, int /*Reorder*/,
                          MPI_Comm *Made) {
  Communicator *Comm = enter(__func__, Handle);
  if (!Comm || !checkIntra(*Comm) || !checkNotNegative(Count, "n") ||
      !checkRanks(*Comm, Sources, Count, "sources", "source") ||
      !checkArray(Degrees, Count, "degrees"))
    return raiseError();
  int Edges = 0;
  for (int Index = 0; Index < Count; Edges += Degrees[Index++])
    if (Degrees[Index] < 0 || Degrees[Index] > INT32_MAX - Edges)
      return leave(reject(MPI_ERR_ARG, "degrees[%d] is %d, outside 0 to %d",
                          Index, Degrees[Index], INT32_MAX - Edges));
  if (!checkRanks(*Comm, Destinations, Edges, "destinations", "destination") ||
      !checkWeightValues(Weights, Edges, "weights") || !checkHints(Hints) ||
      !checkPointer(Made, "comm_dist_graph"))
    return raiseError();

  auto *Shape = new DistributedGraph(Weights != MPI_UNWEIGHTED);
  Communicator &Copy = *duplicate(*Comm);
  exchangeEdges(Copy, Edges, *Shape, [&](auto Add) {
    for (int Index = 0, Edge = 0; Index < Count; ++Index)
      for (const int Stop = Edge + Degrees[Index]; Edge < Stop; ++Edge)
        Add(Sources[Index], Destinations[Edge],
            Shape->IsWeighted ? Weights[Edge] : 0);
  });
  *Made = publish(Copy, Shape);
  return MPI_SUCCESS;
}

int MPI_Dist_graph_neighbors_count(MPI_Comm Handle, int *InDegree,
                                   int *OutDegree, int *IsWeighted) {
  const auto *Shape = enterTopology<DistributedGraph>(__func__, Handle);
  return leave(Shape && give(InDegree, Shape->Sources.size(), "indegree") &&
               give(OutDegree, Shape->Destinations.size(), "outdegree") &&
               give(IsWeighted, Shape->IsWeighted, "weighted"));
}

static bool giveWeights(int *Output, int Room, const core::Vector<int> &Weights,
                        const char *Name) {
  return Output == MPI_UNWEIGHTED ||
         (checkWeights(Output, core::min<size_t>(Room, Weights.size()), Name) &&
          giveList(Output, Room, Weights.begin(), Weights.size(), Name));
}

int MPI_Dist_graph_neighbors(MPI_Comm Handle, int InRoom, int Sources[],
                             int InWeights[], int OutRoom, int Destinations[],
                             int OutWeights[]) {
  const auto *Shape = enterTopology<DistributedGraph>(__func__, Handle);
  return leave(
      Shape &&
      giveList(Sources, InRoom, Shape->Sources.begin(), Shape->Sources.size(),
               "sources") &&
      giveList(Destinations, OutRoom, Shape->Destinations.begin(),
               Shape->Destinations.size(), "destinations") &&
      giveWeights(InWeights, InRoom, Shape->SourceWeights, "sourceweights") &&
      giveWeights(OutWeights, OutRoom, Shape->DestinationWeights,
                  "destweights"));
}
