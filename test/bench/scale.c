// What a job of very many ranks does in its life: start, split into rows,
// exchange a halo, reduce and finish. Rank 0 prints the seconds of each phase.

#include <mpi.h>
#include <stdio.h>

#define WORLD MPI_COMM_WORLD

static int Rank, Size;

static void endPhase(const char *Name) {
  static double Before;
  MPI_Barrier(WORLD);
  if (Rank == 0) {
    const double Now = MPI_Wtime();
    printf("%s %.6f\n", Name, Now - Before);
    Before = Now;
  }
}

static int exchangeHalo(int Width) {
  const int Distances[4] = {1, Size - 1, Width % Size, Size - Width % Size};
  MPI_Request Requests[8];
  int Got[4], IsRight = 1;
  for (int Side = 0; Side < 4; ++Side) {
    MPI_Irecv(Got + Side, 1, MPI_INT, (Rank + Size - Distances[Side]) % Size,
              Side, WORLD, Requests + Side);
    MPI_Isend(&Rank, 1, MPI_INT, (Rank + Distances[Side]) % Size, Side, WORLD,
              Requests + 4 + Side);
  }
  MPI_Waitall(8, Requests, MPI_STATUSES_IGNORE);
  for (int Side = 0; Side < 4; ++Side)
    IsRight &= (Got[Side] + Distances[Side]) % Size == Rank;
  return IsRight;
}

int main(void) {
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(WORLD, &Rank);
  MPI_Comm_size(WORLD, &Size);
  // The clock counts from its first reading.
  if (Rank == 0)
    MPI_Wtime();
  endPhase("start");
  endPhase("barrier");

  int Width = 1;
  while (Width * Width < Size)
    Width *= 2;
  MPI_Comm Row;
  MPI_Comm_split(WORLD, Rank / Width, -Rank, &Row);
  endPhase("split");

  int Right = exchangeHalo(Width);
  endPhase("halo");

  MPI_Allreduce(MPI_IN_PLACE, &Right, 1, MPI_INT, MPI_MIN, Row);
  MPI_Allreduce(MPI_IN_PLACE, &Right, 1, MPI_INT, MPI_SUM, WORLD);
  endPhase("allreduce");
  MPI_Comm_free(&Row);
  MPI_Finalize();
  return Right != Size;
}
