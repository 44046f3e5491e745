// Every way to move data and to meet, in a program that also uses MPI.
//
// RUN: mpi2gpu -Os %s -o %t -lGPI2
// RUN: run-everywhere --spread -np 7 %t | FileCheck %s
// RUN: rv1run --device cpu -np 1 %t | FileCheck %s
// CHECK: {{^}}0 failures

#include "Inputs/check.h"

#include <PGASPI.h>
#include <mpi.h>

enum { Source, Target, Spare };
/// In ints. It is more than one packet holds.
enum { Length = 9000, Int = sizeof(int) };

static int *Sent, *Received;
static int Resets;

gaspi_return_t gaspi_notify_reset(gaspi_segment_id_t Segment,
                                  gaspi_notification_id_t Id,
                                  gaspi_notification_t *Value) {
  ++Resets;
  return pgaspi_notify_reset(Segment, Id, Value);
}

static int valueAt(gaspi_rank_t Owner, int Index) {
  return (int)Owner * Length + Index + 1;
}

/// Checks a sample of what has come, and clears it for the next time.
static void expectFrom(gaspi_rank_t Owner, int Start, int Count) {
  for (int Index = Count - 1; Index >= 0; Index -= 1 + Index / 8) {
    EXPECT_EQ(Received[Index], valueAt(Owner, Start + Index));
    Received[Index] = 0;
  }
}

static void createSegments(void) {
  static int Own[Length];
  WORKS(segment_use(Source, Own, sizeof Own, ALL, BLOCK, 0));
  WORKS(segment_create(Target, sizeof Own, ALL, BLOCK, GASPI_MEM_INITIALIZED));
  Sent = baseOf(Source);
  Received = baseOf(Target);
  EXPECT_EQ(Sent, Own);
  EXPECT_EQ(Received[0] | Received[Length - 1], 0);
  for (int Index = 0; Index < Length; ++Index)
    Sent[Index] = valueAt(Rank, Index);
  barrier();
}

static void readsAndWrites(int Count) {
  const gaspi_size_t Bytes = Count * Int;
  WORKS(write_notify(Source, Int, Right, Target, 0, Bytes, 5, 50, 0, BLOCK));
  EXPECT_EQ(take(Target, 5), 50);
  expectFrom(Left, 1, Count);
  barrier();

  WORKS(write(Source, 2 * Int, Left, Target, 0, Bytes, 1, GASPI_TEST));
  WORKS(notify(Source, Left, 65535, Rank + 1, 1, GASPI_TEST));
  EXPECT_EQ(take(Source, 65535), Right + 1);
  expectFrom(Right, 2, Count);

  WORKS(read(Target, 0, Right, Source, 3 * Int, Bytes, 0, BLOCK));
  WORKS(wait(0, BLOCK));
  expectFrom(Right, 3, Count);

  WORKS(read_notify(Target, 0, Left, Source, 4 * Int, Bytes, 6, 0, BLOCK));
  EXPECT_EQ(take(Target, 6), 1);
  expectFrom(Left, 4, Count);
  barrier();

  // A barrier also completes writes.
  WORKS(write(Source, 0, Right, Target, 0, Bytes, 0, BLOCK));
  barrier();
  expectFrom(Left, 0, Count);
  barrier();
}

static void lists(void) {
  gaspi_segment_id_t From[] = {Source, Source, Source};
  gaspi_segment_id_t To[] = {Target, Target, Target};
  gaspi_offset_t Starts[] = {9 * Int, 0, 7 * Int}, Ends[] = {2 * Int, 0, 0};
  gaspi_size_t Sizes[] = {3 * Int, 0, 2 * Int};
  WORKS(write_list_notify(3, From, Starts, Right, To, Ends, Sizes, Source, 1, 2,
                          0, BLOCK));
  EXPECT_EQ(take(Source, 1), 2);
  expectFrom(Left, 7, 5);
  barrier();
  WORKS(write_list(3, From, Starts, Left, To, Ends, Sizes, 0, BLOCK));
  barrier();
  expectFrom(Right, 7, 5);
  WORKS(read_list(3, To, Ends, Left, From, Starts, Sizes, 0, BLOCK));
  WORKS(wait(0, BLOCK));
  expectFrom(Left, 7, 5);
  WORKS(read_list_notify(3, To, Ends, Right, From, Starts, Sizes, Source, 2, 0,
                         BLOCK));
  EXPECT_EQ(take(Source, 2), 1);
  expectFrom(Right, 7, 5);
  barrier();
}

