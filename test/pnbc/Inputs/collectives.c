/* Every persistent collective, against results worked out here: short and long,
 * in place, and with types that have gaps on some ranks only. Each argument is
 * an algorithm to force, or "any". */
#include "check.h"

enum { MOST = 16, GAP = -7, ROUNDS = 3 };
enum pattern { BCAST, GATHER, SCATTER, ALLGATHER, ALLTOALL, NEAR_GATHER, NEAR_ALL };
enum form { EQUAL, VARIED, MIXED };

static MPI_Comm grid;
static MPI_Info info;
static MPI_Datatype gapped;
static int root, neighbours[4];

static int value(int round, int source, int block, int index) {
  return round * 1000003 + source * 10007 + block * 101 + index;
}

struct side {
  int *data, length, stride;
  int counts[MOST], places[MOST];
  int bytes[MOST];
  MPI_Aint addresses[MOST];
  MPI_Datatype type, types[MOST];
};

static int *at(const struct side *s, int *data, int block, int index) {
  return &data[(s->places[block] + index) * s->stride];
}

/* Blocks that vary lie in reverse, with room between them. */
static void lay_out(struct side *s, int blocks, enum form form, int has_gaps) {
  s->stride = has_gaps ? 2 : 1;
  s->type = has_gaps ? gapped : MPI_INT;
  int next = 0;
  for (int k = 0; k < blocks; k++) {
    int block = form == EQUAL ? k : blocks - 1 - k;
    s->places[block] = next;
    s->addresses[block] = s->bytes[block] = next * s->stride * sizeof(int);
    s->types[block] = s->type;
    next += s->counts[block] + (form != EQUAL);
  }
  s->length = next * s->stride + 1;
  s->data = malloc(s->length * sizeof(int));
}

static int length(enum pattern p, enum form form, int n, int from, int to) {
  if (form == EQUAL)
    return n;
  int is_one_block = p == GATHER || p == ALLGATHER || p == NEAR_GATHER;
  return (from + (is_one_block ? 1 : to)) % 3 * n / 2;
}

static MPI_Request plan_move(enum pattern p, enum form form, int n, void *send,
                             struct side *o, void *receive, struct side *i) {
  MPI_Request r;
#define ONE(buffer, s) buffer, (s)->counts[0], (s)->type
#define ALL(buffer, s) buffer, n, (s)->type
#define EACH(buffer, s) buffer, (s)->counts, (s)->places, (s)->type
#define REST grid, info, &r
  switch (p * 3 + form) {
  case BCAST * 3: MPIX_Bcast_init(ALL(receive, i), root, REST); break;
  case GATHER * 3: MPIX_Gather_init(ONE(send, o), ALL(receive, i), root, REST); break;
  case GATHER * 3 + 1: MPIX_Gatherv_init(ONE(send, o), EACH(receive, i), root, REST); break;
  case SCATTER * 3: MPIX_Scatter_init(ALL(send, o), ONE(receive, i), root, REST); break;
  case SCATTER * 3 + 1: MPIX_Scatterv_init(EACH(send, o), ONE(receive, i), root, REST); break;
  case ALLGATHER * 3: MPIX_Allgather_init(ONE(send, o), ALL(receive, i), REST); break;
  case ALLGATHER * 3 + 1: MPIX_Allgatherv_init(ONE(send, o), EACH(receive, i), REST); break;
  case ALLTOALL * 3: MPIX_Alltoall_init(ALL(send, o), ALL(receive, i), REST); break;
  case ALLTOALL * 3 + 1: MPIX_Alltoallv_init(EACH(send, o), EACH(receive, i), REST); break;
  case ALLTOALL * 3 + 2:
    MPIX_Alltoallw_init(send, o->counts, o->bytes, o->types, receive, i->counts, i->bytes, i->types, REST);
    break;
  case NEAR_GATHER * 3: MPIX_Neighbor_allgather_init(ONE(send, o), ALL(receive, i), REST); break;
  case NEAR_GATHER * 3 + 1: MPIX_Neighbor_allgatherv_init(ONE(send, o), EACH(receive, i), REST); break;
  case NEAR_ALL * 3: MPIX_Neighbor_alltoall_init(ALL(send, o), ALL(receive, i), REST); break;
  case NEAR_ALL * 3 + 1: MPIX_Neighbor_alltoallv_init(EACH(send, o), EACH(receive, i), REST); break;
  default:
    MPIX_Neighbor_alltoallw_init(send, o->counts, o->addresses, o->types, receive, i->counts, i->addresses,
                                 i->types, REST);
  }
  return r;
}

