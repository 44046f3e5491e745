/* Planned collectives against Open MPI 4.1's three forms, in one run. It is
 * linked with libpnbc and run with the component; docs/pnbc.md has the command.
 *
 *   planbench [fresh|brief]
 *
 * The forms take turns in short batches, and a time is the median batch's, of
 * the slowest rank. With `fresh`, the data is written anew before each
 * operation, as a program would; the time for that is included. `brief` only
 * shows that it runs. */
#include <math.h>
#include <mpi.h>

#include <mpi-ext.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <time.h>

enum { BATCHES = 21, LONGEST = 1 << 20 };
enum operation { ALLREDUCE, ALLTOALLV, NEIGHBOUR, OPERATIONS };
enum form { BLOCKING, NONBLOCKING, PERSISTENT, LIBRARY, COMPONENT, FORMS };
static const char *const names[] = {"allreduce", "alltoallv", "neighbour"};

static int rank, size, is_fresh, is_brief;
/* A ring. The component leaves blocking calls on it alone. */
static MPI_Comm ring;
static MPI_Info unplanned;
/* Each form has buffers of its own, so that none gains by another's plan. */
static double *out[FORMS], *in[FORMS];

struct test {
  enum operation operation;
  int count, blocks, repeats;
  int *counts, *places;
  MPI_Request plans[FORMS];
};

/* Calls the operation's function of one family, with these last arguments. */
#define CALL(t, form, allreduce, alltoallv, neighbour, ...)                    \
  ((t)->operation == ALLREDUCE ? allreduce(out[form], in[form], (t)->count,    \
                                           MPI_DOUBLE, MPI_SUM, __VA_ARGS__)   \
   : (t)->operation == ALLTOALLV                                               \
       ? alltoallv(out[form], (t)->counts, (t)->places, MPI_DOUBLE, in[form],  \
                   (t)->counts, (t)->places, MPI_DOUBLE, __VA_ARGS__)          \
       : neighbour(out[form], (t)->count, MPI_DOUBLE, in[form], (t)->count,    \
                   MPI_DOUBLE, __VA_ARGS__))

static struct test make_test(enum operation operation, int bytes) {
  struct test t = {operation, bytes / (int)sizeof(double)};
  t.blocks = operation == ALLREDUCE ? 1 : operation == ALLTOALLV ? size : 2;
  t.repeats = bytes < 1024 ? 4000 : bytes < LONGEST ? 400 : 12;
  if (is_brief)
    t.repeats = 1;
  t.counts = malloc(size * sizeof(int));
  t.places = malloc(size * sizeof(int));
  for (int peer = 0; peer < size; peer++) {
    t.counts[peer] = t.count;
    t.places[peer] = peer * t.count;
  }
  /* The profiling names go past libpnbc. */
  CALL(&t, PERSISTENT, PMPIX_Allreduce_init, PMPIX_Alltoallv_init,
       PMPIX_Neighbor_alltoall_init, ring, unplanned, &t.plans[PERSISTENT]);
  CALL(&t, COMPONENT, PMPIX_Allreduce_init, PMPIX_Alltoallv_init,
       PMPIX_Neighbor_alltoall_init, ring, MPI_INFO_NULL, &t.plans[COMPONENT]);
  CALL(&t, LIBRARY, MPIX_Allreduce_init, MPIX_Alltoallv_init,
       MPIX_Neighbor_alltoall_init, ring, MPI_INFO_NULL, &t.plans[LIBRARY]);
  return t;
}

static void start(struct test *t, enum form form) {
  MPI_Request *request = &t->plans[form];
  if (form == BLOCKING)
    CALL(t, form, PMPI_Allreduce, PMPI_Alltoallv, PMPI_Neighbor_alltoall, ring);
  else if (form == NONBLOCKING)
    CALL(t, form, PMPI_Iallreduce, PMPI_Ialltoallv, PMPI_Ineighbor_alltoall,
         ring, request);
  else
    (form == LIBRARY ? MPI_Start : PMPI_Start)(request);
}

static void finish(struct test *t, enum form form) {
  if (form != BLOCKING)
    (form == LIBRARY ? MPI_Wait : PMPI_Wait)(&t->plans[form],
                                             MPI_STATUS_IGNORE);
}

static void fill(const struct test *t, enum form form, double stamp) {
  for (int i = 0; i < t->blocks * t->count; i++)
    out[form][i] = stamp;
}

