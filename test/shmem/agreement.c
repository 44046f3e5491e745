// Atomics of every interface and width, from every rank, on neighbouring bytes
// of one structure. No update may be lost.
//
// RUN: mpi2gpu -O1 %s -o %t
// RUN: run-everywhere --spread -np 9 %t 12 | FileCheck %s
// RUN: rv1run --device cpu --workers 4 -np 16 %t 5000 | FileCheck %s
// CHECK: {{^}}0 failures

#include "../mpi/Inputs/check.h"

#include <GASPI.h>
#include <acp.h>
#include <shmem.h>
#include <stdlib.h>

typedef struct {
  uint8_t Bytes[2];
  uint16_t Short;
  uint32_t Word;
  uint64_t Long;
  /// MPI adds to all of these at once, and the others to the first.
  uint64_t Array[40];
  uint32_t Swapped, Flipped;
} Counters;

static MPI_Win Window;
static Counters *Shared;
static acp_ga_t Global, Former;

static void addByMpi(int Owner) {
  const uint8_t Byte = 1;
  const uint16_t Short = 1;
  const uint32_t Word = 1;
  uint64_t Longs[40], Old;
  for (int Index = 0; Index < 40; ++Index)
    Longs[Index] = 1;
#define ADD(Value, Count, Type, Member)                                        \
  MPI_Accumulate(Value, Count, Type, Owner, offsetof(Counters, Member), Count, \
                 Type, MPI_SUM, Window)
  ADD(Longs, 40, MPI_UINT64_T, Array);
  ADD(&Byte, 1, MPI_UINT8_T, Bytes[Rank % 2]);
  ADD(&Short, 1, MPI_UINT16_T, Short);
  ADD(&Word, 1, MPI_UINT32_T, Word);
  ADD(&Word, 1, MPI_UINT32_T, Swapped);
  MPI_Fetch_and_op(Longs, &Old, MPI_UINT64_T, Owner, offsetof(Counters, Long),
                   MPI_SUM, Window);
  MPI_Win_flush(Owner, Window);
}

/// Differs from turn to turn, so that updates do not cancel.
static uint32_t bitsOf(int Who, int Turn) {
  const uint32_t Mixed = (uint32_t)(Turn * Size + Who + 1) * 2654435761U;
  return Mixed ^ Mixed >> 15;
}

static uint32_t allFlips(int Rounds) {
  uint32_t Flips = 0;
  for (int Who = 0; Who < Size; ++Who)
    for (int Turn = Who; Turn < Who + 4 * Rounds; ++Turn)
      if (Turn % 4 == 1 || Turn % 4 == 2)
        Flips ^= bitsOf(Who, Turn);
  return Flips;
}

static void addByShmem(int Owner, uint32_t Bits) {
  shmem_uint32_atomic_inc(&Shared->Word, Owner);
  shmem_uint64_atomic_fetch_inc(&Shared->Long, Owner);
  shmem_uint64_atomic_inc(Shared->Array, Owner);
  shmem_uint32_atomic_xor(&Shared->Flipped, Bits, Owner);
  for (uint32_t Seen = 0, Found;; Seen = Found) {
    Found = shmem_uint32_atomic_compare_swap(&Shared->Swapped, Seen, Seen + 1,
                                             Owner);
    if (Found == Seen)
      return;
  }
}

static void addByAcp(uint32_t Bits) {
  acp_add4(Former, Global + offsetof(Counters, Word), 1, ACP_HANDLE_NULL);
  acp_add8(Former, Global + offsetof(Counters, Long), 1, ACP_HANDLE_NULL);
  acp_add8(Former, Global + offsetof(Counters, Array), 1, ACP_HANDLE_NULL);
  acp_xor4(Former, Global + offsetof(Counters, Flipped), Bits, ACP_HANDLE_NULL);
}

static void addByGaspi(int Owner) {
  gaspi_atomic_value_t Old;
  EXPECT_EQ(gaspi_atomic_fetch_add(0, offsetof(Counters, Long), Owner, 1, &Old,
                                   GASPI_BLOCK),
            GASPI_SUCCESS);
}

static void contend(int Rounds, long Hints) {
  static acp_ga_t Published;
  const int Owner = Size / 2;
  Shared = shmem_malloc_with_hints(sizeof *Shared, Hints);
  *Shared = (Counters){0};
  MPI_Win_create(Shared, sizeof *Shared, 1, MPI_INFO_NULL, WORLD, &Window);
  EXPECT_EQ(gaspi_segment_use(0, Shared, sizeof *Shared, GASPI_GROUP_ALL,
                              GASPI_BLOCK, 0),
            GASPI_SUCCESS);
  const acp_atkey_t Key = acp_register_memory(Shared, sizeof *Shared, 0);
  Published = acp_query_ga(Key, Shared);
  shmem_barrier_all();
  Global = shmem_uint64_g(&Published, Owner);

  MPI_Win_lock_all(0, Window);
  for (int Turn = Rank; Turn < Rank + 4 * Rounds; ++Turn)
    if (Turn % 4 == 0)
      addByMpi(Owner);
    else if (Turn % 4 == 1)
      addByShmem(Owner, bitsOf(Rank, Turn));
    else if (Turn % 4 == 2)
      addByAcp(bitsOf(Rank, Turn));
    else
      addByGaspi(Owner);
  MPI_Win_unlock_all(Window);
  shmem_barrier_all();

  const long Each = (long)Rounds * Size;
  if (Rank == Owner) {
    EXPECT_EQ(Shared->Bytes[0], (uint8_t)(Rounds * ((Size + 1) / 2)));
    EXPECT_EQ(Shared->Bytes[1], (uint8_t)(Rounds * (Size / 2)));
    EXPECT_EQ(Shared->Short, (uint16_t)Each);
    EXPECT_EQ(Shared->Word, 3 * Each);
    EXPECT_EQ(Shared->Long, 4 * Each);
    EXPECT_EQ(Shared->Array[0], 3 * Each);
    EXPECT_EQ(Shared->Array[39], Each);
    EXPECT_EQ(Shared->Swapped, 2 * Each);
    EXPECT_EQ(Shared->Flipped, allFlips(Rounds));
  }
  acp_unregister_memory(Key);
  gaspi_segment_delete(0);
  MPI_Win_free(&Window);
  shmem_free(Shared);
}

int main(int Count, char **Arguments) {
  beginTest();
  shmem_init();
  acp_init(&Count, &Arguments);
  gaspi_proc_init(GASPI_BLOCK);
  Former = acp_query_starter_ga(Rank);
  const int Rounds = (int)strtol(Arguments[1], NULL, 10);
  contend(Rounds, 0);
  contend(Rounds, SHMEM_MALLOC_ATOMICS_REMOTE);
  gaspi_proc_term(GASPI_BLOCK);
  acp_finalize();
  shmem_finalize();
  return endTest();
}
