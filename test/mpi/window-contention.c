// All ranks at once update neighbouring bytes of one rank, in every width and
// by every mechanism, and contend for its locks. The totals must be exact.
// The number of ranks is even.
//
// RUN: mpi2gpu -O2 %s -o %t
// RUN: run-everywhere --spread -np 6 %t 12 | FileCheck %s
// RUN: rv1run --device cpu --workers 2 -np 8 %t 2000 | FileCheck %s
// CHECK: {{^}}0 failures

#include "Inputs/check.h"

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { Long = 600 };

struct Located {
  double Value;
  int Where;
};

struct __attribute__((packed)) Counters {
  uint8_t Byte;
  uint8_t Toggled;
  uint16_t Short;
  uint32_t Word;
  float Real;
  uint8_t Swapped;
  uint8_t Untouched;
  int16_t Lowest;
  double Wide;
  uint64_t Ticket;
  uint8_t Before;
  uint32_t Misaligned;
  uint64_t MisalignedSwapped;
  uint8_t After;
  uint16_t Last;
  double Complex[2];
  struct Located Best;
  uint8_t Record[24];
  int64_t Array[Long];
};

static MPI_Win Win;
static int Rounds;

#define AT(Member) offsetof(struct Counters, Member)
#define UPDATE(Member, CType, Type, Op, ...)                                   \
  MPI_Accumulate((CType[]){__VA_ARGS__}, 1, Type, 0, AT(Member), 1, Type, Op,  \
                 Win)

/// The types' low bytes come first, so any integer can stand for them.
static void incrementBySwapping(MPI_Aint At, MPI_Datatype Type, uint64_t Mask) {
  for (uint64_t Guess = 0, Found = 0;; Guess = Found) {
    const uint64_t Next = (Guess + 1) & Mask;
    MPI_Compare_and_swap(&Next, &Guess, &Found, Type, 0, At, Win);
    MPI_Win_flush(0, Win);
    if (Found == Guess)
      return;
  }
}

static void updateNeighbours(int Round, uint64_t *Tickets) {
  UPDATE(Byte, uint8_t, MPI_UINT8_T, MPI_SUM, 1);
  UPDATE(Toggled, uint8_t, MPI_BYTE, MPI_BXOR, scramble(Rank, Round));
  UPDATE(Short, uint16_t, MPI_UINT16_T, MPI_SUM, 257);
  UPDATE(Word, uint32_t, MPI_UINT32_T, MPI_SUM, 65537);
  UPDATE(Real, float, MPI_FLOAT, MPI_SUM, 0.5F);
  UPDATE(Lowest, int16_t, MPI_INT16_T, MPI_MIN, -Round - Rank);
  UPDATE(Wide, double, MPI_DOUBLE, MPI_SUM, 0.25);
  UPDATE(Before, uint8_t, MPI_UINT8_T, MPI_SUM, 3);
  UPDATE(Misaligned, uint32_t, MPI_UINT32_T, MPI_SUM, 65537);
  UPDATE(After, uint8_t, MPI_UINT8_T, MPI_SUM, 5);
  UPDATE(Last, uint16_t, MPI_UINT16_T, MPI_PROD, 3);
  UPDATE(Best, struct Located, MPI_DOUBLE_INT, MPI_MAXLOC, {Round, Rank});
  incrementBySwapping(AT(Swapped), MPI_UINT8_T, UINT8_MAX);
  incrementBySwapping(AT(MisalignedSwapped), MPI_UINT64_T, UINT64_MAX);

  uint64_t One = 1, Ticket;
  double Step[2] = {1, -1}, Seen[2];
  MPI_Fetch_and_op(&One, &Ticket, MPI_UINT64_T, 0, AT(Ticket), MPI_SUM, Win);
  MPI_Fetch_and_op(Step, Seen, MPI_C_DOUBLE_COMPLEX, 0, AT(Complex), MPI_SUM,
                   Win);
  uint8_t New[24], Old[24];
  memset(New, Rank + Round, sizeof New);
  MPI_Get_accumulate(New, 24, MPI_BYTE, Old, 24, MPI_BYTE, 0, AT(Record), 24,
                     MPI_BYTE, MPI_REPLACE, Win);
  MPI_Win_flush_local(0, Win);
  EXPECT_EQ(Old[0], Old[23]);
  *Tickets += Ticket;
  EXPECT(Seen[0] == -Seen[1]);
}

static void checkTotals(const struct Counters *Found) {
  const long Total = (long)Size * Rounds;
  uint8_t Toggled = 0;
  uint16_t Power = 1;
  for (int Turn = 0; Turn < Total; ++Turn, Power *= 3)
    Toggled ^= scramble(Turn % Size, Turn / Size);
  EXPECT_EQ(Found->Byte, (uint8_t)Total);
  EXPECT_EQ(Found->Toggled, Toggled);
  EXPECT_EQ(Found->Short, (uint16_t)(257 * Total));
  EXPECT_EQ(Found->Word, (uint32_t)(65537 * Total));
  EXPECT_EQ(2 * Found->Real, Total);
  EXPECT_EQ(Found->Swapped, (uint8_t)Total);
  EXPECT_EQ(Found->Untouched, 42);
  EXPECT_EQ(Found->Lowest, 2 - Rounds - Size);
  EXPECT_EQ(4 * Found->Wide, Total);
  EXPECT_EQ(Found->Before, (uint8_t)(3 * Total));
  EXPECT_EQ(Found->Misaligned, (uint32_t)(65537 * Total));
  EXPECT_EQ(Found->MisalignedSwapped, Total);
  EXPECT_EQ(Found->After, (uint8_t)(5 * Total));
  EXPECT_EQ(Found->Last, Power);
  EXPECT_EQ(Found->Complex[0], Total);
  EXPECT_EQ(Found->Best.Value, Rounds - 1);
  EXPECT_EQ(Found->Best.Where, 0);
}

