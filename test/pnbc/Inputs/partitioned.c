/* Partitioned sends round a ring. The MPI gives only MPI_THREAD_FUNNELED. */
#include "check.h"

static int next, previous;

static void free_both(MPI_Request *r) {
  MPI_Request_free(&r[0]);
  MPI_Request_free(&r[1]);
}

/* Threads ready 12 partitions, which arrive as 8. */
static void test_threads(int unit, int has_gaps) {
  sprintf(doing, "(unit %d, gaps %d)", unit, has_gaps);
  int total = 24 * unit, stride = has_gaps ? 2 : 1;
  int *out = calloc(total * stride + 1, sizeof(int)), *in = calloc(total * stride + 1, sizeof(int));
  MPI_Datatype type;
  if (has_gaps)
    MPI_Type_create_resized(MPI_INT, 0, 2 * sizeof(int), &type);
  else
    MPI_Type_dup(MPI_INT, &type);
  MPI_Type_commit(&type);
  MPI_Request r[2];
  MPI_Psend_init(out, 12, 2 * unit, type, next, 3, WORLD, MPI_INFO_NULL, &r[0]);
  MPI_Precv_init(in, 8, 3 * unit, type, previous, 3, WORLD, MPI_INFO_NULL, &r[1]);
  MPI_Type_free(&type);

  for (int round = 1; round <= 3; round++) {
    MPI_Startall(2, r);
#pragma omp parallel num_threads(4)
    {
#pragma omp for schedule(static, 1)
      for (int part = 11; part >= 0; part--) {
        for (int k = part * 2 * unit; k < (part + 1) * 2 * unit; k++)
          out[k * stride] = round * k + rank;
        CHECK(!MPI_Pready(part, r[0]));
      }
#pragma omp for schedule(static, 1)
      for (int part = 0; part < 8; part++) {
        int has_arrived;
        MPI_Parrived(r[1], part, &has_arrived);
        for (int k = part * 3 * unit; has_arrived && k < (part + 1) * 3 * unit; k++)
          CHECK(in[k * stride] == round * k + previous);
      }
    }
    MPI_Status statuses[2];
    MPI_Waitall(2, r, statuses);
    int count;
    MPI_Get_count(&statuses[1], MPI_INT, &count);
    CHECK(count == total && statuses[1].MPI_SOURCE == previous && statuses[1].MPI_TAG == 3);
    for (int k = 0; k < total * stride; k++)
      CHECK(in[k] == (k % stride ? 0 : round * (k / stride) + previous));
  }
  free_both(r);
  free(in), free(out);
  doing[0] = 0;
}

/* A partition arrives while the others are not yet ready. */
static void test_early_arrival(void) {
  int out[4] = {1, 2, 3, 4}, in[4] = {0}, has_arrived = 0;
  MPI_Request r[2];
  MPI_Psend_init(out, 4, 1, MPI_INT, next, 0, WORLD, MPI_INFO_NULL, &r[0]);
  MPI_Precv_init(in, 2, 2, MPI_INT, previous, 0, WORLD, MPI_INFO_NULL, &r[1]);
  MPI_Startall(2, r);
  MPI_Pready_range(1, 3, r[0]);
  while (!has_arrived)
    MPI_Parrived(r[1], 1, &has_arrived);
  CHECK(in[2] == 3 && in[3] == 4);
  MPI_Parrived(r[1], 0, &has_arrived);
  CHECK(!has_arrived);
  MPI_Barrier(WORLD);
  MPI_Pready_list(1, (int[]){0}, r[0]);
  MPI_Waitall(2, r, MPI_STATUSES_IGNORE);
  CHECK(in[0] == 1 && in[1] == 2);
  free_both(r);
}

/* By communicator, tag and the order of the Init calls, and with nothing else. */
static void test_matching(void) {
  MPI_Comm comms[2] = {WORLD};
  MPI_Comm_dup(WORLD, &comms[1]);
  int out[8], in[8], plain;
  MPI_Request r[16], wildcard;
  MPI_Irecv(&plain, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &wildcard);
  for (int k = 0; k < 8; k++) {
    int j = k ^ 6;
    out[k] = k;
    MPI_Psend_init(&out[k], 1, 1, MPI_INT, next, k / 2 % 2, comms[k / 4], MPI_INFO_NULL, &r[k]);
    MPI_Precv_init(&in[j], 1, 1, MPI_INT, previous, j / 2 % 2, comms[j / 4], MPI_INFO_NULL, &r[8 + j]);
  }
  MPI_Startall(16, r);
  for (int k = 7; k >= 0; k--)
    MPI_Pready(0, r[k]);
  MPI_Waitall(16, r, MPI_STATUSES_IGNORE);
  CHECK(!memcmp(in, out, sizeof in));
  MPI_Send(&rank, 1, MPI_INT, next, 0, WORLD);
  MPI_Wait(&wildcard, MPI_STATUS_IGNORE);
  CHECK(plain == previous);
  for (int k = 0; k < 16; k++)
    MPI_Request_free(&r[k]);
  MPI_Comm_free(&comms[1]);
}

