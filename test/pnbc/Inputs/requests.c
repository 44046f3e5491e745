/* Planned requests beside the MPI's own, and what the standard says of their
 * lives. For two ranks or more. */
#include "check.h"

#include <complex.h>
#include <stdbool.h>
#include <stdint.h>

static int next, previous;

static MPI_Request plan_sum(int *in, int *out, int count, MPI_Comm comm) {
  MPI_Request plan;
  CHECK(!MPIX_Allreduce_init(in, out, count, MPI_INT, MPI_SUM, comm, MPI_INFO_NULL, &plan));
  return plan;
}

static void run_once(MPI_Request plan) {
  MPI_Start(&plan);
  MPI_Wait(&plan, MPI_STATUS_IGNORE);
  MPI_Request_free(&plan);
}

enum way { WAITALL, TESTALL, WAITANY, TESTANY, WAITSOME, TESTSOME, WAIT, TEST, GET_STATUS, WAYS };
enum { PLAN, RECEIVE, NOTHING, IDLE_PLAN, SEND, OTHER_PLAN, COUNT };

static void complete(enum way way, MPI_Request *r, MPI_Status *statuses) {
  int flag = 0, index = 0, found = 0, indices[COUNT], times[COUNT] = {0};
  MPI_Status some[COUNT];
  if (way == WAITALL)
    MPI_Waitall(COUNT, r, statuses);
  while (way == TESTALL && !flag)
    MPI_Testall(COUNT, r, &flag, statuses);
  for (int k = 0; way >= WAIT && k < COUNT; k++) {
    for (flag = way == WAIT; !flag;)
      way == TEST ? MPI_Test(&r[k], &flag, &statuses[k]) : MPI_Request_get_status(r[k], &flag, &statuses[k]);
    if (way != TEST)
      MPI_Wait(&r[k], way == WAIT ? &statuses[k] : MPI_STATUS_IGNORE);
  }
  if (way < WAITANY || way > TESTSOME)
    return;
  while (found != MPI_UNDEFINED) {
    flag = 1;
    if (way == WAITANY)
      MPI_Waitany(COUNT, r, &index, some);
    else if (way == TESTANY)
      MPI_Testany(COUNT, r, &index, &flag, some);
    else
      (way == WAITSOME ? MPI_Waitsome : MPI_Testsome)(COUNT, r, &found, indices, some);
    if (way <= TESTANY)
      indices[0] = index, found = !flag ? 0 : index == MPI_UNDEFINED ? index : 1;
    for (int k = 0; k < found; k++)
      times[indices[k]]++, statuses[indices[k]] = some[k];
  }
  for (int k = 0; k < COUNT; k++)
    CHECK(times[k] == (k != NOTHING && k != IDLE_PLAN));
}

static void test_mixing(void) {
  int in, out, other, unused, got;
  MPI_Request r[COUNT];
  MPI_Status statuses[COUNT];
  r[PLAN] = plan_sum(&in, &out, 1, WORLD);
  r[IDLE_PLAN] = plan_sum(&in, &unused, 1, WORLD);
  r[OTHER_PLAN] = plan_sum(&rank, &other, 1, WORLD);
  r[NOTHING] = MPI_REQUEST_NULL;
  MPI_Send_init(&in, 1, MPI_INT, next, 5, WORLD, &r[SEND]);
  for (enum way way = 0; way < WAYS; way++) {
    sprintf(doing, "(way %d)", way);
    in = way, other = 0;
    MPI_Irecv(&got, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &r[RECEIVE]);
    /* Ranks may start their plans in any order. */
    if (rank % 2)
      MPI_Start(&r[PLAN]);
    MPI_Startall(2, &r[SEND]);
    if (rank % 2 == 0)
      MPI_Start(&r[PLAN]);
    complete(way, r, statuses);
    CHECK(out == in * size && other == size * (size - 1) / 2 && got == in);
    CHECK(statuses[RECEIVE].MPI_SOURCE == previous && statuses[RECEIVE].MPI_TAG == 5);
    CHECK(r[RECEIVE] == MPI_REQUEST_NULL && r[PLAN] != MPI_REQUEST_NULL);
  }
  doing[0] = 0;
  for (int k = 0; k < COUNT; k++)
    if (r[k] != MPI_REQUEST_NULL)
      MPI_Request_free(&r[k]);
  /* Or a slow rank's wildcard would take a message of the next test. */
  MPI_Barrier(WORLD);
}

