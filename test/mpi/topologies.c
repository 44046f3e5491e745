// Grids, graphs and the neighbourhood collectives.
//
// RUN: mpi2gpu -O2 %s -o %t
// RUN: run-everywhere --spread -np 7 %t | FileCheck %s
// RUN: rv1run --device cpu -np 1000 %t | FileCheck %s
// CHECK: {{^}}0 failures

#include "Inputs/check.h"

#include <stdlib.h>

static int wrapped(int Value) { return (Value + Size) % Size; }

static void checkDimensions(void) {
  // Every rank takes some numbers, and compares with all their factorings.
  for (int Count = Rank + 1; Count <= (Size < 100 ? 24 : 3000); Count += Size) {
    int Sizes[3] = {0}, Least = Count;
    MPI_Dims_create(Count, 3, Sizes);
    for (int A = 1; A * A * A <= Count; ++A)
      for (int B = A; A * B * B <= Count; ++B)
        if (Count % (A * B) == 0 && Count / (A * B) - A < Least)
          Least = Count / (A * B) - A;
    EXPECT_EQ(Sizes[0] * Sizes[1] * Sizes[2], Count);
    EXPECT(Sizes[0] >= Sizes[1] && Sizes[1] >= Sizes[2]);
    EXPECT_EQ(Sizes[0] - Sizes[2], Least);
  }
  int Sizes[3] = {0, 5, 0};
  EXPECT_EQ(MPI_Dims_create(72, 3, Sizes), MPI_ERR_DIMS);
  MPI_Dims_create(360, 3, Sizes);
  EXPECT(Sizes[0] == 9 && Sizes[1] == 5 && Sizes[2] == 8);
  int Tied[3] = {0}; // 10 by 6 by 6 is no more spread than 9 by 8 by 5.
  MPI_Dims_create(360, 3, Tied);
  EXPECT(Tied[0] == 10 && Tied[1] == 6 && Tied[2] == 6);
  int Five[5] = {0}; // Not 14, 12, 12, 7, 7.
  MPI_Dims_create(98784, 5, Five);
  EXPECT(Five[1] == 14 && Five[2] == 9 && Five[3] == 8);
}

/// Along the first two axes both neighbours are the same rank.
static void checkGrid(void) {
  const int Sizes[3] = {1, 2, 3}, Periods[3] = {1, 1, 0};
  MPI_Comm Made, Grid, Row;
  MPI_Cart_create(WORLD, 3, Sizes, Periods, 1, &Made);
  EXPECT_EQ(Made == MPI_COMM_NULL, Rank >= 6);
  if (Rank >= 6)
    return;
  MPI_Comm_dup(Made, &Grid);
  MPI_Comm_free(&Made);

  int Found[3][3], Other, Neighbours[6], Out[6], In[6];
  MPI_Cart_get(Grid, 3, Found[0], Found[1], Found[2]);
  EXPECT(Found[0][2] == 3 && Found[1][1] && !Found[1][2]);
  EXPECT(Found[2][1] == Rank / 3 && Found[2][2] == Rank % 3);
  MPI_Cart_coords(Grid, 5, 3, Found[0]);
  EXPECT(Found[0][1] == 1 && Found[0][2] == 2);
  MPI_Cart_rank(Grid, (int[]){7, -3, 1}, &Other);
  EXPECT_EQ(Other, 4);
  EXPECT_EQ(MPI_Cart_rank(Grid, (int[]){0, 0, 3}, &Other), MPI_ERR_ARG);
  EXPECT_EQ(MPI_Cart_coords(Grid, 6, 3, Found[0]), MPI_ERR_RANK);
  EXPECT_EQ(MPI_Cart_shift(Grid, 3, 1, &Other, &Other), MPI_ERR_DIMS);
  EXPECT_EQ(MPI_Graphdims_get(Grid, &Other, &Other), MPI_ERR_TOPOLOGY);

  for (int Axis = 0; Axis < 3; ++Axis)
    MPI_Cart_shift(Grid, Axis, 1, &Neighbours[2 * Axis],
                   &Neighbours[2 * Axis + 1]);
  EXPECT(Neighbours[0] == Rank && Neighbours[2] == (Rank + 3) % 6);
  EXPECT_EQ(Neighbours[4], Rank % 3 ? Rank - 1 : MPI_PROC_NULL);
  for (int Side = 0; Side < 6; ++Side) {
    Out[Side] = 10 * Rank + Side;
    In[Side] = -1;
  }
  MPI_Neighbor_alltoall(Out, 1, MPI_INT, In, 1, MPI_INT, Grid);
  for (int Side = 0; Side < 6; ++Side)
    EXPECT_EQ(In[Side], Neighbours[Side] == MPI_PROC_NULL
                            ? -1
                            : 10 * Neighbours[Side] + (Side ^ 1));

  MPI_Cart_sub(Grid, (int[]){1, 0, 1}, &Row);
  MPI_Cartdim_get(Row, &Other);
  EXPECT_EQ(Other, 2);
  MPI_Allreduce(&Rank, &Other, 1, MPI_INT, MPI_SUM, Row);
  EXPECT_EQ(Other, Rank < 3 ? 3 : 12);
  MPI_Comm_free(&Row);
  MPI_Comm_free(&Grid);
}

