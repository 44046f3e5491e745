// Its stacks have no bound, so their sizes depend on the number of ranks.
#include <mpi.h>
#include <stdio.h>

static volatile int depth;

static void descend(int levels) {
  if (levels > 0)
    descend(levels - 1);
  depth++;
}

int main(int argc, char **argv) {
  int rank, size;
  descend(argc);
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (rank == size - 1)
    printf("ran %d ranks\n", size);
  return MPI_Finalize();
}
