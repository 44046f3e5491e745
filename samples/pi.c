/* Computes pi as the integral of 4 / (1 + x^2) from 0 to 1.
 *
 *   pi [INTERVALS] */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  long intervals = argc > 1 ? strtol(argv[1], NULL, 10) : 1000000;
  if (intervals < 1) {
    if (rank == 0)
      fprintf(stderr, "usage: pi [INTERVALS]\n");
    MPI_Finalize();
    return 2;
  }

  double width = 1.0 / intervals, part = 0, pi = 0;
  for (long i = rank; i < intervals; i += size) {
    double x = (i + 0.5) * width;
    part += 4 / (1 + x * x) * width;
  }
  MPI_Reduce(&part, &pi, 1, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);

  if (rank == 0)
    printf("pi is about %.10f, from %ld intervals on %d ranks\n", pi, intervals,
           size);
  return MPI_Finalize();
}
