// All ranks fill one hash map that is spread over them, with ACP, and each then
// looks up what another put in.
//
//   hash_map [KEYS-A-RANK]

#include <acp.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

// What each rank keeps in its starter memory, where all can find it.
typedef struct {
  acp_map_t map;
  uint64_t key, value, found;
} Board;

#define FIELD(board, name) ((board) + offsetof(Board, name))

int main(int argc, char **argv) {
  acp_init(&argc, &argv);
  const int rank = acp_rank(), ranks = acp_procs();
  const int keys = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 8;
  const acp_ga_t own = acp_query_starter_ga(rank);
  const acp_ga_t first = acp_query_starter_ga(0);
  Board *board = acp_query_address(own);

  if (rank == 0)
    board->map = acp_create_map(ranks, NULL, keys, 0);
  acp_sync();
  if (rank != 0)
    acp_complete(acp_copy(own, first, sizeof board->map, ACP_HANDLE_NULL));

  const acp_pair_t entry = {{FIELD(own, key), sizeof board->key},
                            {FIELD(own, value), sizeof board->value}};
  for (int i = 0; i < keys; ++i) {
    board->key = (uint64_t)rank * keys + i;
    board->value = board->key * board->key;
    acp_insert_map(board->map, entry);
  }
  acp_sync();

  uint64_t found = 0;
  for (int i = 0; i < keys; ++i) {
    board->key = (uint64_t)(ranks - 1 - rank) * keys + i;
    found += acp_retrieve_map(board->map, entry) == sizeof board->value &&
             board->value == board->key * board->key;
  }
  acp_complete(
      acp_add8(FIELD(own, value), FIELD(first, found), found, ACP_HANDLE_NULL));
  acp_sync();

  if (rank == 0)
    printf("%zu entries on %d ranks, of which %llu were found\n",
           acp_size_map(board->map), ranks, (unsigned long long)board->found);
  acp_finalize();
  return 0;
}
