/* Each rank receives before it sends. With an argument, rank 0 sleeps first. */
#include <mpi.h>
#include <unistd.h>

int main(int argc, char **argv) {
  int rank, size, token = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (argc > 1 && rank == 0)
    sleep(600);
  MPI_Recv(&token, 1, MPI_INT, (rank + 1) % size, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Send(&token, 1, MPI_INT, (rank + size - 1) % size, 7, MPI_COMM_WORLD);
  return MPI_Finalize();
}
