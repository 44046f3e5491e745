// ACP's basic layer, its heap and its channels.
//
// RUN: mpi2gpu -O1 -Wall -Werror %s -o %t -lacpbl -lacpml
// RUN: run-everywhere --spread -np 5 %t | FileCheck %s
// RUN: rv1run --device cpu -np 3 -x ACP_STARTER_MEMSIZE=100000 %t | FileCheck %s
// CHECK: {{^}}0 failures

#include "../mpi/Inputs/check.h"

#include <acp.h>
#include <stdlib.h>
#include <string.h>

static int Next, Previous;
static acp_ga_t Own;
static uint64_t *Starter;

/// What `From` has passed in the same call.
static acp_ga_t exchange(acp_ga_t Value, int From) {
  Starter[0] = Value;
  acp_sync();
  acp_complete(acp_copy(Own + 8, acp_query_starter_ga(From), 8, 0));
  acp_sync();
  return Starter[1];
}

static void testCopies(size_t Length) {
  char *Memory = calloc(2 * Length + 1, 1), *Data = Memory + 1;
  memset(Data, Rank + 1, Length);
  const acp_atkey_t Key = acp_register_memory(Data, 2 * Length, 0);
  const acp_ga_t First = acp_query_ga(Key, Data);
  EXPECT(acp_query_address(First + 3) == Data + 3);
  EXPECT_EQ(acp_query_ga(Key, Memory), ACP_GA_NULL);
  const acp_ga_t To = exchange(First, Next), From = exchange(First, Previous);
  EXPECT(acp_query_rank(To) == Next && !acp_query_address(To));

  // Between two other ranks, and then back from there.
  const acp_handle_t There = acp_copy(To + Length, From, Length, 0);
  const acp_ga_t Spare = acp_malloc(Length, Rank);
  const acp_handle_t Back = acp_copy(Spare, To + Length, Length, There);
  while (acp_inquire(Back))
    ;
  const char *Got = acp_query_address(Spare);
  EXPECT(Got[0] == Previous + 1 && Got[Length - 1] == Previous + 1);
  acp_sync();
  EXPECT_EQ(Data[2 * Length - 1], (Rank + Size - 2) % Size + 1);
  acp_sync();
  acp_copy(To, Spare, Length, ACP_HANDLE_ALL);
  acp_complete(ACP_HANDLE_ALL);
  acp_sync();
  EXPECT_EQ(Data[Length - 1], Data[Length]);

  acp_free(Spare);
  EXPECT_EQ(acp_unregister_memory(Key), 0);
  EXPECT_EQ(acp_unregister_memory(Key), -1);
  free(Memory);
}

#define STEP(Word, Call, Former)                                               \
  acp_complete(Call);                                                          \
  EXPECT_EQ(*(Word *)Starter, (Word)(Former));
#define TEST_ATOMICS(N, Word)                                                  \
  acp_swap##N(Own, At, (Word) - 2, 0);                                         \
  STEP(Word, acp_add##N(Own, At, 14, 0), -2)                                   \
  STEP(Word, acp_xor##N(Own, At, 5, 0), 12)                                    \
  STEP(Word, acp_or##N(Own, At, 3, 0), 9)                                      \
  STEP(Word, acp_and##N(Own, At, 6, 0), 11)                                    \
  STEP(Word, acp_cas##N(Own, At, 1, 7, 0), 2)                                  \
  STEP(Word, acp_cas##N(Own, At, 2, 8, 0), 2)                                  \
  STEP(Word, acp_swap##N(Own, At, 0, ACP_HANDLE_CONT), 8)

static void testAtomics(void) {
  const acp_ga_t At = acp_malloc(8, Next);
  TEST_ATOMICS(4, uint32_t)
  TEST_ATOMICS(8, uint64_t)
  acp_free(At);
}

/// All ranks allocate in the heap of the last at once, and free each other's.
static void testHeap(void) {
  enum { Count = 20 };
  acp_ga_t Blocks[Count];
  EXPECT_EQ(acp_malloc(SIZE_MAX / 2, Next), ACP_GA_NULL);
  for (int Index = 0; Index < Count; ++Index) {
    Blocks[Index] = acp_malloc(8 + 40 * Index, Size - 1);
    Starter[0] = Rank * Count + Index;
    acp_copy(Blocks[Index] + 40 * Index, Own, 8, 0);
  }
  for (int Index = 0; Index < Count; ++Index) {
    const acp_ga_t Theirs = exchange(Blocks[Index], Next);
    acp_copy(Own, Theirs + 40 * Index, 8, 0);
    EXPECT_EQ(Starter[0], Next * Count + Index);
    acp_free(Theirs);
  }
}

static void testChannels(void) {
  static char Long[20000], LongIn[sizeof Long];
  char Short[8] = "", Cut[4] = "";
  memset(Long, Rank + 1, sizeof Long);
  // These receives start before their senders have made their ends.
  acp_ch_t In = acp_create_ch(Previous, Rank);
  acp_ch_t OtherIn = acp_create_ch(Previous, Rank);
  acp_request_t Requests[6] = {acp_nbrecv_ch(OtherIn, Short, sizeof Short),
                               acp_nbrecv_ch(In, LongIn, sizeof LongIn)};
  acp_sync();
  acp_ch_t Out = acp_create_ch(Rank, Next);
  acp_ch_t OtherOut = acp_create_ch(Rank, Next);
  Requests[2] = acp_nbsend_ch(Out, Long, sizeof Long);
  Requests[3] = acp_nbsend_ch(Out, "too long", 8);
  Requests[4] = acp_nbsend_ch(OtherOut, "other", 6);
  Requests[5] = acp_nbfree_ch(Out);
  EXPECT_EQ(acp_wait_ch(acp_nbrecv_ch(In, Cut, 3)), 3);
  EXPECT_EQ(acp_free_ch(OtherIn), 0);
  size_t Sizes[6];
  EXPECT_EQ(acp_waitall_ch(Requests, 6, Sizes), 0);
  EXPECT(Sizes[0] == 6 && !strcmp(Short, "other") && !strcmp(Cut, "too"));
  EXPECT(Sizes[1] == sizeof Long && LongIn[sizeof Long - 1] == Previous + 1);
  acp_free_ch(In);
  acp_free_ch(OtherOut);
}

static void findStarter(void) {
  Own = acp_query_starter_ga(acp_rank());
  Starter = acp_query_address(Own);
  EXPECT(Starter[0] == 0 && Starter[1279] == 0);
}

int main(int Count, char **Arguments) {
  beginTest();
  EXPECT_EQ(acp_init(&Count, &Arguments), 0);
  EXPECT(acp_rank() == Rank && acp_procs() == Size && acp_colors() == 1);
  Next = (Rank + 1) % Size;
  Previous = (Rank + Size - 1) % Size;
  findStarter();
  EXPECT(acp_query_color(Own) == 0 && acp_query_rank(ACP_GA_NULL) == -1);
  EXPECT_EQ(!!acp_query_address(Own + 50000), !!getenv("ACP_STARTER_MEMSIZE"));

  testCopies(5);
  testCopies(70000);
  testAtomics();
  testHeap();
  testChannels();

  EXPECT_EQ(acp_reset(Next), 0);
  findStarter();
  EXPECT(acp_rank() == Next && acp_query_rank(Own) == Next);
  EXPECT_EQ(exchange(Rank, 0), Size - 1);
  EXPECT_EQ(acp_finalize(), 0);
  return endTest();
}
