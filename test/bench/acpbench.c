// The nanoseconds that ACP's operations take from rank 0 on the memory of rank
// 1, and those of an atomic by each mechanism that only MPI reaches.
//
//   acpbench ITERATIONS

#include <acp.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

#define TIME(Label, Call)                                                      \
  do {                                                                         \
    const double Start = MPI_Wtime();                                          \
    for (*Key = 0; *Key < Iterations; ++*Key)                                  \
      (Call);                                                                  \
    printf("%s %.1f\n", Label, (MPI_Wtime() - Start) * 1e9 / Iterations);      \
  } while (0)

#define TIME_SUM(Label, Type)                                                  \
  TIME(Label, (MPI_Fetch_and_op(&One, Key + 1, Type, 1, 0, MPI_SUM, Window),   \
               MPI_Win_flush(1, Window)))

int main(int Count, char **Arguments) {
  MPI_Init(&Count, &Arguments);
  acp_init(&Count, &Arguments);
  const int Iterations = Count > 1 ? (int)strtol(Arguments[1], NULL, 10) : 1000;
  static long Word;
  MPI_Win Window;
  MPI_Win_create(&Word, sizeof Word, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &Window);
  if (acp_rank() == 0) {
    const int Peer = 1;
    const acp_ga_t Own = acp_query_starter_ga(0);
    long *Key = acp_query_address(Own);
    acp_ga_t *Blocks = calloc(Iterations, sizeof *Blocks);
    TIME("acp_malloc", Blocks[*Key] = acp_malloc(64, Peer));
    TIME("acp_free", acp_free(Blocks[*Key]));
    const acp_map_t Map = acp_create_map(1, &Peer, Iterations, Peer);
    const acp_pair_t Entry = {{Own, 8}, {Own + 8, 8}};
    TIME("acp_insert_map", acp_insert_map(Map, Entry));
    TIME("acp_find_map", acp_find_map(Map, Entry.first));
    free(Blocks);

    const long One = 0x3f803f80;
    MPI_Win_lock_all(0, Window);
    TIME_SUM("MPI_SUM, 2 bytes, lock", MPI_SHORT);
    TIME_SUM("MPI_SUM, float, compare-and-swap", MPI_FLOAT);
    TIME_SUM("MPI_SUM, 4 bytes, hardware", MPI_INT);
    MPI_Win_unlock_all(Window);
  }
  MPI_Win_free(&Window);
  acp_finalize();
  MPI_Finalize();
}