static void run(MPI_Request *plan) {
  CHECK(MPI_Start(plan) == MPI_SUCCESS);
  CHECK(MPI_Wait(plan, MPI_STATUS_IGNORE) == MPI_SUCCESS);
}

static void test_move(enum pattern p, enum form form, int n, int has_gaps, int in_place) {
  sprintf(doing, "(pattern %d, form %d, %d elements, gaps %d, in place %d)", p, form, n, has_gaps, in_place);
  int is_near = p >= NEAR_GATHER, is_root = rank == root;
  int outs = p == NEAR_ALL ? 4 : p == SCATTER || p == ALLTOALL ? size : 1;
  int ins = is_near ? 4 : p == BCAST || p == SCATTER ? 1 : size;
  int sources[MOST], their_blocks[MOST];
  struct side out, in;
  for (int b = 0; b < outs; b++)
    out.counts[b] = length(p, form, n, rank, is_near ? abs(neighbours[b]) : b);
  for (int b = 0; b < ins; b++) {
    sources[b] = is_near ? neighbours[b] : p == BCAST || p == SCATTER ? root : b;
    their_blocks[b] = p == NEAR_ALL ? b ^ 1 : p == SCATTER || p == ALLTOALL ? rank : 0;
    in.counts[b] = length(p, form, n, abs(sources[b]), rank);
  }
  lay_out(&out, outs, form, has_gaps && rank % 2 == 0);
  lay_out(&in, ins, form, has_gaps && rank % 3 != 1);
  in_place = p == BCAST ? is_root : in_place && (is_root || p >= ALLGATHER);
  int keeps_block = in_place && p == SCATTER;
  MPI_Request plan = plan_move(p, form, n, in_place && !keeps_block ? MPI_IN_PLACE : out.data, &out,
                               keeps_block ? MPI_IN_PLACE : in.data, &in);

  int *expected = malloc(in.length * sizeof(int));
  for (int round = 0; round < ROUNDS; round++) {
    for (int k = 0; k < in.length; k++)
      expected[k] = in.data[k] = GAP;
    for (int b = 0; b < outs; b++)
      for (int k = 0; k < out.counts[b]; k++)
        if (!in_place || keeps_block)
          *at(&out, out.data, b, k) = value(round, rank, b, k);
        else
          *at(&in, in.data, p == ALLTOALL || p == BCAST ? b : rank, k) = value(round, rank, b, k);
    for (int b = 0; b < ins && !keeps_block && (p != GATHER || is_root); b++)
      for (int k = 0; k < in.counts[b] && sources[b] != MPI_PROC_NULL; k++)
        *at(&in, expected, b, k) = value(round, sources[b], their_blocks[b], k);
    run(&plan);
    CHECK(!memcmp(in.data, expected, in.length * sizeof(int)));
  }
  MPI_Request_free(&plan);
  CHECK(plan == MPI_REQUEST_NULL);
  free(expected), free(in.data), free(out.data);
}

enum reduction { REDUCE, ALLREDUCE, SCAN, EXSCAN, SHARE_EQUALLY, SHARE };

