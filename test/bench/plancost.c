/* Planned collectives against blocking ones, in one run.
 *
 *   plancost                                prints a table of times
 *   plancost OPERATION BYTES FORM REPEATS   runs one of them, silently
 *
 * The forms take turns in short batches, and a time is the median batch's. The
 * second form is for the simulator, where the difference between the counts of
 * two runs is the cost of the repeats that one has more. The bytes are those of
 * a block, and the neighbours are those on a periodic grid of three axes. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BATCHES = 21, AXES = 3, MOST_BYTES = 1 << 30 };
enum operation { ALLREDUCE, ALLTOALLV, NEIGHBOUR, OPERATIONS };
static const char *const names[] = {"allreduce", "alltoallv", "neighbour"};

static int rank, size;
static MPI_Comm grid;

struct test {
  enum operation operation;
  int count, *counts, *places;
  double *out, *in;
  MPI_Request plan;
};

/* Calls the operation's function of one family, with these last arguments. */
#define CALL(t, family, ...)                                                   \
  ((t)->operation == ALLREDUCE                                                 \
       ? MPI_Allreduce##family((t)->out, (t)->in, (t)->count, MPI_DOUBLE,      \
                               MPI_SUM, __VA_ARGS__)                           \
   : (t)->operation == ALLTOALLV                                               \
       ? MPI_Alltoallv##family((t)->out, (t)->counts, (t)->places, MPI_DOUBLE, \
                               (t)->in, (t)->counts, (t)->places, MPI_DOUBLE,  \
                               __VA_ARGS__)                                    \
       : MPI_Neighbor_alltoall##family((t)->out, (t)->count, MPI_DOUBLE,       \
                                       (t)->in, (t)->count, MPI_DOUBLE,        \
                                       __VA_ARGS__))

static long blocks_of(enum operation operation) {
  return operation == ALLREDUCE ? 1 : operation == ALLTOALLV ? size : 2 * AXES;
}

static struct test make_test(enum operation operation, long bytes) {
  struct test t = {operation, (int)(bytes / sizeof(double))};
  t.counts = malloc(2 * size * sizeof(int));
  t.places = t.counts + size;
  for (int peer = 0; peer < size; peer++) {
    t.counts[peer] = t.count;
    t.places[peer] = peer * t.count;
  }
  const long length = blocks_of(operation) * t.count;
  t.out = malloc(2 * length * sizeof(double));
  t.in = t.out + length;
  memset(t.out, 0, 2 * length * sizeof(double));
  CALL(&t, _init, grid, MPI_INFO_NULL, &t.plan);
  return t;
}

static void free_test(struct test *t) {
  MPI_Request_free(&t->plan);
  free(t->counts);
  free(t->out);
}

static void repeat(struct test *t, int is_planned, long repeats) {
  for (; repeats > 0; repeats--)
    if (is_planned) {
      MPI_Start(&t->plan);
      MPI_Wait(&t->plan, MPI_STATUS_IGNORE);
    } else {
      CALL(t, , grid);
    }
}

static double time_batch(struct test *t, int is_planned, long repeats) {
  MPI_Barrier(grid);
  double begin = MPI_Wtime(), first;
  repeat(t, is_planned, repeats);
  /* Ranks read one clock, and may take turns at a core. */
  MPI_Allreduce(&begin, &first, 1, MPI_DOUBLE, MPI_MIN, grid);
  return (MPI_Wtime() - first) / (double)repeats;
}

static int compare(const void *left, const void *right) {
  double a = *(const double *)left, b = *(const double *)right;
  return (a > b) - (a < b);
}

static void compare_forms(enum operation operation, long bytes) {
  const long total = 2 * size * blocks_of(operation) * bytes;
  if (total > MOST_BYTES)
    return;
  struct test t = make_test(operation, bytes);
  double times[2][BATCHES];
  for (int batch = 0; batch < BATCHES; batch++)
    for (int form = 0; form < 2; form++)
      times[form][batch] =
          time_batch(&t, form, 1 + (1 << 26) / (total + (1 << 19)));
  for (int form = 0; form < 2; form++)
    qsort(times[form], BATCHES, sizeof(double), compare);
  const double blocking = times[0][BATCHES / 2],
               planned = times[1][BATCHES / 2];
  if (rank == 0)
    printf("%-9s %8ld %11.2f %11.2f %6.2f\n", names[operation], bytes,
           blocking * 1e6, planned * 1e6, blocking / planned);
  free_test(&t);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  int lengths[AXES] = {0}, periodic[AXES] = {1, 1, 1};
  MPI_Dims_create(size, AXES, lengths);
  MPI_Cart_create(MPI_COMM_WORLD, AXES, lengths, periodic, 0, &grid);

  if (argc < 5 && rank == 0)
    printf("Microseconds on %d ranks\n%18s %11s %11s %6s\n", size, "bytes",
           "blocking", "planned", "gain");
  for (enum operation operation = ALLREDUCE; operation < OPERATIONS;
       operation++)
    if (argc < 5) {
      compare_forms(operation, 8);
      compare_forms(operation, 8 << 10);
      compare_forms(operation, 1 << 20);
    } else if (!strcmp(argv[1], names[operation])) {
      struct test t = make_test(operation, strtol(argv[2], NULL, 10));
      repeat(&t, !strcmp(argv[3], "planned"), strtol(argv[4], NULL, 10));
      free_test(&t);
    }
  return MPI_Finalize();
}
