#include "pnbc/Neighbourhood.h"

#include <algorithm>

namespace mpi2gpu::pnbc {

static Neighbourhood inGrid(MPI_Comm Comm) {
  int Axes;
  PMPI_Cartdim_get(Comm, &Axes);
  std::vector<int> Ranks(2 * Axes);
  for (int Axis = 0; Axis < Axes; ++Axis)
    PMPI_Cart_shift(Comm, Axis, 1, &Ranks[2 * Axis], &Ranks[2 * Axis + 1]);
  std::ranges::replace(Ranks, MPI_PROC_NULL, -1);
  return {Ranks, Ranks, /*IsGrid=*/true};
}

static Neighbourhood inGraph(MPI_Comm Comm) {
  int Rank, Degree;
  PMPI_Comm_rank(Comm, &Rank);
  PMPI_Graph_neighbors_count(Comm, Rank, &Degree);
  std::vector<int> Ranks(Degree);
  if (Degree)
    PMPI_Graph_neighbors(Comm, Rank, Degree, Ranks.data());
  return {Ranks, Ranks};
}

static Neighbourhood inDistributedGraph(MPI_Comm Comm) {
  int In, Out, IsWeighted;
  PMPI_Dist_graph_neighbors_count(Comm, &In, &Out, &IsWeighted);
  // With one to spare, since the MPI may refuse a null array.
  std::vector<int> Sources(In + 1), Destinations(Out + 1);
  std::vector<int> Weights(In + Out + 1);
  PMPI_Dist_graph_neighbors(Comm, In, Sources.data(), Weights.data(), Out,
                            Destinations.data(), &Weights[In]);
  Sources.pop_back();
  Destinations.pop_back();
  std::ranges::replace(Sources, MPI_PROC_NULL, -1);
  std::ranges::replace(Destinations, MPI_PROC_NULL, -1);
  return {Sources, Destinations};
}

std::optional<Neighbourhood> Neighbourhood::of(MPI_Comm Comm) {
  int Kind;
  PMPI_Topo_test(Comm, &Kind);
  if (Kind == MPI_CART)
    return inGrid(Comm);
  if (Kind == MPI_GRAPH)
    return inGraph(Comm);
  if (Kind == MPI_DIST_GRAPH)
    return inDistributedGraph(Comm);
  return std::nullopt;
}

} // namespace mpi2gpu::pnbc
