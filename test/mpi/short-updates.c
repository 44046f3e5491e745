// Between devices, short puts and accumulates are copied and sent in bunches.
// They must keep their order with longer ones, and an epoch may have far more
// of them than the heap could hold. The argument is the number of rounds.
//
// RUN: mpi2gpu -O2 %s -o %t
// RUN: run-everywhere --spread -np 3 %t 100 | FileCheck %s
// RUN: %if transport %{ rv1run --device cpu --host localhost,localhost -np 2 \
// RUN:   --heap-size 1M %t 20000 | FileCheck %s %}
// CHECK: {{^}}0 failures

#include "Inputs/check.h"

#include <stdlib.h>

enum { Width = 80 };

static int Memory[1 + 2 * Width];
static int *const Sum = Memory, *const Latest = Memory + 1,
                  *const Slots = Memory + 1 + Width;
static int Values[Width];

static void countUp(int Rounds, int Target, MPI_Win Win) {
  static const int One = 1;
  for (int Round = 0; Round < Rounds; ++Round)
    MPI_Accumulate(&One, 1, MPI_INT, Target, Sum - Memory, 1, MPI_INT, MPI_SUM,
                   Win);
}

/// The lengths fall from above the limit for copying to below it.
static void replaceInTurn(int Target, MPI_Win Win) {
  for (int Count = Width; Count > 0; --Count)
    MPI_Accumulate(Values + Width - Count, Count, MPI_INT, Target,
                   Latest - Memory, Count, MPI_INT, MPI_REPLACE, Win);
}

static void putWithGaps(int Target, MPI_Win Win) {
  MPI_Datatype Halves;
  MPI_Type_vector(2, 1, Width / 2, MPI_INT, &Halves);
  MPI_Type_commit(&Halves);
  for (int Slot = 0; Slot < Width; Slot += 2)
    MPI_Put(Values + Slot / 2, 1, Halves, Target, Slots + Slot - Memory, 2,
            MPI_INT, Win);
  MPI_Type_free(&Halves);
}

int main(int Count, char **Arguments) {
  const int Rounds = Count > 1 ? (int)strtol(Arguments[1], NULL, 10) : 1;
  beginTest();
  for (int Index = 0; Index < Width; ++Index)
    Values[Index] = 1000 + Index;
  MPI_Win Win;
  MPI_Win_create(Memory, sizeof Memory, sizeof(int), MPI_INFO_NULL, WORLD,
                 &Win);
  const int Target = (Rank + 1) % Size;
  MPI_Win_fence(0, Win);
  countUp(Rounds, Target, Win);
  replaceInTurn(Target, Win);
  putWithGaps(Target, Win);
  MPI_Win_fence(0, Win);

  EXPECT_EQ(*Sum, Rounds);
  for (int Index = 0; Index < Width; ++Index) {
    EXPECT_EQ(Latest[Index], Values[Width - 1]);
    EXPECT_EQ(Slots[Index], Values[Index / 2 + Index % 2 * Width / 2]);
  }
  MPI_Win_free(&Win);
  return endTest();
}
