// Graphs that every rank knows in full. Those of a device share one copy.

#include "mpi/topology/Topology.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

namespace {

struct Adjacency : core::HeapObject {
  /// How many edges the nodes up to each have.
  core::Vector<int> Ends;
  core::Vector<int> Edges;
  core::Atomic<uint32_t> References;

  int first(int Node) const { return Node ? Ends[Node - 1] : 0; }
  int degree(int Node) const { return Ends[Node] - first(Node); }
  const int *neighbours(int Node) const { return Edges.begin() + first(Node); }
};

struct Graph final : Topology {
  static constexpr int OwnKind = MPI_GRAPH;

  /// Takes over a reference.
  explicit Graph(Adjacency &Shared) : Topology(OwnKind), Shared(Shared) {}
  ~Graph() override {
    if (Shared.References.fetchSub(1, core::AcquireRelease) == 1)
      delete &Shared;
  }

  bool duplicate(Communicator &, Extension *&Copy) override {
    Shared.References.fetchAdd(1, core::Relaxed);
    Copy = (new Graph(Shared))->linkLike(*this);
    return true;
  }

  Adjacency &Shared;
};

} // namespace

static bool checkGraph(const Communicator &Comm, int Nodes, const int *Ends,
                       const int *Edges) {
  if (Nodes < 0 || Nodes > Comm.size())
    return reject(MPI_ERR_ARG, "nnodes is %d, outside 0 to %d", Nodes,
                  Comm.size());
  if (!checkIntra(Comm) || !checkArray(Ends, Nodes, "index"))
    return false;
  int Count = 0;
  for (int Node = 0; Node < Nodes; Count = Ends[Node++])
    if (Ends[Node] < Count)
      return reject(MPI_ERR_ARG, "index[%d] is %d, and must be at least %d",
                    Node, Ends[Node], Count);
  if (!checkArray(Edges, Count, "edges"))
    return false;
  for (int Edge = 0; Edge < Count; ++Edge)
    if (Edges[Edge] < 0 || Edges[Edge] >= Nodes)
      return reject(MPI_ERR_ARG, "edges[%d] is %d, outside 0 to %d", Edge,
                    Edges[Edge], Nodes - 1);
  return true;
}

int MPI_Graph_create(MPI_Comm Handle, int Nodes, const int Ends[],
                     const int Edges[], int /*Reorder*/, MPI_Comm *Made) {
  Communicator *Comm = enter(__func__, Handle);
  if (!Comm || !checkGraph(*Comm, Nodes, Ends, Edges) ||
      !give(Made, MPI_COMM_NULL, "comm_graph"))
    return raiseError();
  Communicator *Part = takeFirst(*Comm, Nodes);
  if (!Part)
    return MPI_SUCCESS;

  const int Rank = Part->rank();
  Adjacency *Shared = nullptr;
  core::Team &Near = Part->Team.near();
  if (Near.index() == 0) {
    Shared = new Adjacency;
    Shared->Ends.assign(Ends, Nodes);
    Shared->Edges.assign(Edges, Ends[Nodes - 1]);
    Shared->References.store(Near.size(), core::Relaxed);
  }
  Shared = Near.share({core::Agenda::Topology}, 0, Shared);
  auto *Shape = new Graph(*Shared);
  Shape->Sources.assign(Shared->neighbours(Rank), Shared->degree(Rank));
  Shape->Destinations.assign(Shape->Sources);
  *Made = publish(*Part, Shape);
  return MPI_SUCCESS;
}

int MPI_Graph_map(MPI_Comm Handle, int Nodes, const int Ends[],
                  const int Edges[], int *Rank) {
  const Communicator *Comm = enter(__func__, Handle);
  return leave(Comm && checkGraph(*Comm, Nodes, Ends, Edges) &&
               give(Rank, Comm->rank() < Nodes ? Comm->rank() : MPI_UNDEFINED,
                    "newrank"));
}

static const Adjacency *enterGraph(const char *Name, MPI_Comm Handle) {
  const Graph *Shape = enterTopology<Graph>(Name, Handle);
  return Shape ? &Shape->Shared : nullptr;
}

int MPI_Graphdims_get(MPI_Comm Handle, int *Nodes, int *Edges) {
  const Adjacency *All = enterGraph(__func__, Handle);
  return leave(All && give(Nodes, All->Ends.size(), "nnodes") &&
               give(Edges, All->Edges.size(), "nedges"));
}

int MPI_Graph_get(MPI_Comm Handle, int NodeRoom, int EdgeRoom, int Ends[],
                  int Edges[]) {
  const Adjacency *All = enterGraph(__func__, Handle);
  return leave(
      All &&
      giveList(Ends, NodeRoom, All->Ends.begin(), All->Ends.size(), "index") &&
      giveList(Edges, EdgeRoom, All->Edges.begin(), All->Edges.size(),
               "edges"));
}

int MPI_Graph_neighbors_count(MPI_Comm Handle, int Rank, int *Count) {
  const Adjacency *All = enterGraph(__func__, Handle);
  return leave(All && checkRank(Rank, All->Ends.size(), "rank") &&
               give(Count, All->degree(Rank), "nneighbors"));
}

int MPI_Graph_neighbors(MPI_Comm Handle, int Rank, int Room, int Neighbours[]) {
  const Adjacency *All = enterGraph(__func__, Handle);
  return leave(All && checkRank(Rank, All->Ends.size(), "rank") &&
               giveList(Neighbours, Room, All->neighbours(Rank),
                        All->degree(Rank), "neighbors"));
}