static void neighbours(struct Counters *Mine) {
  uint64_t Tickets = 0, Sum;
  MPI_Win_lock_all(0, Win);
  for (int Round = 0; Round < Rounds; ++Round)
    updateNeighbours(Round, &Tickets);
  MPI_Win_unlock_all(Win);
  MPI_Allreduce(&Tickets, &Sum, 1, MPI_UINT64_T, MPI_SUM, WORLD);
  EXPECT_EQ(Sum, (long)Size * Rounds * (Size * Rounds - 1) / 2);
  if (Rank == 0)
    checkTotals(Mine);
}

static void addOnes(int Count) {
  static int64_t Ones[Long];
  for (int I = Ones[0] ? Long : 0; I < Long; ++I)
    Ones[I] = 1;
  MPI_Accumulate(Ones, Count, MPI_INT64_T, 0, AT(Array), Count, MPI_INT64_T,
                 MPI_SUM, Win);
}

/// Arrays meet each other, and then single updates of their first element.
static void arrays(struct Counters *Mine) {
  enum { Short = 32 };
  const int64_t One = 1, Turns = 10L * Rounds;
  int64_t Former;
  MPI_Win_fence(0, Win);
  for (int Round = 0; Round < Rounds / 4; ++Round)
    addOnes(Long);
  for (int Turn = 0; Turn < Turns; ++Turn) {
    if (Rank % 2 == 0)
      addOnes(Short);
    for (int Time = 0; Rank % 2 && Time < 3; ++Time)
      MPI_Fetch_and_op(&One, &Former, MPI_INT64_T, 0, AT(Array), MPI_SUM, Win);
  }
  MPI_Win_fence(MPI_MODE_NOSUCCEED, Win);
  for (int I = 0; Rank == 0 && I < Long; ++I)
    EXPECT_EQ(Mine->Array[I] - Size * (Rounds / 4),
              Size / 2 * Turns * ((I < Short) + 3 * (I == 0)));
}

static int64_t fetch(MPI_Aint At) {
  int64_t Value;
  MPI_Get(&Value, 1, MPI_INT64_T, 0, At, 1, MPI_INT64_T, Win);
  MPI_Win_flush(0, Win);
  return Value;
}

/// Writers keep two numbers equal, and others run while they differ.
static void locks(void) {
  const MPI_Aint Pair[2] = {AT(Array[1]), AT(Array[2])};
  MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, Win);
  const int64_t Goal = fetch(Pair[0]) + (int64_t)Rounds * (Size / 2);
  // Sharers must not wait for each other.
  MPI_Barrier(WORLD);
  MPI_Win_unlock(0, Win);

  for (int Round = 0; Rank % 2 && Round < Rounds; ++Round) {
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, Win);
    for (int Half = 0; Half < 2; ++Half) {
      const int64_t Next = fetch(Pair[Half]) + 1;
      MPI_Put(&Next, 1, MPI_INT64_T, 0, Pair[Half], 1, MPI_INT64_T, Win);
      MPI_Win_flush(0, Win);
    }
    MPI_Win_unlock(0, Win);
  }
  // Readers that poll must not starve the writers.
  for (int64_t Seen = 0; Seen != Goal;) {
    Rank % 4 ? MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, Win)
             : MPI_Win_lock_all(0, Win);
    Seen = fetch(Pair[0]);
    EXPECT_EQ(fetch(Pair[1]), Seen);
    Rank % 4 ? MPI_Win_unlock(0, Win) : MPI_Win_unlock_all(Win);
  }
}

/// Nor may a waiting writer keep out a sharer that another sharer waits for.
static void sharerPassesWriter(void) {
  if (Rank == 0)
    MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, Win);
  MPI_Barrier(WORLD);
  for (int Delay = 0; Rank == 2 && Delay < 100; ++Delay)
    MPI_Win_sync(Win);
  if (Rank == 1 || Rank == 2)
    MPI_Win_lock(Rank == 1 ? MPI_LOCK_EXCLUSIVE : MPI_LOCK_SHARED, 0, 0, Win);
  if (Rank == 0 || Rank == 2)
    MPI_Sendrecv(NULL, 0, MPI_INT, 2 - Rank, 0, NULL, 0, MPI_INT, 2 - Rank, 0,
                 WORLD, MPI_STATUS_IGNORE);
  if (Rank <= 2)
    MPI_Win_unlock(0, Win);
}

int main(int Count, char **Arguments) {
  struct Counters *Mine;
  beginTest();
  Rounds = (int)strtol(Arguments[Count - 1], NULL, 10);
  MPI_Win_allocate(sizeof *Mine, 1, MPI_INFO_NULL, WORLD, &Mine, &Win);
  *Mine = (struct Counters){.Untouched = 42, .Last = 1, .Best = {-1, -1}};
  arrays(Mine);
  neighbours(Mine);
  locks();
  MPI_Barrier(WORLD);
  sharerPassesWriter();
  MPI_Win_free(&Win);
  return endTest();
}
