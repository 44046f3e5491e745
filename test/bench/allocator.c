// Replaces random blocks of a working set with new ones, and prints the
// nanoseconds for a free and a malloc.
//
//   allocator LONGEST-BLOCK LIVE-BLOCKS

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { Rounds = 1000000 };

int main(int Count, char **Arguments) {
  MPI_Init(&Count, &Arguments);
  const unsigned Longest = strtoul(Arguments[1], NULL, 10);
  const unsigned Live = strtoul(Arguments[2], NULL, 10);
  char **Blocks = (char **)calloc(Live, sizeof *Blocks);
  unsigned long long Random = 1;
  double Start = 0;
  // The first half fills the heap.
  for (int Round = -Rounds; Round < Rounds; ++Round) {
    if (Round == 0)
      Start = MPI_Wtime();
    Random = Random * 6364136223846793005ULL + 1442695040888963407ULL;
    char **Block = Blocks + ((Random >> 44) * Live >> 20);
    free(*Block);
    *Block = malloc(1 + ((Random >> 24 & 0xfffff) * Longest >> 20));
    **Block = 1;
  }
  printf("%.1f\n", 1e9 * (MPI_Wtime() - Start) / Rounds);
  for (unsigned Index = 0; Index < Live; ++Index)
    free(Blocks[Index]);
  free((void *)Blocks);
  MPI_Finalize();
}
