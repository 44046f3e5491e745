// Partitioned communication round a ring.
//
// RUN: mpi2gpu -O2 %s -o %t
// RUN: run-everywhere -np 3 %t | FileCheck %s
// RUN: rv1run --device cpu -np 1 --heap-size 512K %t 5000 | FileCheck %s
// RUN: %if transport %{ rv1run --device cpu -np 3 \
// RUN:   --host localhost,localhost %t | FileCheck %s %}
// CHECK: {{^}}0 failures

#include "Inputs/check.h"

#include <stdlib.h>

#define FAILS(Call, Class) EXPECT_EQ(MPI_##Call, MPI_ERR_##Class)
#define NO_HINTS MPI_INFO_NULL

static int Next, Previous;
static MPI_Request Pair[2];

static void freePair(void) {
  MPI_Request_free(Pair);
  MPI_Request_free(Pair + 1);
}

static int hasArrived(int Partition) {
  int Flag = -1;
  MPI_Parrived(Pair[1], Partition, &Flag);
  return Flag;
}

/// Four partitions become three, which have a hole after each number.
static void checkUnequalCounts(int Twelfth) {
  int *Out = calloc(36 * Twelfth, sizeof(int)), *In = Out + 12 * Twelfth;
  MPI_Datatype Wide;
  MPI_Type_create_resized(MPI_INT, 0, 2 * sizeof(int), &Wide);
  MPI_Type_commit(&Wide);
  MPI_Psend_init(Out, 4, 3 * Twelfth, MPI_INT, Next, 9, WORLD, NO_HINTS, Pair);
  MPI_Precv_init(In, 3, 4 * Twelfth, Wide, Previous, 9, WORLD, NO_HINTS,
                 Pair + 1);
  MPI_Type_free(&Wide);

  for (int Run = 1; Run <= 2; ++Run) {
    EXPECT(hasArrived(0));
    MPI_Startall(2, Pair);
    for (int Index = 0; Index < 12 * Twelfth; ++Index)
      Out[Index] = Run * Index + Rank;
    MPI_Pready_range(2, 3, Pair[0]);
    while (!hasArrived(2)) {
    }
    EXPECT_EQ(In[16 * Twelfth], Run * 8 * Twelfth + Previous);
    EXPECT(!hasArrived(0) && !hasArrived(1));
    MPI_Barrier(WORLD);
    MPI_Pready_list(2, (int[]){1, 0}, Pair[0]);

    MPI_Status Statuses[2];
    int Count = 0;
    MPI_Waitall(2, Pair, Statuses);
    MPI_Get_count(Statuses + 1, MPI_INT, &Count);
    EXPECT(Statuses[1].MPI_SOURCE == Previous && Statuses[1].MPI_TAG == 9);
    EXPECT_EQ(Count, 12 * Twelfth);
    for (int Index = 0; Index < 24 * Twelfth; ++Index)
      EXPECT_EQ(In[Index], Index % 2 ? 0 : Run * Index / 2 + Previous);
  }
  freePair();
  free(Out);
}

/// Requests match in the order of their making, even those that are never used,
/// and never match an ordinary message.
static void checkMatching(void) {
  int Out[3] = {1, 2, 3}, In[3] = {0}, Plain = 0;
  MPI_Request Sends[3], Receives[3];
  for (int Index = 0; Index < 3; ++Index)
    MPI_Precv_init(In + Index, 1, 1, MPI_INT, Previous, 0, WORLD, NO_HINTS,
                   Receives + Index);
  MPI_Request_free(Receives);
  MPI_Start(Receives + 2);
  MPI_Barrier(WORLD);
  for (int Index = 0; Index < 3; ++Index)
    MPI_Psend_init(Out + Index, 1, 1, MPI_INT, Next, 0, WORLD, NO_HINTS,
                   Sends + Index);
  MPI_Request_free(Sends);
  MPI_Sendrecv(&Rank, 1, MPI_INT, Next, 0, &Plain, 1, MPI_INT, MPI_ANY_SOURCE,
               MPI_ANY_TAG, WORLD, MPI_STATUS_IGNORE);
  MPI_Startall(2, Sends + 1);
  MPI_Pready(0, Sends[2]);
  MPI_Pready(0, Sends[1]);
  MPI_Start(Receives + 1);
  MPI_Waitall(3, Receives, MPI_STATUSES_IGNORE);
  MPI_Waitall(3, Sends, MPI_STATUSES_IGNORE);
  EXPECT(In[0] == 0 && In[1] == 2 && In[2] == 3 && Plain == Previous);
  for (int Index = 1; Index < 3; ++Index) {
    MPI_Request_free(Sends + Index);
    MPI_Request_free(Receives + Index);
  }
}

