/* endings NAME: rank 2 ends in the named way, after all ranks have printed. */
#include <assert.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int deep_escaping(volatile int *above) {
  volatile int frame[64];
  frame[0] = *above + 1;
  return frame[0] > 0 ? deep_escaping(frame) + frame[0] : 0;
}

static volatile int limit;
static int deep_plain(int depth) {
  return depth == limit ? 0 : deep_plain(depth + 1) * depth + limit;
}

int main(int argc, char **argv) {
  int rank, zero = 0;
  const char *name = argv[1];
  if (!strcmp(name, "early"))
    return 4;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  printf("rank %d was here\n", rank);
  if (rank == 1)
    printf("an unfinished line");
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Bcast(&zero, 1, MPI_INT, 0, MPI_COMM_WORLD);

  if (!strcmp(name, "usage")) {
    if (rank == 3) {
      for (double start = MPI_Wtime(); MPI_Wtime() < start + 0.01;) {
      }
      printf("the reason\n");
    }
    MPI_Abort(MPI_COMM_WORLD, 7);
  }
  if (rank == 2) {
    if (!strcmp(name, "abort") || !strcmp(name, "busy"))
      MPI_Abort(MPI_COMM_WORLD, 7);
    if (!strcmp(name, "exit"))
      exit(3);
    if (!strcmp(name, "assert"))
      assert(zero == 1);
    if (!strcmp(name, "null"))
      *(volatile int *)(size_t)zero = 1;
    if (!strcmp(name, "stack"))
      zero = deep_escaping(&zero);
    if (!strcmp(name, "recursion"))
      limit = deep_plain(1);
    if (!strcmp(name, "deadlock"))
      MPI_Recv(&zero, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
  while (rank == 3 && !strcmp(name, "busy"))
    MPI_Wtime();
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Finalize();
  return rank == 2 ? 5 : 0;
}
