/* Prints what a rank is given, in pieces that must not mix with other ranks'. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  int rank, size;
  char word[16] = "nothing";
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (argc > 1)
    argv[1][0] = (char)('0' + rank);
  printf("%d of %d:", rank, size);
  MPI_Barrier(MPI_COMM_WORLD);
  for (int i = 1; argv[i]; i++)
    printf(" [%s]", argv[i]);
  MPI_Barrier(MPI_COMM_WORLD);
  printf(" %s\n", getenv("COLOUR") ? getenv("COLOUR") : "unset");
  if (getenv("READ")) {
    scanf("%15s", word);
    printf("%d read %s\n", rank, word);
  }
  return MPI_Finalize();
}