static void checkNobody(void) {
  int Data = 5;
  MPI_Status Statuses[2];
  MPI_Psend_init(&Data, 1, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD, NO_HINTS, Pair);
  MPI_Precv_init(&Data, 1, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD, NO_HINTS,
                 Pair + 1);
  MPI_Startall(2, Pair);
  EXPECT(hasArrived(0));
  MPI_Pready(0, Pair[0]);
  MPI_Waitall(2, Pair, Statuses);
  EXPECT(Data == 5 && Statuses[1].MPI_SOURCE == MPI_PROC_NULL);
  freePair();
}

static void checkErrors(void) {
  int Out[3] = {1, 2, 3}, In[3] = {0}, Flag = 1;
  FAILS(Psend_init(Out, -1, 1, MPI_INT, Next, 0, WORLD, NO_HINTS, Pair), ARG);
  FAILS(Psend_init(Out, 8, 1LL << 60, MPI_INT, Next, 0, WORLD, NO_HINTS, Pair),
        COUNT);
  FAILS(Precv_init(In, 1, 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, NO_HINTS, Pair),
        RANK);
  FAILS(Precv_init(In, 1, 1, MPI_INT, Next, MPI_ANY_TAG, WORLD, NO_HINTS, Pair),
        TAG);

  MPI_Psend_init(Out, 3, 1, MPI_INT, Next, 0, WORLD, NO_HINTS, Pair);
  MPI_Precv_init(In, 2, 1, MPI_INT, Previous, 0, WORLD, NO_HINTS, Pair + 1);
  FAILS(Pready(0, Pair[0]), REQUEST);
  MPI_Startall(2, Pair);
  FAILS(Start(Pair), REQUEST);
  FAILS(Cancel(Pair), REQUEST);
  FAILS(Pready(0, Pair[1]), REQUEST);
  FAILS(Parrived(Pair[0], 0, &Flag), REQUEST);
  FAILS(Parrived(Pair[1], 2, &Flag), ARG);
  FAILS(Pready(3, Pair[0]), ARG);
  FAILS(Pready(-1, Pair[0]), ARG);
  FAILS(Pready_range(2, 1, Pair[0]), ARG);
  MPI_Pready(2, Pair[0]);
  FAILS(Pready(2, Pair[0]), ARG);
  // A call that fails readies nothing.
  FAILS(Pready_range(0, 2, Pair[0]), ARG);
  FAILS(Pready_list(2, (int[]){0, 0}, Pair[0]), ARG);
  MPI_Test(Pair, &Flag, MPI_STATUS_IGNORE);
  EXPECT(!Flag);
  EXPECT_EQ(MPI_Pready_range(0, 1, Pair[0]), MPI_SUCCESS);
  FAILS(Wait(Pair + 1, MPI_STATUS_IGNORE), TRUNCATE);
  MPI_Wait(Pair, MPI_STATUS_IGNORE);
  EXPECT(In[0] == 1 && In[1] == 2 && In[2] == 0);
  freePair();
}

int main(int ArgumentCount, char **Arguments) {
  beginTest();
  Next = (Rank + 1) % Size;
  Previous = (Rank + Size - 1) % Size;
  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
  checkUnequalCounts(700);
  for (long Rounds = ArgumentCount > 1 ? strtol(Arguments[1], NULL, 10) : 1;
       Rounds > 0; --Rounds) {
    checkUnequalCounts(1);
    checkMatching();
    checkNobody();
    checkErrors();
  }
  return endTest();
}