/// Runs each collective where every rank hears from two others, and speaks to
/// `To[0]` and `To[1]`.
static void checkCollectives(MPI_Comm Comm, const int From[2],
                             const int To[2]) {
  enum { Forms = 10 };
  const int Ones[2] = {1, 1}, Forwards[2] = {0, 1}, Backwards[2] = {1, 0};
  const MPI_Aint Bytes[2] = {0, sizeof(int)};
  const int Out[2] = {Rank * Size + To[0], Rank * Size + To[1]};
  int In[Forms][2];
  MPI_Datatype Wide, Types[2];
  MPI_Type_create_resized(MPI_INT, 0, 64, &Wide);
  MPI_Type_commit(&Wide);
  Types[0] = Wide;
  Types[1] = MPI_INT;

  MPI_Request Requests[Forms / 2];
  MPI_Ineighbor_allgather(&Rank, 1, Wide, In[0], 1, MPI_INT, Comm, Requests);
  MPI_Ineighbor_allgatherv(&Rank, 1, MPI_INT, In[1], Ones, Backwards, MPI_INT,
                           Comm, Requests + 1);
  MPI_Ineighbor_alltoall(Out, 1, MPI_INT, In[2], 1, MPI_INT, Comm,
                         Requests + 2);
  MPI_Ineighbor_alltoallv(Out, Ones, Forwards, MPI_INT, In[3], Ones, Backwards,
                          MPI_INT, Comm, Requests + 3);
  MPI_Ineighbor_alltoallw(Out, Ones, Bytes, Types, In[4], Ones, Bytes, Types,
                          Comm, Requests + 4);
  MPI_Type_free(&Wide);
  Types[0] = MPI_INT;
  MPI_Neighbor_allgather(&Rank, 1, MPI_INT, In[5], 1, MPI_INT, Comm);
  MPI_Neighbor_allgatherv(&Rank, 1, MPI_INT, In[6], Ones, Backwards, MPI_INT,
                          Comm);
  MPI_Neighbor_alltoall(Out, 1, MPI_INT, In[7], 1, MPI_INT, Comm);
  MPI_Neighbor_alltoallv(Out, Ones, Forwards, MPI_INT, In[8], Ones, Backwards,
                         MPI_INT, Comm);
  MPI_Neighbor_alltoallw(Out, Ones, Bytes, Types, In[9], Ones, Bytes, Types,
                         Comm);
  MPI_Waitall(Forms / 2, Requests, MPI_STATUSES_IGNORE);

  for (int Form = 0; Form < Forms; ++Form)
    for (int Block = 0; Block < 2; ++Block) {
      const int Sender = From[Form % 5 % 2 ? 1 - Block : Block];
      EXPECT_EQ(In[Form][Block], Form % 5 < 2 ? Sender : Sender * Size + Rank);
    }
  EXPECT_EQ(MPI_Neighbor_allgather(Out, 2, MPI_INT, In, 1, MPI_INT, Comm),
            MPI_ERR_TRUNCATE);
  MPI_Comm_free(&Comm);
}

