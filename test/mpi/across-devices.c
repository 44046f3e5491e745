// What only a job of several devices can get wrong: credit for early messages,
// streams longer than a ring, teams that are in no order of devices, and
// atomics from near and far on one word. The argument is the longest array.
//
// RUN: mpi2gpu -O2 %s -o %t
// RUN: run-everywhere --spread-fully -np 5 %t 9000 | FileCheck %s
// RUN: %if transport %{ rv1run --device cpu --host localhost,localhost,localhost \
// RUN:   -np 7 --heap-size 6M %t 300000 | FileCheck %s %}
// RUN: %if transport %{ over tcp rv1run --device cpu --host localhost:1,localhost:4 \
// RUN:   -np 5 %t 300000 | FileCheck %s %}
// CHECK: {{^}}0 failures

#include "Inputs/check.h"

#include <stdlib.h>

static int Longest, Last;
static int *Out, *In;

static void fill(int Count) {
  for (int Index = 0; Index < Count; ++Index) {
    Out[Index] = Rank + 8 * Index;
    In[Index] = -1;
  }
}

/// Both ends send first, which hangs once the credit of earlier rounds is lost.
/// With a small heap, the rounds together take more than the pool holds.
static void creditComesBack(void) {
  enum { Burst = 4, Ints = 2048 };
  const int Other = Last - Rank;
  if (Rank != 0 && Rank != Last)
    return;
  fill(Ints);
  for (int Round = 0; Round < 1 + Longest / 2000; ++Round) {
    for (int Sent = 0; Sent < Burst; ++Sent)
      MPI_Send(Out, Ints, MPI_INT, Other, Sent, WORLD);
    for (int Left = Burst; Left > 0; --Left)
      MPI_Recv(In, Ints, MPI_INT, Other, Left - 1, WORLD, MPI_STATUS_IGNORE);
    EXPECT_EQ(In[Ints - 1], Other + 8 * (Ints - 1));
  }
}

/// Each end may be dense or not, and the room may be short.
static void longMessages(void) {
  MPI_Datatype Second;
  MPI_Type_create_resized(MPI_INT, 0, 2 * sizeof(int), &Second);
  MPI_Type_commit(&Second);
  const int Count = Longest / 2, From = (Rank + Size - 2) % Size;
  for (int Form = 0; Form < 5; ++Form) {
    const int OutStep = 1 + Form % 2, InStep = 1 + Form / 2 % 2;
    const int Room = Form == 4 ? Count - 3 : Count;
    fill(Longest);
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
    EXPECT_EQ(MPI_Sendrecv(Out, Count, OutStep == 1 ? MPI_INT : Second,
                           (Rank + 2) % Size, 0, In, Room,
                           InStep == 1 ? MPI_INT : Second, From, 0, WORLD,
                           MPI_STATUS_IGNORE),
              Room < Count ? MPI_ERR_TRUNCATE : MPI_SUCCESS);
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_ARE_FATAL);
    for (int At = 0; At < Longest; ++At)
      EXPECT_EQ(In[At], At % InStep == 0 && At / InStep < Room
                            ? From + 8 * (At / InStep * OutStep)
                            : -1);
  }
  MPI_Type_free(&Second);
}

/// A cancelled send must not take back an older one of the same request.
static void cancelsTheNewest(void) {
  int Value = 1, Flag;
  if (Rank == 0) {
    MPI_Request Request;
    MPI_Status Status;
    MPI_Send_init(&Value, 1, MPI_INT, Last, 7, WORLD, &Request);
    MPI_Start(&Request);
    MPI_Wait(&Request, MPI_STATUS_IGNORE);
    Value = 2;
    MPI_Start(&Request);
    MPI_Cancel(&Request);
    MPI_Wait(&Request, &Status);
    MPI_Test_cancelled(&Status, &Flag);
    EXPECT(Flag);
    MPI_Request_free(&Request);
  }
  MPI_Barrier(WORLD);
  if (Rank == Last) {
    MPI_Recv(&Value, 1, MPI_INT, 0, 7, WORLD, MPI_STATUS_IGNORE);
    MPI_Iprobe(0, 7, WORLD, &Flag, MPI_STATUS_IGNORE);
    EXPECT(Value == 1 && !Flag);
  }
}

/// Appends decimal digits. A number's second half is ten to its length.
static void join(void *Left, void *Right, int *Count, MPI_Datatype *Type) {
  const int *First = Left;
  int *Both = Right;
  (void)Type;
  for (int Index = 0; Index < 2 * *Count; Index += 2) {
    Both[Index] += First[Index] * Both[Index + 1];
    Both[Index + 1] *= First[Index + 1];
  }
}

