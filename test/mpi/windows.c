// Each kind of window under each kind of synchronisation, and what can be asked
// of a window.
//
// RUN: mpi2gpu -Os %s -o %t
// RUN: run-everywhere -np 1 %t | FileCheck %s
// RUN: run-everywhere --spread -np 5 %t | FileCheck %s
// CHECK: {{^}}0 failures

#include "Inputs/check.h"

#include <string.h>

enum { Length = 12 };

static int Left, Right;
static MPI_Win Win;
static int *Mine;
/// The displacement of the right neighbour's first int, and of one int more.
static MPI_Aint Start, Step;

static void put(int Value, int Index) {
  MPI_Put(&Value, 1, MPI_INT, Right, Start + Index * Step, 1, MPI_INT, Win);
}

static MPI_Group groupOf(int Member) {
  MPI_Group All, One;
  MPI_Win_get_group(Win, &All);
  MPI_Group_incl(All, 1, &Member, &One);
  MPI_Group_free(&All);
  return One;
}

/// Every third int of the origin goes to the target's, in reverse.
static void fencedLayouts(void) {
  int Sent[3 * Length], Back[3 * Length] = {0};
  MPI_Datatype Third, Reversed;
  MPI_Type_vector(Length, 1, 3, MPI_INT, &Third);
  MPI_Type_vector(Length, 1, -1, MPI_INT, &Reversed);
  MPI_Type_commit(&Third);
  MPI_Type_commit(&Reversed);
  for (int I = 0; I < 3 * Length; ++I)
    Sent[I] = 100 * Rank + I;
  const MPI_Aint Last = Start + (Length - 1) * Step;
  MPI_Win_fence(MPI_MODE_NOPRECEDE, Win);
  MPI_Put(Sent, 1, Third, Right, Last, 1, Reversed, Win);
  MPI_Put(Sent, 1, Third, MPI_PROC_NULL, 0, 1, Reversed, Win);
  MPI_Win_fence(0, Win);
  MPI_Get_accumulate(Sent, Length / 2, MPI_INT, Back, 1, Third, Right, Last, 1,
                     Reversed, MPI_SUM, Win);
  MPI_Win_fence(0, Win);
  MPI_Get(Sent, Length, MPI_INT, Right, Start, Length, MPI_INT, Win);
  MPI_Win_fence(MPI_MODE_NOSUCCEED, Win);
  for (int I = 0; I < Length; ++I) {
    const int IsAdded = I < Length / 2, At = Length - 1 - I;
    EXPECT_EQ(Back[3 * I], 100 * Rank + 3 * I);
    EXPECT_EQ(Back[3 * I + 1], 0);
    EXPECT_EQ(Mine[At], 100 * Left + 3 * I + IsAdded * (100 * Left + I));
    EXPECT_EQ(Sent[At], 100 * Rank + 3 * I + IsAdded * (100 * Rank + I));
  }
  MPI_Type_free(&Third);
  MPI_Type_free(&Reversed);
}

/// A put must wait for the post, or the store before that would undo it.
static void postAndStart(void) {
  MPI_Group Origin = groupOf(Left), Target = groupOf(Right);
  for (int Round = 0; Round < 4; ++Round) {
    MPI_Win_start(Target, 0, Win);
    for (int Delay = 0, Flag; Delay < 3 * Rank; ++Delay)
      MPI_Iprobe(0, 0, WORLD, &Flag, MPI_STATUS_IGNORE);
    Mine[0] = -1;
    MPI_Win_post(Origin, 0, Win);
    if (Round != 2)
      put(10 * Round + Rank, 0);
    MPI_Win_complete(Win);
    for (int Done = 0; Round % 2 && !Done;)
      MPI_Win_test(Win, &Done);
    if (Round % 2 == 0)
      MPI_Win_wait(Win);
    EXPECT_EQ(Mine[0], Round == 2 ? -1 : 10 * Round + Left);
  }
  MPI_Group_free(&Origin);
  MPI_Group_free(&Target);
}