/// All race to make the same pages of rank 0's board.
static void manyNotifications(void) {
  enum { First = 1000, Step = 100 };
  gaspi_notification_id_t Id;
  WORKS(notify(Target, 0, First + Step * Rank, 7, 0, BLOCK));
  WORKS(notify(Target, 0, First + Step * Rank, 8, 0, BLOCK));
  barrier();
  for (gaspi_rank_t From = 0; From < Size && Rank == 0; ++From) {
    WORKS(notify_waitsome(Target, 0, 65536, &Id, GASPI_TEST));
    EXPECT_EQ(Id, First + Step * From);
    GIVES(notify_waitsome(Target, Id + 1, Step - 1, &Id, GASPI_TEST), TIMEOUT);
    GIVES(notify_waitsome(Target, Id - 9, 9, &Id, GASPI_TEST), TIMEOUT);
    const int Before = Resets;
    EXPECT_EQ(take(Target, Id), 8);
    EXPECT_EQ(Resets, Before + 1);
  }
  GIVES(notify_waitsome(Target, 0, 65536, &Id, GASPI_TEST), TIMEOUT);
  WORKS(notify_waitsome(Target, 0, 0, &Id, BLOCK));
}

/// An id that comes to mean other memory must not be remembered.
static void reuseOfAnId(void) {
  static int Rounds[3][4];
  for (int Round = 0; Round < 3; ++Round) {
    gaspi_size_t Bytes = 0;
    WORKS(segment_bind(Spare, Rounds[Round], (Round + 1) * Int, 0));
    WORKS(segment_register(Spare, Left, BLOCK));
    barrier();
    WORKS(segment_size(Spare, Right, &Bytes));
    EXPECT_EQ(Bytes, (Round + 1) * Int);
    WORKS(write_notify(Source, 0, Right, Spare, 0, Bytes, 0, 1, 0, BLOCK));
    take(Spare, 0);
    EXPECT_EQ(Rounds[Round][Round], valueAt(Left, Round));
    WORKS(segment_delete(Spare));
    barrier();
    FAILS(write(Source, 0, Right, Spare, 0, Int, 0, BLOCK), INV_SEG);
    barrier();
  }
}

/// A ticket from a counter, and a lock round a read and a write.
static void atomics(void) {
  enum { Counter = 0, Lock = 8, Guarded = 16 };
  gaspi_atomic_value_t Old, Sum;
  WORKS(segment_create(Spare, 24, ALL, BLOCK, GASPI_MEM_INITIALIZED));
  WORKS(atomic_fetch_add(Spare, Counter, 0, 1UL << 40, &Old, BLOCK));
  WORKS(allreduce(&Old, &Sum, 1, GASPI_OP_SUM, GASPI_TYPE_ULONG, ALL, BLOCK));
  EXPECT_EQ(Sum >> 40, Size * (Size - 1) / 2);
  do
    WORKS(atomic_compare_swap(Spare, Lock, 0, 0, Rank + 1, &Old, BLOCK));
  while (Old != 0);
  WORKS(read(Target, 0, 0, Spare, Guarded, Int, 0, BLOCK));
  WORKS(wait(0, BLOCK));
  ++Received[0];
  WORKS(write(Target, 0, 0, Spare, Guarded, Int, 0, BLOCK));
  WORKS(wait(0, BLOCK));
  WORKS(atomic_compare_swap(Spare, Lock, 0, Rank + 1, 0, &Old, BLOCK));
  EXPECT_EQ(Old, Rank + 1);
  barrier();
  EXPECT_EQ(baseOf(Spare)[Guarded / Int], Rank ? 0 : Size);
  WORKS(segment_delete(Spare));
}

static void passiveMessages(void) {
  gaspi_rank_t Sender;
  WORKS(passive_send(Source, 0, Right, Length * Int, GASPI_TEST));
  WORKS(passive_send(Source, Int, Right, Int, BLOCK));
  gaspi_return_t Code;
  do
    Code = gaspi_passive_receive(Target, 0, &Sender, Length * Int, GASPI_TEST);
  while (Code == GASPI_TIMEOUT);
  EXPECT_EQ(Code, GASPI_SUCCESS);
  EXPECT_EQ(Sender, Left);
  expectFrom(Left, 0, Length);
  WORKS(passive_receive(Target, 0, &Sender, Length * Int, BLOCK));
  expectFrom(Left, 1, 1);
}

