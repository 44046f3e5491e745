/* words FILE WORD...: the last rank writes WORDS's value and the words to FILE,
   each with its terminator. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (rank == size - 1) {
    FILE *file = fopen(argv[1], "w");
    fprintf(file, "%s%c", getenv("WORDS"), 0);
    for (int i = 2; i < argc; i++)
      fprintf(file, "%s%c", argv[i], 0);
    fclose(file);
  }
  return MPI_Finalize();
}
