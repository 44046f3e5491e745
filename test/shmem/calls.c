// OpenSHMEM's calls, beside MPI, on globals and on the symmetric heap.
//
// RUN: mpi2gpu -std=c11 -O1 -Wall -Werror %s -o %t -loshmem
// RUN: run-everywhere --spread -np 7 %t | FileCheck %s
// CHECK: {{^}}0 failures

#include "../mpi/Inputs/check.h"

#include <complex.h>
#include <mpp/shmem.h>
#include <pshmem.h>
#include <shmemx.h>
#include <stdlib.h>
#include <string.h>

static int Next, Previous, Fences;
static shmem_ctx_t Context = SHMEM_CTX_DEFAULT;
static long Sync[SHMEM_SYNC_SIZE];
/// Each check of a type has this of the next rank to itself.
static void *Room;

void shmem_fence(void) {
  ++Fences;
  pshmem_fence();
}

// NOLINTBEGIN(bugprone-macro-parentheses)

// `P` is the prefix of the names, and the rest is what comes before a call's
// own arguments.
#define MOVES(T, P, ...)                                                       \
  {                                                                            \
    T *At = Room, Out[2] = {3, 5}, In[8] = {0};                                \
    P##_p(__VA_ARGS__ At + 1, 7, Next);                                        \
    P##_iput(__VA_ARGS__ At, Out, 2, 1, 2, Next);                              \
    P##_put(__VA_ARGS__ At + 3, Out, 2, Next);                                 \
    P##_put_nbi(__VA_ARGS__ At + 5, Out + 1, 1, Next);                         \
    shmem_quiet();                                                             \
    P##_get(__VA_ARGS__ In, At, 3, Next);                                      \
    P##_get_nbi(__VA_ARGS__ In + 3, At + 3, 2, Next);                          \
    P##_iget(__VA_ARGS__ In + 5, At + 1, 1, 4, 2, Next);                       \
    In[7] = P##_g(__VA_ARGS__ At + 3, Next);                                   \
    shmem_quiet();                                                             \
    static const T Wanted[8] = {3, 7, 5, 3, 5, 7, 5, 3};                       \
    for (int Index = 0; Index < 8; ++Index)                                    \
      EXPECT(In[Index] == Wanted[Index]);                                      \
  }
