/* stored.o and stored.cu were made from this file, and must never be made again. */
#include <errno.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static int constructed;
__attribute__((constructor)) static void construct(void) { constructed = 1; }

int main(int argc, char **argv) {
  int rank, size;
  MPI_Status status;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  double ranks[size], mine = rank;
  MPI_Allgather(&mine, 1, MPI_DOUBLE, ranks, 1, MPI_DOUBLE, MPI_COMM_WORLD);
  MPI_Sendrecv_replace(&mine, 1, MPI_DOUBLE, size - 1 - rank, 7, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
  time_t day = 86400 * 366;
  strtol("99999999999999999999", NULL, 10);
  int overflowed = errno == ERANGE;
  fprintf(stdout, "%d: %g %g %d %d %d %d %d\n", rank, ranks[size - 1], mine, status.MPI_SOURCE, status.MPI_TAG,
          gmtime(&day)->tm_year, overflowed, constructed);
  return MPI_Finalize();
}