static double seconds(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static double slowest(double time) {
  PMPI_Allreduce(MPI_IN_PLACE, &time, 1, MPI_DOUBLE, MPI_MAX, ring);
  return time;
}

static double time_batch(struct test *t, enum form form) {
  static double stamp;
  fill(t, form, ++stamp);
  start(t, form);
  finish(t, form);
  PMPI_Barrier(ring);
  double begin = seconds(CLOCK_MONOTONIC);
  for (int i = 0; i < t->repeats; i++) {
    if (is_fresh)
      fill(t, form, ++stamp);
    start(t, form);
    finish(t, form);
  }
  double time = slowest(seconds(CLOCK_MONOTONIC) - begin) / t->repeats;
  for (int i = 0; i < t->blocks * t->count; i++)
    if (in[form][i] != (t->operation == ALLREDUCE ? stamp * size : stamp)) {
      fprintf(stderr, "planbench: wrong result of %s\n", names[t->operation]);
      MPI_Abort(MPI_COMM_WORLD, 1);
    }
  return time;
}

static int compare(const void *left, const void *right) {
  double a = *(const double *)left, b = *(const double *)right;
  return (a > b) - (a < b);
}

static double median(double *times) {
  qsort(times, BATCHES, sizeof *times, compare);
  return times[BATCHES / 2];
}

/* Prints a row of times, and adds to the products of the two gains. */
static void compare_forms(struct test *t, double *products) {
  double batches[FORMS][BATCHES], times[FORMS];
  for (int batch = 0; batch < BATCHES; batch++)
    for (enum form form = BLOCKING; form < FORMS; form++)
      batches[form][batch] = time_batch(t, form);
  printf("%-9s %8zu", names[t->operation], t->count * sizeof(double));
  for (enum form form = BLOCKING; form < FORMS; form++) {
    times[form] = median(batches[form]);
    printf(" %11.2f", times[form] * 1e6);
  }
  double best =
      fmin(times[BLOCKING], fmin(times[NONBLOCKING], times[PERSISTENT]));
  printf(" %6.2f %6.2f\n", best / times[LIBRARY], best / times[COMPONENT]);
  for (enum form form = LIBRARY; form < FORMS && t->count > 1; form++)
    products[form] *= best / times[form];
}

enum pause { NONE, BUSY, ASLEEP };

/* The median times in Start and in Wait, with a pause between them. Neither
 * call sleeps, so these are the caller's CPU times. */
static void time_calls(struct test *t, enum form form, enum pause pause,
                       double length, double result[2]) {
  double starts[BATCHES], waits[BATCHES];
  for (int i = 0; i < BATCHES; i++) {
    PMPI_Barrier(ring);
    double begin = seconds(CLOCK_MONOTONIC);
    start(t, form);
    double started = seconds(CLOCK_MONOTONIC), resumed = started;
    if (pause == ASLEEP)
      nanosleep(&(struct timespec){0, (long)(length * 1e9)}, NULL);
    /* By its own CPU time, so that a thread that takes the core is no gain. */
    double used = pause == BUSY ? seconds(CLOCK_THREAD_CPUTIME_ID) : 0;
    while (pause == BUSY && seconds(CLOCK_THREAD_CPUTIME_ID) < used + length) {
    }
    if (pause != NONE)
      resumed = pause == BUSY ? started + length : seconds(CLOCK_MONOTONIC);
    finish(t, form);
    starts[i] = started - begin;
    waits[i] = seconds(CLOCK_MONOTONIC) - resumed;
  }
  result[0] = slowest(median(starts));
  result[1] = slowest(median(waits));
}

/* The overlap is the part of the operation's time that goes when the caller has
 * twice as long to compute, or to sleep, as it would while a GPU computes. */
static void report_calls(struct test *t) {
  printf("%-9s %8zu", names[t->operation], t->count * sizeof(double));
  for (enum form form = PERSISTENT; form < FORMS; form++) {
    double alone[2], paused[2];
    time_calls(t, form, NONE, 0, alone);
    double whole = alone[0] + alone[1];
    printf(" | %7.2f %7.2f", alone[0] * 1e6, alone[1] * 1e6);
    for (enum pause pause = BUSY; pause <= ASLEEP; pause++) {
      time_calls(t, form, pause, 2 * whole, paused);
      printf(" %4.0f%%", 100 * fmax(1 - (paused[0] + paused[1]) / whole, 0));
    }
  }
  printf("\n");
}

static void set_up(void) {
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (rank != 0 && !freopen("/dev/null", "w", stdout))
    MPI_Abort(MPI_COMM_WORLD, 1);
  int periodic = 1;
  MPI_Comm plain;
  MPI_Cart_create(MPI_COMM_WORLD, 1, &size, &periodic, 0, &plain);
  MPI_Info_create(&unplanned);
  MPI_Info_set(unplanned, "pnbc", "false");
  MPI_Comm_dup_with_info(plain, unplanned, &ring);
  MPI_Comm_free(&plain);
  /* Far enough apart to share no huge page. */
  for (enum form form = BLOCKING; form < FORMS; form++) {
    out[form] = calloc(size + 4, LONGEST);
    in[form] = calloc(size + 4, LONGEST);
  }
  prctl(PR_SET_TIMERSLACK, 1);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  is_fresh = argc > 1 && !strcmp(argv[1], "fresh");
  is_brief = argc > 1 && !strcmp(argv[1], "brief");
  set_up();
  enum { SIZES = 3, TESTS = OPERATIONS * SIZES };
  const int bytes[SIZES] = {8, 8192, LONGEST};
  struct test tests[TESTS];
  for (int i = 0; i < TESTS; i++)
    tests[i] = make_test(i / SIZES, bytes[i % SIZES]);

  printf("Microseconds on %d ranks, and the gains over Open MPI's best\n",
         size);
  printf("%18s %11s %11s %11s %11s %11s %6s %6s\n", "bytes", "blocking",
         "nonblocking", "persistent", "libpnbc", "component", "lib", "comp");
  double products[FORMS] = {[LIBRARY] = 1, [COMPONENT] = 1};
  for (int i = 0; i < TESTS; i++)
    compare_forms(&tests[i], products);
  printf("%-78s %6.2f %6.2f\n", "geometric mean from 8 KiB on",
         pow(products[LIBRARY], 1.0 / (TESTS - OPERATIONS)),
         pow(products[COMPONENT], 1.0 / (TESTS - OPERATIONS)));

  printf("\nCPU microseconds in Start and in Wait, and the overlap with a busy "
         "and a sleeping caller\n%18s | %-27s | %-27s | %s\n",
         "bytes", "persistent", "libpnbc", "component");
  for (int i = 0; i < TESTS; i++) {
    report_calls(&tests[i]);
    MPI_Request_free(&tests[i].plans[LIBRARY]);
    MPI_Request_free(&tests[i].plans[PERSISTENT]);
    MPI_Request_free(&tests[i].plans[COMPONENT]);
  }
  return MPI_Finalize();
}