static void checkGraph(void) {
  int *Ends = malloc(3 * Size * sizeof(int)), *Edges = Ends + Size;
  for (int Node = 0; Node < Size; ++Node) {
    Ends[Node] = 2 * Node + 2;
    Edges[2 * Node] = wrapped(Node + 1);
    Edges[2 * Node + 1] = wrapped(Node - 1);
  }
  MPI_Comm Made, Ring;
  MPI_Graph_create(WORLD, Size, Ends, Edges, 0, &Made);
  Edges[3] = Size;
  EXPECT_EQ(MPI_Graph_create(WORLD, Size, Ends, Edges, 0, &Ring), MPI_ERR_ARG);
  MPI_Comm_dup(Made, &Ring);
  MPI_Comm_free(&Made);

  int Nodes, Count, Neighbours[2];
  MPI_Graphdims_get(Ring, &Nodes, &Count);
  EXPECT(Nodes == Size && Count == 2 * Size);
  MPI_Graph_get(Ring, Size, 4, Ends, Edges);
  EXPECT_EQ(Edges[3], 0);
  free(Ends);
  MPI_Graph_neighbors_count(Ring, 0, &Count);
  MPI_Graph_neighbors(Ring, Rank, 2, Neighbours);
  EXPECT(Count == 2 && Neighbours[1] == wrapped(Rank - 1));
  checkCollectives(Ring, Neighbours, Neighbours);
}

/// Each rank declares the edges of another.
static void checkDistributedGraph(void) {
  const int Source = wrapped(Rank + 3), Degree = 2;
  const int Ends[2] = {wrapped(Source + 2), wrapped(Source + 1)};
  MPI_Comm Graph, Same;
  MPI_Dist_graph_create(WORLD, 1, &Source, &Degree, Ends, (int[]){20, 10},
                        MPI_INFO_NULL, 1, &Graph);
  int In, Out, IsWeighted, From[2], To[2], InWeights[2], OutWeights[2];
  MPI_Dist_graph_neighbors_count(Graph, &In, &Out, &IsWeighted);
  EXPECT(In == 2 && Out == 2 && IsWeighted);
  MPI_Dist_graph_neighbors(Graph, 2, From, InWeights, 2, To, OutWeights);
  EXPECT(From[0] < From[1] && To[0] < To[1]);
  for (int Edge = 0; Edge < 2; ++Edge) {
    EXPECT_EQ(InWeights[Edge], 10 * wrapped(Rank - From[Edge]));
    EXPECT_EQ(OutWeights[Edge], 10 * wrapped(To[Edge] - Rank));
  }
  checkCollectives(Graph, From, To);

  MPI_Dist_graph_create_adjacent(WORLD, 2, From, MPI_UNWEIGHTED, 2, To,
                                 MPI_UNWEIGHTED, MPI_INFO_NULL, 0, &Same);
  MPI_Dist_graph_neighbors_count(Same, &In, &Out, &IsWeighted);
  MPI_Topo_test(Same, &In);
  EXPECT(!IsWeighted && In == MPI_DIST_GRAPH);
  checkCollectives(Same, From, To);
  EXPECT_EQ(MPI_Dist_graph_create_adjacent(WORLD, 1, &Size, MPI_UNWEIGHTED, 0,
                                           NULL, MPI_UNWEIGHTED, MPI_INFO_NULL,
                                           0, &Same),
            MPI_ERR_RANK);
}

int main(void) {
  beginTest();
  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
  int Found;
  EXPECT_EQ(MPI_Cart_map(WORLD, 1, (int[]){Size + 1}, &Rank, &Found),
            MPI_ERR_ARG);
  EXPECT_EQ(
      MPI_Neighbor_allgather(&Rank, 1, MPI_INT, &Found, 1, MPI_INT, WORLD),
      MPI_ERR_TOPOLOGY);
  checkDimensions();
  checkGrid();
  checkGraph();
  checkDistributedGraph();
  return endTest();
}
