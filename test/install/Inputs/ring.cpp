// What samples/ring.c prints, by way of the C++ library.
#include <cstdio>
#include <mpi.h>
#include <numeric>
#include <vector>

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  std::vector<int> token(size);
  if (rank > 0)
    MPI_Recv(token.data(), size, MPI_INT, rank - 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  token.at(rank) = rank;
  if (rank + 1 < size)
    MPI_Send(token.data(), size, MPI_INT, rank + 1, 0, MPI_COMM_WORLD);
  else
    std::printf("the token came back from %d ranks as %d\n", size,
                std::accumulate(token.begin(), token.end(), 0));
  return MPI_Finalize();
}