/// A token goes round, and each rank polls for it in a way of its own.
static void passiveRing(MPI_Aint OwnStart) {
  memset(Mine, 0, Length * sizeof *Mine);
  MPI_Barrier(WORLD);
  MPI_Win_lock_all(0, Win);
  const int Token = 7;
  MPI_Request Request;
  if (Rank == 0)
    MPI_Accumulate(&Token, 1, MPI_INT, Right, Start, 1, MPI_INT, MPI_SUM, Win);
  for (int Seen = 0; Seen != Token;) {
    if (Rank % 3 == 0) {
      MPI_Fetch_and_op(NULL, &Seen, MPI_INT, Rank, OwnStart, MPI_NO_OP, Win);
      MPI_Win_flush(Rank, Win);
    } else if (Rank % 3 == 1) {
      MPI_Rget_accumulate(NULL, 0, MPI_INT, &Seen, 1, MPI_INT, Rank, OwnStart,
                          1, MPI_INT, MPI_NO_OP, Win, &Request);
      MPI_Wait(&Request, MPI_STATUS_IGNORE);
    } else {
      MPI_Win_sync(Win);
      Seen = *(volatile int *)Mine;
    }
  }
  // The token may have come after the last of those, and a load orders nothing.
  if (Rank % 3 == 2)
    MPI_Win_sync(Win);
  EXPECT_EQ(Mine[1], Left);
  if (Rank != 0) {
    MPI_Rput(&Rank, 1, MPI_INT, Right, Start + Step, 1, MPI_INT, Win, &Request);
    MPI_Wait(&Request, MPI_STATUS_IGNORE);
    MPI_Win_flush_all(Win);
    MPI_Raccumulate(&Token, 1, MPI_INT, Right, Start, 1, MPI_INT, MPI_REPLACE,
                    Win, &Request);
    MPI_Wait(&Request, MPI_STATUS_IGNORE);
  }
  MPI_Win_unlock_all(Win);
}

static void *attribute(int Key) {
  void *Value = NULL;
  int Flag = 0;
  MPI_Win_get_attr(Win, Key, &Value, &Flag);
  EXPECT(Flag);
  return Value;
}

static void exercise(int Flavour) {
  const int IsDynamic = Flavour == MPI_WIN_FLAVOR_DYNAMIC;
  MPI_Aint OwnStart = 0;
  if (IsDynamic)
    MPI_Get_address(Mine, &OwnStart);
  MPI_Sendrecv(&OwnStart, 1, MPI_AINT, Left, 0, &Start, 1, MPI_AINT, Right, 0,
               WORLD, MPI_STATUS_IGNORE);
  Step = IsDynamic ? sizeof(int) : 1;
  EXPECT_EQ(attribute(MPI_WIN_BASE), IsDynamic ? MPI_BOTTOM : Mine);
  EXPECT_EQ(*(MPI_Aint *)attribute(MPI_WIN_SIZE),
            IsDynamic ? 0 : Length * sizeof(int));
  EXPECT_EQ(*(int *)attribute(MPI_WIN_DISP_UNIT), sizeof(int) / Step);
  EXPECT_EQ(*(int *)attribute(MPI_WIN_CREATE_FLAVOR), Flavour);
  EXPECT_EQ(*(int *)attribute(MPI_WIN_MODEL), MPI_WIN_UNIFIED);
  fencedLayouts();
  postAndStart();
  passiveRing(OwnStart);
  MPI_Win_free(&Win);
  EXPECT_EQ(Win, MPI_WIN_NULL);
}

/// Rank R has R bytes, in reverse order of the job's ranks.
static void sharedLayout(void) {
  MPI_Comm Reversed = nearRanks(-Rank);
  int Own, Count;
  MPI_Comm_rank(Reversed, &Own);
  MPI_Comm_size(Reversed, &Count);
  char *Base, *First;
  MPI_Aint Bytes;
  int Unit;
  MPI_Win_allocate_shared(Own, 1, MPI_INFO_NULL, Reversed, &Base, &Win);
  MPI_Comm_free(&Reversed);
  MPI_Win_shared_query(Win, MPI_PROC_NULL, &Bytes, &Unit, &First);
  EXPECT_EQ(Bytes, Count > 1);
  EXPECT_EQ(Base - First, Own * (Own - 1) / 2);
  memset(Base, Own, Own);
  MPI_Win_fence(0, Win);
  MPI_Win_shared_query(Win, Count - 1, &Bytes, &Unit, &Base);
  EXPECT_EQ(Bytes, Count - 1);
  EXPECT(Count == 1 || Base[Bytes - 1] == (char)(Count - 1));
  MPI_Win_free(&Win);
}