enum { LONG = 1200000 };
static int long_in[LONG], long_out[LONG];

/* Rank 0 has planned and started before the others may plan, and is then in a
 * call of the MPI's own for as long as they wait. */
static void test_background(void) {
  for (int k = 0; k < LONG; k++)
    long_in[k] = k;
  if (rank)
    MPI_Recv(NULL, 0, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);
  MPI_Request plan = plan_sum(long_in, long_out, LONG, WORLD);
  MPI_Start(&plan);
  for (int other = 1; !rank && other < size; other++)
    MPI_Send(NULL, 0, MPI_INT, other, 0, WORLD);
  if (rank)
    MPI_Wait(&plan, MPI_STATUS_IGNORE);
  MPI_Barrier(WORLD);
  MPI_Wait(&plan, MPI_STATUS_IGNORE);
  for (int k = 0; k < LONG; k++)
    CHECK(long_out[k] == k * size);
  MPI_Request_free(&plan);
}

/* Communicators of the same members, planned on in different orders, and freed
 * before their plans, as is the type. */
static void test_communicators(void) {
  enum { KINDS = 6 };
  MPI_Comm comms[KINDS];
  MPI_Group all;
  MPI_Request duplication, plans[KINDS];
  MPI_Comm_group(WORLD, &all);
  /* One that the others never hear of. */
  if (rank == 0) {
    MPI_Group alone;
    MPI_Group_incl(all, 1, &rank, &alone);
    MPI_Comm_create_group(WORLD, alone, 3, &comms[0]);
    MPI_Comm_free(&comms[0]);
    MPI_Group_free(&alone);
  }
  MPI_Comm_dup(WORLD, &comms[0]);
  MPI_Comm_idup(WORLD, &comms[1], &duplication);
  MPI_Wait(&duplication, MPI_STATUS_IGNORE);
  MPI_Comm_split(comms[1], 0, rank, &comms[2]);
  MPI_Comm_create_group(WORLD, all, 3, &comms[3]);
  MPI_Comm_create_group(WORLD, all, 3, &comms[4]);
  MPI_Comm_idup(WORLD, &comms[5], &duplication);
  MPI_Wait(&duplication, MPI_STATUS_IGNORE);
  MPI_Group_free(&all);

  /* Dense, but not in order. */
  MPI_Datatype swapped;
  MPI_Type_create_indexed_block(2, 1, (int[]){1, 0}, MPI_INT, &swapped);
  MPI_Type_commit(&swapped);
  int pairs[KINDS][2];
  for (int turn = 0; turn < KINDS; turn++) {
    int k = (turn + rank) % KINDS;
    pairs[k][0] = rank ? 0 : k, pairs[k][1] = rank ? 0 : 100 + k;
    MPIX_Bcast_init(pairs[k], rank ? 2 : 1, rank ? MPI_INT : swapped, 0, comms[k], MPI_INFO_NULL, &plans[k]);
  }
  MPI_Type_free(&swapped);
  for (int k = 0; k < KINDS; k++)
    MPI_Comm_free(&comms[k]);
  MPI_Startall(KINDS, plans);
  MPI_Waitall(KINDS, plans, MPI_STATUSES_IGNORE);
  for (int k = 0; k < KINDS; k++) {
    CHECK(!rank || (pairs[k][0] == 100 + k && pairs[k][1] == k));
    MPI_Request_free(&plans[k]);
  }
}

/* Between nodes these are still being planned when their communicator goes. */
static void test_irregular_plans(void) {
  MPI_Comm comm;
  MPI_Request plans[2];
  int out[16], in[16], ones[16], places[16];
  for (int k = 0; k < size; k++)
    out[k] = 100 * rank + k, ones[k] = 1, places[k] = k;
  MPI_Comm_dup(WORLD, &comm);
  for (int k = 0; k < 2; k++)
    MPIX_Alltoallv_init(out, ones, places, MPI_INT, in, ones, places, MPI_INT, comm, MPI_INFO_NULL, &plans[k]);
  MPI_Request_free(&plans[0]);
  MPI_Comm_free(&comm);
  run_once(plans[1]);
  for (int k = 0; k < size; k++)
    CHECK(in[k] == 100 * k + rank);
}