#define SWAPS(T, P, ...)                                                       \
  P##_atomic_set(__VA_ARGS__(T *) Room, (T) - 3, Next);                        \
  EXPECT(P##_atomic_swap(__VA_ARGS__(T *) Room, 9, Next) == (T) - 3);          \
  EXPECT_EQ(P##_atomic_fetch(__VA_ARGS__(T *) Room, Next), 9);
#define COUNTS(T, P, ...)                                                      \
  P##_atomic_set(__VA_ARGS__(T *) Room, (T) - 1, Next);                        \
  P##_atomic_inc(__VA_ARGS__(T *) Room, Next);                                 \
  P##_atomic_add(__VA_ARGS__(T *) Room, 4, Next);                              \
  EXPECT_EQ(P##_atomic_fetch_inc(__VA_ARGS__(T *) Room, Next), 4);             \
  EXPECT_EQ(P##_atomic_compare_swap(__VA_ARGS__(T *) Room, 4, 0, Next), 5);    \
  EXPECT_EQ(P##_atomic_compare_swap(__VA_ARGS__(T *) Room, 5, 8, Next), 5);    \
  EXPECT_EQ(P##_atomic_fetch_add(__VA_ARGS__(T *) Room, 2, Next), 8);
#define BITS(T, P, ...)                                                        \
  P##_atomic_and(__VA_ARGS__(T *) Room, 0, Next);                              \
  P##_atomic_or(__VA_ARGS__(T *) Room, 12, Next);                              \
  P##_atomic_xor(__VA_ARGS__(T *) Room, 5, Next);                              \
  EXPECT_EQ(P##_atomic_fetch_or(__VA_ARGS__(T *) Room, 3, Next), 9);           \
  EXPECT_EQ(P##_atomic_fetch_xor(__VA_ARGS__(T *) Room, 6, Next), 11);         \
  EXPECT_EQ(P##_atomic_fetch_and(__VA_ARGS__(T *) Room, 7, Next), 13);         \
  EXPECT_EQ(P##_atomic_fetch_or(__VA_ARGS__(T *) Room, 0, Next), 5);
#define WAITS(T, P, ...)                                                       \
  {                                                                            \
    static T Flag;                                                             \
    const T Value = -2;                                                        \
    shmem_putmem(&Flag, &Value, sizeof Value, Next);                           \
    P##_wait_until(&Flag, SHMEM_CMP_EQ, (T) - 2);                              \
    EXPECT_EQ(P##_test(&Flag, SHMEM_CMP_LT, 1), (T) - 2 < 1);                  \
  }

#define TYPED(T, N, CHECK) CHECK(T, shmem_##N, )
#define BOTH(T, N, CHECK) TYPED(T, N, CHECK) CHECK(T, shmem_ctx_##N, Context, )
#define GENERIC(T, CHECK) CHECK(T, shmem, ) CHECK(T, shmem, Context, )

#define SIZED(WIDTH, ...)                                                      \
  {                                                                            \
    const char Out[64] = "Sixteen letters Sixteen again.. And thrice more.";   \
    const size_t One = WIDTH / 8;                                              \
    char *At = Room, In[64];                                                   \
    shmem_put##WIDTH(At + One, Out + One, 1, Next);                            \
    shmem_ctx_put##WIDTH##_nbi(Context, At + 3 * One, Out + 3 * One, 1, Next); \
    shmem_iput##WIDTH(At, Out, 2, 2, 2, Next);                                 \
    shmem_ctx_quiet(Context);                                                  \
    shmem_ctx_get##WIDTH(Context, In, At, 1, Next);                            \
    shmem_get##WIDTH##_nbi(In + 2 * One, At + 2 * One, 1, Next);               \
    shmem_iget##WIDTH(In + One, At + One, 2, 2, 2, Next);                      \
    EXPECT_EQ(memcmp(In, Out, 4 * One), 0);                                    \
  }

#define OLD(T, N, ...)                                                         \
  shmem_##N##_set(Room, 1, Next);                                              \
  shmem_##N##_inc(Room, Next);                                                 \
  shmem_##N##_add(Room, 2, Next);                                              \
  EXPECT_EQ(shmem_##N##_finc(Room, Next), 4);                                  \
  EXPECT_EQ(shmem_##N##_fadd(Room, 2, Next), 5);                               \
  EXPECT_EQ(shmem_##N##_cswap(Room, 7, 8, Next), 7);                           \
  EXPECT_EQ(shmem_##N##_swap(Room, 0, Next), 8);                               \
  EXPECT_EQ(shmem_##N##_fetch(Room, Next), 0);

/// The odd ranks, of which there are three, bring 3, 5 and 7.
#define REDUCES(T, N, OP, WANTED)                                              \
  {                                                                            \
    static T Own, Result, Work[SHMEM_REDUCE_MIN_WRKDATA_SIZE];                 \
    Own = Rank + 2;                                                            \
    shmem_##N##OP##_to_all(&Result, &Own, 1, 1, 1, 3, Work, Sync);             \
    EXPECT(Result == WANTED);                                                  \
  }

// NOLINTEND(bugprone-macro-parentheses)

#define APART __attribute__((noinline))

APART static void testMoves(void){
    MPI2GPU_SHMEM_RMA(BOTH, MOVES) GENERIC(short, MOVES) GENERIC(double, MOVES)
        MPI2GPU_SHMEM_BITS(SIZED, )}

APART static void testAtomics(void) {
  MPI2GPU_SHMEM_EXTENDED(BOTH, SWAPS)
  MPI2GPU_SHMEM_STANDARD(BOTH, COUNTS)
  MPI2GPU_SHMEM_BITWISE(BOTH, BITS)
  GENERIC(float, SWAPS)
  GENERIC(size_t, COUNTS)
  GENERIC(int32_t, BITS)
  MPI2GPU_SHMEM_SIGNED(OLD, )
  EXPECT_EQ(shmem_fadd((long *)Room, 2, Next), 0);
  EXPECT_EQ(shmem_swap((long *)Room, 0, Next), 2);

  EXPECT_EQ(shmemx_atomic_mechanism(SHMEMX_ATOMIC_BITWISE, 4, Rank),
            SHMEMX_BY_HARDWARE);
  EXPECT_EQ(shmemx_atomic_mechanism(SHMEMX_ATOMIC_REAL_ADD, 4, Rank),
            SHMEMX_BY_COMPARE_SWAP);
  EXPECT_EQ(shmemx_atomic_mechanism(SHMEMX_ATOMIC_ADD, 2, Rank),
            SHMEMX_BY_LOCK);
  EXPECT_EQ(shmemx_atomic_mechanism(SHMEMX_ATOMIC_ADD, 8, Next),
            shmem_ptr(Room, Next) ? SHMEMX_BY_HARDWARE : SHMEMX_BY_OWNER);
}

APART static void testWaits(void) {
  MPI2GPU_SHMEM_WAIT(TYPED, WAITS)
  WAITS(short, shmem, )

  // A flag after a fence tells that the data has come, however long it is.
  enum { Length = 40000 };
  static long Flag;
  char *In = shmem_malloc(Length), *Out = malloc(Length);
  memset(Out, Rank + 1, Length);
  shmem_putmem(In, Out, Length - 100, Next);
  shmem_putmem_nbi(In + Length - 100, Out, 100, Next);
  shmem_fence();
  shmem_long_p(&Flag, 5, Next);
  shmem_long_wait(&Flag, 0);
  EXPECT(In[0] == Previous + 1 && In[Length - 1] == Previous + 1);
  EXPECT_EQ(Fences, 1);
  for (int Comparison = SHMEM_CMP_EQ; Comparison <= SHMEM_CMP_LE; ++Comparison)
    for (long Value = 4; Value <= 6; ++Value) {
      const int Wanted[] = {5 == Value, 5 != Value, 5 > Value,
                            5 >= Value, 5 < Value,  5 <= Value};
      EXPECT_EQ(shmem_test(&Flag, Comparison, Value),
                Wanted[Comparison - SHMEM_CMP_EQ]);
    }
  shmem_barrier_all();
  shmem_getmem(Out, In, Length, Previous);
  EXPECT_EQ(Out[Length - 1], (Previous + Size - 1) % Size + 1);
  free(Out);
  shmem_free(In);

  // A loop of fetches lets the rank that it waits for run.
  static int Turn;
  while (shmem_int_atomic_fetch(&Turn, 0) != Size - 1 - Rank)
    ;
  shmem_int_atomic_inc(&Turn, 0);
}

APART static void testLocks(void) {
  static long Lock, Count;
  for (int Round = 0; Round < 6; ++Round) {
    if (Round % 3)
      shmem_set_lock(&Lock);
    else
      while (shmem_test_lock(&Lock))
        ;
    EXPECT_EQ(shmem_test_lock(&Lock), 1);
    shmem_long_p(&Count, shmem_long_g(&Count, 3) + 1, 3);
    shmem_clear_lock(&Lock);
  }
  shmem_barrier_all();
  EXPECT_EQ(shmem_long_g(&Count, 3), 6 * Size);
  EXPECT_EQ(Lock, 0);
}

APART static void testHeap(void) {
  EXPECT(!shmem_malloc(0));
  EXPECT(!shmem_malloc(SIZE_MAX / 16));
  EXPECT(!shmem_calloc(SIZE_MAX / 2, 4));
  int *Zeros = shmem_calloc(50, sizeof *Zeros);
  EXPECT_EQ(shmem_int_g(Zeros + 49, Next), 0);
  Zeros[3] = Rank;
  Zeros = shmem_realloc(Zeros, 5000);
  EXPECT_EQ(shmem_int_g(Zeros + 3, Next), Next);
  const int *Direct = shmem_ptr(Zeros + 3, Next);
  EXPECT(!Direct || *Direct == Next);
  EXPECT(shmem_ptr(Zeros, Rank) == Zeros);
  EXPECT(shmem_addr_accessible(Zeros, Next));
  EXPECT(!shmem_addr_accessible(&Direct, Next));
  EXPECT(!shmem_realloc(Zeros, 0));
  char *Aligned = shmem_align(4096, 10);
  EXPECT(Aligned && (uintptr_t)Aligned % 4096 == 0);
  shfree(Aligned);
}

APART static void testOddRanks(void) {
  static int32_t In[16], Out[16];
  const int Self = Rank / 2;
  for (int Index = 0; Index < 16; ++Index)
    Out[Index] = 100 * Self + Index;
  shmem_sync(1, 1, 3, Sync);
  shmem_broadcast64(In, Out, 8, 2, 1, 1, 3, Sync);
  EXPECT_EQ(In[15], Self == 2 ? 0 : 215);
  shmem_broadcast32(In, Out, 1, 1, 1, 1, 3, Sync);
  EXPECT_EQ(In[0], Self == 1 ? 200 : 100);
  shmem_collect32(In, Out, Self, 1, 1, 3, Sync);
  EXPECT(In[0] == 100 && In[1] == 200 && In[2] == 201);
  shmem_collect64(In, Out, 2 - Self, 1, 1, 3, Sync);
  EXPECT(In[3] == 3 && In[5] == 101);
  shmem_fcollect32(In, Out, 2, 1, 1, 3, Sync);
  EXPECT(In[1] == 1 && In[2] == 100 && In[5] == 201);
  shmem_fcollect64(In, Out, 2, 1, 1, 3, Sync);
  EXPECT_EQ(In[11], 203);
  shmem_alltoall32(In, Out, 2, 1, 1, 3, Sync);
  EXPECT_EQ(In[5], 200 + 2 * Self + 1);
  shmem_alltoall64(In, Out, 1, 1, 1, 3, Sync);
  EXPECT_EQ(In[2], 100 + 2 * Self);
  shmem_alltoalls32(In, Out, 3, 2, 2, 1, 1, 3, Sync);
  EXPECT_EQ(In[15], 200 + 4 * Self + 2);
  shmem_alltoalls64(In, Out, 2, 1, 1, 1, 1, 3, Sync);
  EXPECT_EQ(In[8], 200 + 2 * Self);
  shmem_barrier(1, 1, 3, Sync);

  MPI2GPU_SHMEM_INTEGER(REDUCES, _and, 1)
  MPI2GPU_SHMEM_INTEGER(REDUCES, _or, 7)
  MPI2GPU_SHMEM_INTEGER(REDUCES, _xor, 1)
  MPI2GPU_SHMEM_ORDERED(REDUCES, _min, 3)
  MPI2GPU_SHMEM_ORDERED(REDUCES, _max, 7)
  MPI2GPU_SHMEM_ARITHMETIC(REDUCES, _sum, 15)
  MPI2GPU_SHMEM_ARITHMETIC(REDUCES, _prod, 105)
}

APART static void testAllRanks(void) {
  static double complex Numbers[20], Work[11];
  for (int Index = 0; Index < 20; ++Index)
    Numbers[Index] = I;
  shmem_sync_all();
  shmem_complexd_prod_to_all(Numbers, Numbers, 20, 0, 0, Size, Work, Sync);
  EXPECT(Numbers[19] == -I);
  shmem_barrier(Rank, 0, 1, Sync);
}

int main(void) {
  int Level, Major, Minor;
  char Name[SHMEM_MAX_NAME_LEN];
  beginTest();
  EXPECT_EQ(shmem_init_thread(SHMEM_THREAD_MULTIPLE, &Level), 0);
  EXPECT_EQ(Level, SHMEM_THREAD_FUNNELED);
  start_pes(0);
  shmem_query_thread(&Level);
  EXPECT_EQ(Level, SHMEM_THREAD_FUNNELED);
  shmem_info_get_version(&Major, &Minor);
  shmem_info_get_name(Name);
  EXPECT(Major == 1 && Minor == 4 && !strcmp(Name, SHMEM_VENDOR_STRING));
  EXPECT(shmem_my_pe() == Rank && shmem_n_pes() == Size);
  EXPECT(shmem_pe_accessible(Size - 1) && !shmem_pe_accessible(Size));
  Next = (Rank + 1) % Size;
  Previous = (Rank + Size - 1) % Size;
  Room = shmem_malloc_with_hints(64, SHMEM_MALLOC_ATOMICS_REMOTE);
  EXPECT_EQ(shmem_ctx_create(SHMEM_CTX_PRIVATE, &Context), 0);

  testWaits();
  testLocks();
  testMoves();
  testAtomics();
  testHeap();
  if (Rank % 2)
    testOddRanks();
  testAllRanks();

  shmem_ctx_fence(Context);
  shmem_ctx_destroy(Context);
  shmem_finalize();
  return endTest();
}
