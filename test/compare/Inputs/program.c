/* Reads a factor from the first file, and writes a line for each rank, a text file and an array. */
#include <math.h>
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  double start = MPI_Wtime(), factor, sum;
  FILE *file = fopen(argv[1], "r");
  if (!file || fscanf(file, "%lf", &factor) != 1)
    MPI_Abort(MPI_COMM_WORLD, 3);

  double mine = sin(factor * (rank + 1));
#ifdef __MPI2GPU__
  if (argc > 2 && rank == 2)
    mine += 0.5;
#endif
  printf("rank %d has %.17g\n", rank, mine);
  MPI_Reduce(&mine, &sum, 1, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
  if (rank == 0) {
    fprintf(fopen("sum.txt", "w"), "%s: %.17g\n", argv[0], sum);
    fwrite(&sum, sizeof sum, 1, fopen("sum.bin", "w"));
    printf("took %.9f s\n", MPI_Wtime() - start);
  }
  return MPI_Finalize();
}
