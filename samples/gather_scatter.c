/* The assembly step of a spectral element code. Each rank has a patch of SIZE
 * by SIZE elements, and shares the nodes on its rim with up to eight others. At
 * each step the elements contribute to their corners, and a gather-scatter over
 * a distributed graph gives every copy of a node the whole sum. */
#include "switch.h"

enum { MOST = 8 };

static int n, dims[2], patch[2];
static int degree, neighbours[MOST], counts[MOST], places[MOST];
/* The nodes that are shared with each neighbour in turn, in an order on which
 * both agree. */
static int *shared, shared_count;

static void add_neighbour(int down, int across) {
  int row = patch[0] + down, column = patch[1] + across;
  if (row < 0 || row >= dims[0] || column < 0 || column >= dims[1])
    return;
  neighbours[degree] = row * dims[1] + column;
  places[degree] = shared_count;
  for (int i = down > 0 ? n : 0; i <= (down < 0 ? 0 : n); i++)
    for (int j = across > 0 ? n : 0; j <= (across < 0 ? 0 : n); j++)
      shared[shared_count++] = i * (n + 1) + j;
  counts[degree] = shared_count - places[degree];
  degree++;
}

static MPI_Comm make_graph(void) {
  shared = allocate(4 * (n + 2), sizeof(int));
  for (int down = -1; down <= 1; down++)
    for (int across = -1; across <= 1; across++)
      if (down || across)
        add_neighbour(down, across);
  MPI_Comm graph;
  MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, degree, neighbours, counts,
                                 degree, neighbours, counts, MPI_INFO_NULL, 0,
                                 &graph);
  return graph;
}

static double first_value(int node) {
  int row = patch[0] * n + node / (n + 1);
  return 1e5 * row + patch[1] * n + node % (n + 1);
}

/* How many elements of the whole mesh lie on either side of a line of nodes. */
static int elements_beside(int axis, int line) {
  line += patch[axis] * n;
  return line == 0 || line == dims[axis] * n ? 1 : 2;
}

static void contribute(const double *values, double *sums) {
  memset(sums, 0, (size_t)(n + 1) * (n + 1) * sizeof(double));
  for (int i = 0; i < n; i++)
    for (int corner = 0; corner < 4; corner++) {
      int first = (i + corner / 2) * (n + 1) + corner % 2;
      for (int node = first; node < first + n; node++)
        sums[node] += values[node] + 1;
    }
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  struct options options = read_options(argc, argv, 16, 1000);
  n = options.size;
  int rank, size, nodes = (n + 1) * (n + 1);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Dims_create(size, 2, dims);
  patch[0] = rank / dims[1], patch[1] = rank % dims[1];
  MPI_Comm graph = make_graph();

  double *values = allocate(nodes, sizeof(double));
  double *sums = allocate(nodes, sizeof(double));
  double *weights = allocate(nodes, sizeof(double));
  double *out = allocate(shared_count, sizeof(double));
  double *in = allocate(shared_count, sizeof(double));
  for (int node = 0; node < nodes; node++) {
    values[node] = first_value(node);
    weights[node] = 1.0 / elements_beside(0, node / (n + 1)) /
                    elements_beside(1, node % (n + 1));
  }

  MPI_Request plan;
  if (options.is_planned)
    MPI_Neighbor_alltoallv_init(out, counts, places, MPI_DOUBLE, in, counts,
                                places, MPI_DOUBLE, graph, MPI_INFO_NULL,
                                &plan);
  for (int step = 0; step < options.steps; step++) {
    contribute(values, sums);
    for (int k = 0; k < shared_count; k++)
      out[k] = sums[shared[k]];
    if (options.is_planned)
      run(&plan);
    else
      MPI_Neighbor_alltoallv(out, counts, places, MPI_DOUBLE, in, counts,
                             places, MPI_DOUBLE, graph);
    for (int k = 0; k < shared_count; k++)
      sums[shared[k]] += in[k];
    for (int node = 0; node < nodes; node++)
      values[node] = sums[node] * weights[node];
  }

  /* The average over a node's elements adds one at each step. */
  int is_right = 1;
  for (int node = 0; node < nodes; node++)
    is_right &= values[node] == first_value(node) + options.steps;
  require(is_right, "gather_scatter: a node has the wrong sum");
  if (rank == 0)
    printf("%ld elements were assembled %d times\n", (long)size * n * n,
           options.steps);

  if (options.is_planned)
    MPI_Request_free(&plan);
  MPI_Comm_free(&graph);
  return MPI_Finalize();
}