/// The gap inside each pair breaks the target's runs, and must stay as it is.
static void pairsWithGaps(void) {
  struct Pair {
    short Value, Gap;
    int Where;
  } Held[6], Offered[4], Former[4];
  MPI_Datatype TwoOfThree;
  MPI_Type_vector(2, 2, 3, MPI_SHORT_INT, &TwoOfThree);
  MPI_Type_commit(&TwoOfThree);
  for (int I = 0; I < 6; ++I)
    Held[I] = (struct Pair){2, 99, I};
  for (int I = 0; I < 4; ++I)
    Offered[I] = (struct Pair){I, -1, -1};
  MPI_Win_create(Held, sizeof Held, 1, MPI_INFO_NULL, WORLD, &Win);
  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, Right, MPI_MODE_NOCHECK, Win);
  MPI_Get_accumulate(Offered, 4, MPI_SHORT_INT, Former, 4, MPI_SHORT_INT, Right,
                     0, 1, TwoOfThree, MPI_MAXLOC, Win);
  MPI_Win_unlock(Right, Win);
  MPI_Win_free(&Win);
  MPI_Type_free(&TwoOfThree);
  for (int I = 0; I < 4; ++I)
    EXPECT(Former[I].Value == 2 && Former[I].Where == I + I / 2);
  for (int I = 0; I < 6; ++I) {
    EXPECT_EQ(Held[I].Value, I == 4 ? 3 : 2);
    EXPECT_EQ(Held[I].Where, I == 3 || I == 4 ? -1 : I);
    EXPECT_EQ(Held[I].Gap, 99);
  }
}

static int countDeletion(MPI_Win Owner, int Key, void *Value, void *Extra) {
  *(int *)Value += Owner == Win && Key != MPI_KEYVAL_INVALID && Extra == &Win;
  return MPI_SUCCESS;
}

static void labels(void) {
  char Text[MPI_MAX_OBJECT_NAME];
  int Key, Deletions = 0, Count;
  MPI_Info Hints;
  MPI_Win_create(NULL, 0, 1, MPI_INFO_NULL, WORLD, &Win);
  MPI_Win_set_name(Win, "halo");
  MPI_Win_get_name(Win, Text, &Count);
  EXPECT(strcmp(Text, "halo") == 0 && Count == 4);
  MPI_Win_get_info(Win, &Hints);
  MPI_Win_set_info(Win, Hints);
  MPI_Info_get(Hints, "no_locks", sizeof Text - 1, Text, &Count);
  EXPECT(Count && strcmp(Text, "false") == 0);
  MPI_Info_free(&Hints);

  MPI_Win_create_keyval(MPI_WIN_NULL_COPY_FN, countDeletion, &Key, &Win);
  MPI_Win_set_attr(Win, Key, &Deletions);
  EXPECT_EQ(attribute(Key), &Deletions);
  MPI_Win_delete_attr(Win, Key);
  MPI_Win_set_attr(Win, Key, &Deletions);
  MPI_Win_free(&Win);
  EXPECT_EQ(Deletions, 2);
}

int main(void) {
  static int Global[Length];
  int Local[Length];
  beginTest();
  Left = (Rank + Size - 1) % Size;
  Right = (Rank + 1) % Size;

  MPI_Win_create(Mine = Local, sizeof Local, sizeof(int), MPI_INFO_NULL, WORLD,
                 &Win);
  exercise(MPI_WIN_FLAVOR_CREATE);
  MPI_Win_allocate(sizeof Local, sizeof(int), MPI_INFO_NULL, WORLD, &Mine,
                   &Win);
  exercise(MPI_WIN_FLAVOR_ALLOCATE);
  if (!isSpread()) {
    MPI_Info Apart;
    MPI_Info_create(&Apart);
    MPI_Info_set(Apart, "alloc_shared_noncontig", "true");
    MPI_Win_allocate_shared(sizeof Local, sizeof(int), Apart, WORLD, &Mine,
                            &Win);
    MPI_Info_free(&Apart);
    EXPECT_EQ((unsigned long)Mine % 64, 0);
    exercise(MPI_WIN_FLAVOR_SHARED);
  }
  MPI_Win_create_dynamic(MPI_INFO_NULL, WORLD, &Win);
  MPI_Win_attach(Win, Global + 5, sizeof Global - 5 * sizeof(int));
  MPI_Win_attach(Win, Mine = Global, 5 * sizeof(int));
  exercise(MPI_WIN_FLAVOR_DYNAMIC);
  sharedLayout();
  pairsWithGaps();
  labels();
  return endTest();
}
