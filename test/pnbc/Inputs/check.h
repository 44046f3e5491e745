/* What the programs here share. Each prints "passed" on rank 0 at its end. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef OPEN_MPI
#include <mpi-ext.h>
#endif

#define WORLD MPI_COMM_WORLD
static int rank, size;
static char doing[200];

#define CHECK(condition)                                                       \
  do {                                                                         \
    if (!(condition)) {                                                        \
      fprintf(stderr, "rank %d, line %d: not %s %s\n", rank, __LINE__,         \
              #condition, doing);                                              \
      MPI_Abort(WORLD, 1);                                                     \
    }                                                                          \
  } while (0)

static inline int class_of(int error) {
  MPI_Error_class(error, &error);
  return error;
}

static inline void begin(void) {
  int provided;
  MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &size);
}

static inline int end(void) {
  MPI_Barrier(WORLD);
  if (rank == 0)
    puts("passed");
  return MPI_Finalize();
}