#define REDUCES(Type, Name, Lowest)                                            \
  do {                                                                         \
    Type Own[] = {0, (Type)(Lowest) + (Type)Rank}, Min[2], Max[2], Sum[2];     \
    reduceThreeWays(GASPI_TYPE_##Name, Own, Min, Max, Sum);                    \
    EXPECT_EQ(Min[1], Lowest);                                                 \
    EXPECT_EQ(Max[1], (Type)(Lowest) + (Type)(Size - 1));                      \
    const long Offsets = Size * (Size - 1) / 2;                                \
    EXPECT_EQ(Sum[1], (Type)(Lowest) * (Type)Size + (Type)Offsets);            \
  } while (0)

static void reduceThreeWays(gaspi_datatype_t Type, void *Own, void *Min,
                            void *Max, void *Sum) {
  WORKS(allreduce(Own, Min, 2, GASPI_OP_MIN, Type, ALL, BLOCK));
  WORKS(allreduce(Own, Max, 2, GASPI_OP_MAX, Type, ALL, BLOCK));
  WORKS(allreduce(Own, Sum, 2, GASPI_OP_SUM, Type, ALL, BLOCK));
}

/// Each crosses the point where the other signedness would wrap.
static void reductions(void) {
  REDUCES(int, INT, -2);
  REDUCES(unsigned, UINT, (1U << 31) - 2);
  REDUCES(float, FLOAT, -2);
  REDUCES(double, DOUBLE, -2);
  REDUCES(long, LONG, -2);
  REDUCES(unsigned long, ULONG, (1UL << 63) - 2);
}

/// Appends decimal digits, which does not commute. Its first call gives up.
static gaspi_return_t append(void *A, void *B, void *Result, void *HasTried,
                             gaspi_number_t Count, gaspi_size_t Bytes,
                             gaspi_timeout_t Timeout) {
  EXPECT_EQ(Count == 1 && Bytes == 2 * sizeof(long) && Timeout == BLOCK, 1);
  if (!(*(int *)HasTried)++)
    return GASPI_TIMEOUT;
  const long *Head = A, *Tail = B;
  ((long *)Result)[0] = Head[0] * Tail[1] + Tail[0];
  ((long *)Result)[1] = Head[1] * Tail[1];
  return GASPI_SUCCESS;
}

static gaspi_group_t makeGroupWithout(gaspi_rank_t Absent) {
  gaspi_group_t Group;
  WORKS(group_create(&Group));
  for (gaspi_rank_t Step = 0; Step < Size; ++Step)
    if ((Rank + Step) % Size != Absent)
      WORKS(group_add(Group, (Rank + Step) % Size));
  WORKS(group_commit(Group, BLOCK));
  return Group;
}

static void groups(void) {
  enum { Absent = 2 };
  if (Rank == Absent)
    return;
  // Members need not agree on a group's id.
  gaspi_group_t Unused;
  if (Rank % 2)
    WORKS(group_create(&Unused));
  const gaspi_group_t One = makeGroupWithout(Absent);
  const gaspi_group_t Twin = makeGroupWithout(Absent);
  ANSWERS(group_num, gaspi_number_t, 3 + Rank % 2);

  gaspi_number_t Count = 0;
  gaspi_rank_t Members[8];
  long Wanted = 0;
  WORKS(group_size(One, &Count));
  EXPECT_EQ(Count, Size - (Size > Absent));
  WORKS(group_ranks(One, Members));
  for (gaspi_number_t Index = 0; Index < Count; ++Index) {
    EXPECT_EQ(Members[Index], Index + (Index >= Absent));
    Wanted = 10 * Wanted + Members[Index] + 1;
  }

  // Groups of the same members are apart: rank 1 starts on them out of turn.
  if (Rank == 1)
    GIVES(barrier(Twin, GASPI_TEST), TIMEOUT);
  long Digits[] = {Rank + 1, 10};
  int HasTried = 0;
  gaspi_return_t Code;
  do
    Code = gaspi_allreduce_user(Digits, Digits, 1, sizeof Digits, append,
                                &HasTried, One, BLOCK);
  while (Code == GASPI_TIMEOUT);
  EXPECT_EQ(Code, GASPI_SUCCESS);
  EXPECT_EQ(Digits[0], Wanted);
  WORKS(barrier(Twin, BLOCK));
  WORKS(group_delete(One));
  ANSWERS(group_num, gaspi_number_t, 2 + Rank % 2);
}

int main(void) {
  MPI_Init(NULL, NULL);
  WORKS(proc_init(BLOCK));
  findNeighbours();

  // A receive that takes any message of MPI's takes none of GASPI's.
  int Token = -1;
  MPI_Request Request;
  MPI_Irecv(&Token, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD,
            &Request);

  createSegments();
  readsAndWrites(0);
  readsAndWrites(3);
  readsAndWrites(Length - 4);
  lists();
  manyNotifications();
  reuseOfAnId();
  atomics();
  passiveMessages();
  reductions();
  groups();

  MPI_Send(Sent, 1, MPI_INT, (int)Right, 0, MPI_COMM_WORLD);
  MPI_Wait(&Request, MPI_STATUS_IGNORE);
  EXPECT_EQ(Token, valueAt(Left, 0));
  MPI_Finalize();
  return endTest();
}