static void teamInNoOrder(void) {
  MPI_Comm Mixed, Copy;
  MPI_Request Pending;
  MPI_Op Join;
  int Place, Wanted = 0, Ranks[8];
  MPI_Comm_split(WORLD, 0, Rank % 2 * Size - Rank, &Mixed);
  MPI_Comm_idup(Mixed, &Copy, &Pending);
  MPI_Wait(&Pending, MPI_STATUS_IGNORE);
  MPI_Comm_rank(Copy, &Place);
  MPI_Allgather(&Rank, 1, MPI_INT, Ranks, 1, MPI_INT, Copy);
  EXPECT_EQ(Ranks[Place], Rank);
  for (int Index = 0; Index < Size; ++Index)
    Wanted = 10 * Wanted + Index + 1;

  MPI_Op_create(join, 0, &Join);
  int Digit[2] = {Place + 1, 10};
  MPI_Allreduce(MPI_IN_PLACE, Digit, 1, MPI_2INT, Join, Copy);
  EXPECT_EQ(Digit[0], Wanted);
  MPI_Op_free(&Join);

  fill(Longest);
  MPI_Allreduce(Out, In, Longest, MPI_INT, MPI_SUM, Copy);
  MPI_Bcast(Out, Longest, MPI_INT, 1, Copy);
  for (int At = 0; At < Longest; At += 7) {
    EXPECT_EQ(In[At], Size * Last / 2 + 8 * At * Size);
    EXPECT_EQ(Out[At], Ranks[1] + 8 * At);
  }
  MPI_Comm_free(&Copy);
  MPI_Comm_free(&Mixed);
}

/// Long accesses, while the target takes no part.
static void longAccesses(void) {
  MPI_Win Win;
  int *Base;
  const int Target = (Rank + 2) % Size;
  MPI_Win_allocate((MPI_Aint)sizeof(int) * Longest, sizeof(int), MPI_INFO_NULL,
                   WORLD, &Base, &Win);
  fill(Longest);
  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, Target, 0, Win);
  MPI_Put(Out, Longest, MPI_INT, Target, 0, Longest, MPI_INT, Win);
  MPI_Win_flush(Target, Win);
  MPI_Accumulate(Out, Longest, MPI_INT, Target, 0, Longest, MPI_INT, MPI_SUM,
                 Win);
  MPI_Win_flush(Target, Win);
  MPI_Get(In, Longest, MPI_INT, Target, 0, Longest, MPI_INT, Win);
  MPI_Win_unlock(Target, Win);
  for (int At = 0; At < Longest; ++At)
    EXPECT_EQ(In[At], 2 * Out[At]);
  MPI_Win_free(&Win);
}

/// Rank 0 adds to its own word while the others do from wherever they are.
static void atomicsAgree(void) {
  enum { Rounds = 20 };
  MPI_Win Win;
  long Counter = 0, Former, Sum = 0;
  const long One = 1, Total = 2L * Rounds * Size;
  MPI_Win_create(&Counter, sizeof Counter, 1, MPI_INFO_NULL, WORLD, &Win);
  MPI_Win_lock_all(0, Win);
  for (int Round = 0; Round < Rounds; ++Round) {
    MPI_Fetch_and_op(&One, &Former, MPI_LONG, 0, 0, MPI_SUM, Win);
    MPI_Win_flush(0, Win);
    Sum += Former;
    for (long Expected = -1; Former != Expected;) {
      const long Desired = (Expected = Former) + 1;
      MPI_Compare_and_swap(&Desired, &Expected, &Former, MPI_LONG, 0, 0, Win);
      MPI_Win_flush(0, Win);
    }
    Sum += Former;
  }
  MPI_Win_unlock_all(Win);
  MPI_Win_free(&Win);
  MPI_Allreduce(MPI_IN_PLACE, &Sum, 1, MPI_LONG, MPI_SUM, WORLD);
  EXPECT_EQ(Sum, Total * (Total - 1) / 2);
  EXPECT_EQ(Counter, Rank == 0 ? Total : 0);
}

/// The ranks that share memory are consecutive, and share a clock.
static void devicesAreSeen(void) {
  MPI_Comm Near = nearRanks(0);
  int Place, First = Rank, Flag, *IsGlobal;
  MPI_Comm_rank(Near, &Place);
  MPI_Bcast(&First, 1, MPI_INT, 0, Near);
  EXPECT_EQ(First + Place, Rank);
  MPI_Comm_free(&Near);
  MPI_Comm_get_attr(WORLD, MPI_WTIME_IS_GLOBAL, (void *)&IsGlobal, &Flag);
  EXPECT_EQ(*IsGlobal, !isSpread());
}

int main(int ArgumentCount, char **Arguments) {
  beginTest();
  Last = Size - 1;
  Longest = (int)strtol(Arguments[ArgumentCount - 1], NULL, 10);
  Out = malloc(Longest * sizeof(int));
  In = malloc(Longest * sizeof(int));
  creditComesBack();
  longMessages();
  cancelsTheNewest();
  teamInNoOrder();
  longAccesses();
  atomicsAgree();
  devicesAreSeen();
  free(Out);
  free(In);
  return endTest();
}