static void test_reduction(enum reduction kind, int n, int in_place) {
  sprintf(doing, "(reduction %d, %d elements, in place %d)", kind, n, in_place);
  int shares[MOST], total = 0, first = 0, count = n;
  for (int member = 0; member < size; total += shares[member++]) {
    shares[member] = kind == SHARE ? member % 3 * n / 2 : n;
    if (member == rank && kind >= SHARE_EQUALLY)
      first = total, count = shares[member];
  }
  if (kind < SHARE_EQUALLY)
    total = n;
  int *input = malloc((total + 1) * sizeof(int)), *output = malloc((total + 1) * sizeof(int));
  in_place = in_place && (kind != REDUCE || rank == root);
  void *send = in_place ? MPI_IN_PLACE : input;
  MPI_Request r;
#define SUM MPI_INT, MPI_SUM
  switch (kind) {
  case REDUCE: MPIX_Reduce_init(send, rank == root ? output : NULL, n, SUM, root, REST); break;
  case ALLREDUCE: MPIX_Allreduce_init(send, output, n, SUM, REST); break;
  case SCAN: MPIX_Scan_init(send, output, n, SUM, REST); break;
  case EXSCAN: MPIX_Exscan_init(send, output, n, SUM, REST); break;
  case SHARE_EQUALLY: MPIX_Reduce_scatter_block_init(send, output, n, SUM, REST); break;
  case SHARE: MPIX_Reduce_scatter_init(send, output, shares, SUM, REST);
  }
  int members = kind == SCAN ? rank + 1 : kind == EXSCAN ? rank : kind != REDUCE || rank == root ? size : 0;
  for (int round = 0; round < ROUNDS; round++) {
    output[total] = GAP;
    for (int k = 0; k < total; k++)
      (in_place ? output : input)[k] = value(round, rank, 0, k);
    run(&r);
    for (int k = 0; k < count && members; k++)
      CHECK(output[k] == members * value(round, 0, 0, first + k) + 10007 * members * (members - 1) / 2);
    CHECK(output[total] == GAP);
  }
  MPI_Request_free(&r);
  free(input), free(output);
}

static void test_all(int n) {
  root = n % size;
  for (int variant = 0; variant < 4; variant++)
    for (enum pattern p = BCAST; p <= NEAR_ALL; p++)
      for (enum form form = EQUAL; form <= (p == BCAST ? EQUAL : p == ALLTOALL || p == NEAR_ALL ? MIXED : VARIED); form++)
        /* The long ones take time, and gaps are nothing to them. */
        if ((variant < 2 || p < NEAR_GATHER) && (n < 1000 || variant % 2 == 0))
          test_move(p, form, n, variant % 2, variant / 2);
  for (enum reduction kind = REDUCE; kind <= SHARE; kind++)
    for (int in_place = 0; in_place < 2; in_place++)
      test_reduction(kind, n, in_place);
}

/* A message sent after the last rank has started must not beat the barrier. */
static void test_barrier(void) {
  MPI_Request r;
  MPIX_Barrier_init(REST);
  int is_over = 0;
  if (rank == size - 1 && size > 1)
    MPI_Recv(NULL, 0, MPI_INT, 0, 0, grid, MPI_STATUS_IGNORE);
  MPI_Start(&r);
  if (rank == 0 && size > 1) {
    for (int attempt = 0; attempt < 20; attempt++) {
      MPI_Test(&r, &is_over, MPI_STATUS_IGNORE);
      CHECK(!is_over);
    }
    MPI_Send(NULL, 0, MPI_INT, size - 1, 0, grid);
  }
  MPI_Wait(&r, MPI_STATUS_IGNORE);
  MPI_Request_free(&r);
}

int main(int argc, char **argv) {
  begin();
  int dims[2] = {0, 0}, periods[2] = {size % 2, 1};
  MPI_Dims_create(size, 2, dims);
  MPI_Cart_create(WORLD, 2, dims, periods, 0, &grid);
  MPI_Cart_shift(grid, 0, 1, &neighbours[0], &neighbours[1]);
  MPI_Cart_shift(grid, 1, 1, &neighbours[2], &neighbours[3]);
  MPI_Type_create_resized(MPI_INT, 0, 2 * sizeof(int), &gapped);
  MPI_Type_commit(&gapped);

  for (int word = 1; word < argc; word++) {
    MPI_Info_create(&info);
    int is_forced = strcmp(argv[word], "any");
    if (is_forced)
      MPI_Info_set(info, "mpi2gpu_plan", argv[word]);
    test_barrier();
    test_all(601);
    if (!is_forced)
      test_all(0), test_all(2), test_all(90001);
    MPI_Info_free(&info);
  }
  MPI_Type_free(&gapped);
  MPI_Comm_free(&grid);
  return end();
}