static void test_absolute_addresses(void) {
  int number = rank ? 0 : 42, one = 1;
  MPI_Aint address;
  MPI_Datatype type;
  MPI_Request plan;
  MPI_Get_address(&number, &address);
  MPI_Type_create_hindexed(1, &one, &address, MPI_INT, &type);
  MPI_Type_commit(&type);
  MPIX_Bcast_init(MPI_BOTTOM, 1, type, 0, WORLD, MPI_INFO_NULL, &plan);
  run_once(plan);
  CHECK(*(volatile int *)&number == 42);
  MPI_Type_free(&type);
}

/* Each result is what the MPI's own arithmetic gives. */
#define COMPARE(T, type, value, ...)                                           \
  do {                                                                         \
    MPI_Op ops[] = {__VA_ARGS__};                                              \
    for (size_t op = 0; op < sizeof ops / sizeof *ops; op++) {                 \
      T in[3], out[3], expected[3];                                            \
      for (int member = 0; member < size; member++) {                          \
        for (int k = 0; k < 3; k++)                                            \
          (member ? in : expected)[k] = value;                                 \
        if (member)                                                            \
          MPI_Reduce_local(in, expected, 3, type, ops[op]);                    \
      }                                                                        \
      for (int k = 0, member = rank; k < 3; k++)                               \
        in[k] = value;                                                         \
      MPI_Request plan;                                                        \
      MPIX_Allreduce_init(in, out, 3, type, ops[op], WORLD, MPI_INFO_NULL, &plan); \
      run_once(plan);                                                          \
      sprintf(doing, "(%s, operator %zu)", #type, op);                         \
      for (int k = 0; k < 3; k++)                                              \
        CHECK(SAME(out[k], expected[k]));                                      \
    }                                                                          \
  } while (0)

static void test_operators(void) {
#define SAME(a, b) ((a) == (b))
#define NUMBER (member * (k + 1) % 5 - k)
#define ORDERED MPI_SUM, MPI_PROD, MPI_MIN, MPI_MAX
#define INTEGRAL ORDERED, MPI_BAND, MPI_BOR, MPI_BXOR, MPI_LAND, MPI_LOR, MPI_LXOR
  COMPARE(int8_t, MPI_INT8_T, NUMBER, INTEGRAL);
  COMPARE(short, MPI_SHORT, NUMBER, INTEGRAL);
  COMPARE(int, MPI_INT, NUMBER, INTEGRAL);
  COMPARE(long, MPI_LONG, NUMBER, INTEGRAL);
  COMPARE(uint16_t, MPI_UINT16_T, NUMBER + 9, INTEGRAL);
  COMPARE(bool, MPI_C_BOOL, NUMBER, MPI_LAND, MPI_LOR, MPI_LXOR);
  COMPARE(float, MPI_FLOAT, NUMBER, ORDERED);
  COMPARE(double, MPI_DOUBLE, NUMBER, ORDERED);
  COMPARE(long double, MPI_LONG_DOUBLE, NUMBER, ORDERED);
  COMPARE(double complex, MPI_C_DOUBLE_COMPLEX, NUMBER + I, MPI_SUM, MPI_PROD);
#undef SAME
#define SAME(a, b) ((a).value == (b).value && (a).place == (b).place)
  typedef struct { double value; int place; } located;
  COMPARE(located, MPI_DOUBLE_INT, ((located){member * k % 2, 9 - member}), MPI_MINLOC, MPI_MAXLOC);
  doing[0] = 0;

  unsigned large = rank ? 1 : ~0u, largest;
  MPI_Request plan;
  MPIX_Allreduce_init(&large, &largest, 1, MPI_UNSIGNED, MPI_MAX, WORLD, MPI_INFO_NULL, &plan);
  run_once(plan);
  CHECK(largest == ~0u);
}

static void append_digit(void *in, void *in_out, int *count, MPI_Datatype *type) {
  (void)count, (void)type;
  int *right = in_out, shift = 10;
  while (shift <= *right)
    shift *= 10;
  *right += *(int *)in * shift;
}

static void test_what_is_left_to_the_mpi(void) {
  int digit = rank + 1, number = 0, expected = 0;
  MPI_Op op;
  MPI_Request plan;
  MPI_Op_create(append_digit, 0, &op);
  MPIX_Allreduce_init(&digit, &number, 1, MPI_INT, op, WORLD, MPI_INFO_NULL, &plan);
  run_once(plan);
  MPI_Op_free(&op);
  for (int member = 1; member <= size; member++)
    expected = 10 * expected + member;
  CHECK(number == expected);

  MPI_Comm half, both;
  MPI_Comm_split(WORLD, rank % 2, rank, &half);
  MPI_Intercomm_create(half, 0, WORLD, 1 - rank % 2, 7, &both);
  int one = 1;
  run_once(plan_sum(&one, &number, 1, both));
  CHECK(number == (size + rank % 2) / 2);
  MPI_Comm_free(&both);
  MPI_Comm_free(&half);
}

static void test_errors(void) {
  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
  int in = 1, out[2] = {0, -1};
  MPI_Request plan = plan_sum(&in, out, 1, WORLD);
  MPI_Start(&plan);
  CHECK(class_of(MPI_Start(&plan)) == MPI_ERR_REQUEST);
  CHECK(class_of(MPI_Startall(1, &plan)) == MPI_ERR_REQUEST);
  CHECK(class_of(MPI_Request_free(&plan)) == MPI_ERR_REQUEST);
  CHECK(!MPI_Wait(&plan, MPI_STATUS_IGNORE) && out[0] == size);
  CHECK(!MPI_Request_free(&plan));

  CHECK(class_of(MPIX_Bcast_init(out, 1, MPI_INT, size, WORLD, MPI_INFO_NULL, &plan)) == MPI_ERR_ROOT);
  CHECK(class_of(MPIX_Bcast_init(out, -1, MPI_INT, 0, WORLD, MPI_INFO_NULL, &plan)) == MPI_ERR_COUNT);
  CHECK(class_of(MPIX_Allreduce_init(&in, out, 1, MPI_FLOAT, MPI_BAND, WORLD, MPI_INFO_NULL, &plan)) == MPI_ERR_OP);
  MPI_Info info;
  MPI_Info_create(&info);
  MPI_Info_set(info, "mpi2gpu_plan", "rnig");
  CHECK(class_of(MPIX_Barrier_init(WORLD, info, &plan)) == MPI_ERR_INFO_VALUE);

  /* Rank 1 sends more than the root has room for. */
  int two[2] = {5, 6}, counts[16] = {0, 1}, places[16] = {0};
  MPIX_Gatherv_init(two, rank == 1 ? 2 : 0, MPI_INT, out, counts, places, MPI_INT, 0, WORLD, MPI_INFO_NULL, &plan);
  MPI_Start(&plan);
  CHECK(class_of(MPI_Wait(&plan, MPI_STATUS_IGNORE)) == (rank ? MPI_SUCCESS : MPI_ERR_TRUNCATE));
  CHECK(out[1] == -1);
  if (plan != MPI_REQUEST_NULL)
    MPI_Request_free(&plan);
  MPI_Info_free(&info);
  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_ARE_FATAL);
}

/* Long enough for each link to try all its ways of copying, and for a sender to
 * get many turns of its ring ahead. */
static void test_many_starts(void) {
  for (int count = 1; count < LONG / 8; count *= 40) {
    MPI_Request plan;
    MPIX_Bcast_init(long_out, count, MPI_INT, 0, WORLD, MPI_INFO_NULL, &plan);
    for (int round = 0; round < 60; round++) {
      for (int k = 0; k < count; k++)
        long_out[k] = rank ? 0 : round + k;
      MPI_Start(&plan);
      MPI_Wait(&plan, MPI_STATUS_IGNORE);
      for (int k = 0; k < count; k++)
        CHECK(long_out[k] == round + k);
    }
    MPI_Request_free(&plan);
  }
}

int main(void) {
  begin();
  next = (rank + 1) % size, previous = (rank + size - 1) % size;
  for (int never_started = 0; never_started < 3; never_started++) {
    MPI_Request plan = plan_sum(long_in, long_out, LONG, WORLD);
    MPI_Request_free(&plan);
  }
  test_mixing();
  test_background();
  test_communicators();
  test_irregular_plans();
  test_absolute_addresses();
  test_operators();
  test_what_is_left_to_the_mpi();
  test_errors();
  test_many_starts();
  return end();
}