static void test_nothing(int partitions, int to, int from) {
  MPI_Request r[2];
  MPI_Status statuses[2];
  MPI_Psend_init(NULL, partitions, 0, MPI_INT, to, 0, WORLD, MPI_INFO_NULL, &r[0]);
  MPI_Precv_init(NULL, partitions, 0, MPI_INT, from, 0, WORLD, MPI_INFO_NULL, &r[1]);
  MPI_Startall(2, r);
  for (int part = 0; part < partitions; part++)
    MPI_Pready(part, r[0]);
  MPI_Waitall(2, r, statuses);
  CHECK(statuses[1].MPI_SOURCE == from);
  free_both(r);
}

static void test_errors(void) {
  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
  int out[4] = {1, 2, 3, 4}, in[4] = {0}, flag;
  MPI_Request r[2];
#define FAILS(call, error) CHECK(class_of(call) == (error))
  FAILS(MPI_Psend_init(out, -1, 1, MPI_INT, next, 0, WORLD, MPI_INFO_NULL, r), MPI_ERR_ARG);
  FAILS(MPI_Psend_init(out, 1, -1, MPI_INT, next, 0, WORLD, MPI_INFO_NULL, r), MPI_ERR_COUNT);
  FAILS(MPI_Precv_init(in, 1, 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, MPI_INFO_NULL, r), MPI_ERR_RANK);
  FAILS(MPI_Precv_init(in, 1, 1, MPI_INT, 0, MPI_ANY_TAG, WORLD, MPI_INFO_NULL, r), MPI_ERR_TAG);
  MPI_Psend_init(out, 4, 1, MPI_INT, next, 0, WORLD, MPI_INFO_NULL, &r[0]);
  MPI_Precv_init(in, 3, 1, MPI_INT, previous, 0, WORLD, MPI_INFO_NULL, &r[1]);
  FAILS(MPI_Pready(0, r[0]), MPI_ERR_REQUEST);
  MPI_Startall(2, r);
  FAILS(MPI_Start(&r[0]), MPI_ERR_REQUEST);
  FAILS(MPI_Cancel(&r[1]), MPI_ERR_REQUEST);
  FAILS(MPI_Pready(0, r[1]), MPI_ERR_REQUEST);
  FAILS(MPI_Parrived(r[0], 0, &flag), MPI_ERR_REQUEST);
  FAILS(MPI_Parrived(r[1], 3, &flag), MPI_ERR_ARG);
  FAILS(MPI_Pready(4, r[0]), MPI_ERR_ARG);
  FAILS(MPI_Pready(-1, r[0]), MPI_ERR_ARG);
  FAILS(MPI_Pready_range(2, 4, r[0]), MPI_ERR_ARG);
  CHECK(!MPI_Pready(3, r[0]));
  FAILS(MPI_Pready(3, r[0]), MPI_ERR_ARG);
  FAILS(MPI_Pready_list(3, ((int[]){0, 1, 0}), r[0]), MPI_ERR_ARG);
  CHECK(!MPI_Pready_range(0, 2, r[0]));

  MPI_Status statuses[2];
  FAILS(MPI_Waitall(2, r, statuses), MPI_ERR_IN_STATUS);
  CHECK(statuses[0].MPI_ERROR == MPI_SUCCESS);
  FAILS(statuses[1].MPI_ERROR, MPI_ERR_TRUNCATE);
  CHECK(in[2] == 3 && in[3] == 0);
  free_both(r);
}

int main(void) {
  begin();
  next = (rank + 1) % size, previous = (rank + size - 1) % size;
  test_threads(1, 0);
  test_threads(20000, 0);
  test_threads(100, 1);
  test_early_arrival();
  test_matching();
  test_nothing(0, next, previous);
  test_nothing(2, next, previous);
  test_nothing(2, MPI_PROC_NULL, MPI_PROC_NULL);
  test_errors();
  return end();
}
