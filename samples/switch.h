/* What the samples share that run either way:
 *
 *   PROGRAM blocking|planned [SIZE [STEPS]] */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct options {
  int is_planned, size, steps;
};

/* Returns on no rank unless all can go on. */
static inline void require(int is_fine, const char *complaint) {
  int rank;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Allreduce(MPI_IN_PLACE, &is_fine, 1, MPI_INT, MPI_LAND, MPI_COMM_WORLD);
  if (is_fine)
    return;
  if (rank == 0)
    fprintf(stderr, "%s\n", complaint);
  MPI_Finalize();
  exit(1);
}

/* Zero for anything but a number from 1 to `most`. */
static inline int number(const char *text, int most) {
  char *end;
  long value = strtol(text, &end, 10);
  return *end || value < 1 || value > most ? 0 : (int)value;
}

static inline struct options read_options(int argc, char **argv, int size,
                                          int steps) {
  const char *way = argc > 1 ? argv[1] : "";
  struct options chosen = {!strcmp(way, "planned"),
                           argc > 2 ? number(argv[2], 1 << 14) : size,
                           argc > 3 ? number(argv[3], 1 << 28) : steps};
  require((chosen.is_planned || !strcmp(way, "blocking")) && chosen.size &&
              chosen.steps && argc <= 4,
          "arguments: blocking|planned [SIZE, up to 16384 [STEPS]]");
  return chosen;
}

static inline void *allocate(size_t count, size_t bytes) {
  void *memory = calloc(count + 1, bytes);
  if (!memory) {
    fprintf(stderr, "out of memory\n");
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  return memory;
}

static inline void run(MPI_Request *plan) {
  MPI_Start(plan);
  MPI_Wait(plan, MPI_STATUS_IGNORE);
}
