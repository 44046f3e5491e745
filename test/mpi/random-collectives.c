// Random collectives against a model: in any of the three forms, in place or
// not, within one group or between two, on dense data or on data with holes.
// Every element is a function of its sender, block and index, so each rank can
// work out what it must get. The arguments are the number of calls and the
// longest block. A small heap shows that the calls leak nothing.
//
// RUN: mpi2gpu -O2 %s -o %t
// RUN: run-everywhere --spread -np 6 %t 150 20 |& FileCheck %s
// RUN: rv1run --device cpu -np 1 %t 300 20 |& FileCheck %s
// RUN: rv1run --device cpu -np 21 --heap-size 192K %t 2000 40 |& FileCheck %s
// RUN: rv1run --device cpu -np 150 %t 200 10 |& FileCheck %s
// RUN: rv1run --device cpu -np 4 %t 100 200000 |& FileCheck %s
//
// Every algorithm is forced in turn, on every operation that has it.
// RUN: for plan in binomial knomial direct sliced doubling rabenseifner ring \
// RUN:     pairwise bruck; do export MPI2GPU_PLAN=$plan; \
// RUN:   rv1run --device cpu -np 13 %t 1000 40 |& FileCheck %s && \
// RUN:   rv1run --device cpu -np 3 %t 30 150000 |& FileCheck %s && \
// RUN:   rv1run --device sim -np 5 %t 30 20 |& FileCheck %s || exit; \
// RUN: done
// RUN: export MPI2GPU_PLAN=hierarchical,aggregated
// RUN: %if transport %{ rv1run --device cpu -np 11 \
// RUN:   --host localhost,localhost,localhost %t 400 40 |& FileCheck %s %}
// RUN: rv1run --device sim -np 5 --devices 2 %t 30 20 |& FileCheck %s
//
// None of this may be taken for a mismatch.
// CHECK-NOT: warning
// CHECK: {{^}}0 failures
// CHECK-NOT: warning

#include "Inputs/check.h"

#include <stdlib.h>
#include <string.h>

/// Fits MPI_SHORT_INT, which skips `Hole`, and MPI_2INT, which does not.
struct Item {
  unsigned short Factor, Hole;
  unsigned Term;
};

enum Kind {
  Broadcast,
  Gather,
  Scatter,
  Allgather,
  Alltoall,
  Reduce,
  Allreduce,
  ReduceScatter,
  Scan,
  Exscan,
  KindCount
};

/// One side of a call. Varied blocks lie in reverse order, one item apart.
struct Side {
  struct Item *Items;
  int *Counts, *Offsets, Total;
};

static const struct Item Blank = {1, 2, 3};
static MPI_Op Composition;

// The call in hand.
static MPI_Comm Comm;
static MPI_Datatype Type;
static MPI_Request Request;
static int Call, Self, OwnSize, Peers, IsInter, Longest;
static int IsVaried, IsMaximum, InPlace, Root, IsRoot, IsLeaf;
static enum Form { Blocking, Nonblocking, Persistent } Form;
static struct Side Sides[3];
static int SideCount;

#define CALL(Name, Immediate, ...)                                             \
  (Form == Blocking ? MPI_##Name(__VA_ARGS__, Comm)                            \
   : Form == Nonblocking                                                       \
       ? MPI_##Immediate(__VA_ARGS__, Comm, &Request)                          \
       : MPI_##Name##_init(__VA_ARGS__, Comm, MPI_INFO_NULL, &Request))

/// Composes x -> Factor * x + Term, which is associative and does not commute.
static struct Item compose(struct Item First, struct Item Second) {
  Second.Term = (Second.Factor * First.Term + Second.Term) & 0xffff;
  Second.Factor *= (unsigned)First.Factor;
  return Second;
}

/// What MPI_MAXLOC does.
static struct Item maximum(struct Item A, struct Item B) {
  const int Lead = Type == MPI_2INT ? A.Factor - B.Factor
                                    : (short)A.Factor - (short)B.Factor;
  return Lead > 0 || (Lead == 0 && A.Term < B.Term) ? A : B;
}

static void composeAll(void *In, void *InOut, int *Count, MPI_Datatype *Given) {
  struct Item *First = In, *Second = InOut;
  EXPECT(*Given == Type);
  for (int Index = 0; Index < *Count; ++Index)
    Second[Index] = compose(First[Index], Second[Index]);
}

static struct Item item(int From, int To, int Index) {
  unsigned Bits = scramble(scramble(Call, From * 1000 + To), Index);
  struct Item Made = {Bits | 1, Type == MPI_2INT ? 9 : Blank.Hole, Bits >> 16};
  return Made;
}

/// Symmetric, as an exchange in place needs.
static int lengthOf(int From, int To) {
  return scramble(Call, IsVaried ? From + To : 0) % (Longest + 1);
}

/// Block B has `lengthOf(Own, B)` items.
static struct Side makeSide(int Blocks, int Own) {
  struct Side Made = {NULL, malloc(2 * Blocks * sizeof(int)), NULL, 0};
  Made.Offsets = Made.Counts + Blocks;
  for (int Place = 0; Place < Blocks; ++Place) {
    int Block = IsVaried ? Blocks - 1 - Place : Place;
    Made.Counts[Block] = lengthOf(Own, Block);
    Made.Offsets[Block] = Made.Total;
    Made.Total += Made.Counts[Block] + IsVaried;
  }
  Made.Items = malloc((Made.Total + 1) * sizeof(struct Item));
  for (int Index = 0; Index <= Made.Total; ++Index)
    Made.Items[Index] = Blank;
  return Sides[SideCount++] = Made;
}

static void fill(struct Side Into, int Block, int From, int To) {
  struct Item *Items = Into.Items + Into.Offsets[Block];
  for (int Index = 0; Index < Into.Counts[Block]; ++Index)
    Items[Index] = item(From, To, Index);
}

static void discard(struct Side Used) {
  free(Used.Items);
  free(Used.Counts);
}

/// Runs a plan a few times on other data, and then puts all back.
static void rehearse(void) {
  struct Item *Saved[3];
  for (int Which = 0; Which < SideCount; ++Which) {
    const size_t Bytes = (Sides[Which].Total + 1) * sizeof(struct Item);
    Saved[Which] = memcpy(malloc(Bytes), Sides[Which].Items, Bytes);
    memset(Sides[Which].Items, 7, Bytes);
  }
  for (int Runs = draw(4); Runs > 0; --Runs) {
    MPI_Start(&Request);
    MPI_Wait(&Request, MPI_STATUS_IGNORE);
  }
  for (int Which = 0; Which < SideCount; ++Which) {
    memcpy(Sides[Which].Items, Saved[Which],
           (Sides[Which].Total + 1) * sizeof(struct Item));
    free(Saved[Which]);
  }
}

static void finish(struct Side Found, struct Side Wanted, int Count) {
  if (Form == Persistent) {
    rehearse();
    MPI_Start(&Request);
  }
  if (Form != Blocking) {
    // A blocking collective may overtake it.
    if (Call % 2)
      MPI_Barrier(Comm);
    MPI_Wait(&Request, MPI_STATUS_IGNORE);
  }
  if (Form == Persistent)
    MPI_Request_free(&Request);
  int Wrong = 0;
  for (int Index = 0; Index < Count; ++Index) {
    struct Item A = Found.Items[Index], B = Wanted.Items[Index];
    Wrong += A.Factor != B.Factor || A.Hole != B.Hole || A.Term != B.Term;
  }
  EXPECT_EQ(Wrong ? Call : -1, -1);
  discard(Found);
  discard(Wanted);
}

static void broadcast(void) {
  IsVaried = 0;
  struct Side Data = makeSide(1, 0), Wanted = makeSide(1, 0);
  if (IsRoot)
    fill(Data, 0, 0, 0);
  if (IsRoot || IsLeaf)
    fill(Wanted, 0, 0, 0);
  CALL(Bcast, Ibcast, Data.Items, Data.Counts[0], Type, Root);
  finish(Data, Wanted, Data.Total + 1);
}

static void gather(int ToAll) {
  struct Side Out = makeSide(1, Self), In = makeSide(Peers, 0);
  struct Side Wanted = makeSide(Peers, 0);
  fill(Out, 0, Self, 0);
  for (int Peer = 0; (ToAll || IsRoot) && Peer < Peers; ++Peer)
    fill(Wanted, Peer, Peer, 0);
  const void *From = Out.Items;
  if (InPlace && (ToAll || IsRoot)) {
    fill(In, Self, Self, 0);
    From = MPI_IN_PLACE;
  }
  const int Count = Out.Counts[0];
  if (ToAll && IsVaried)
    CALL(Allgatherv, Iallgatherv, From, Count, Type, In.Items, In.Counts,
         In.Offsets, Type);
  else if (ToAll)
    CALL(Allgather, Iallgather, From, Count, Type, In.Items, Count, Type);
  else if (IsVaried)
    CALL(Gatherv, Igatherv, From, Count, Type, In.Items, In.Counts, In.Offsets,
         Type, Root);
  else
    CALL(Gather, Igather, From, Count, Type, In.Items, Count, Type, Root);
  finish(In, Wanted, In.Total + 1);
  discard(Out);
}

static void scatter(void) {
  struct Side Out = makeSide(Peers, 0), In = makeSide(1, Self);
  struct Side Wanted = makeSide(1, Self);
  for (int Peer = 0; IsRoot && Peer < Peers; ++Peer)
    fill(Out, Peer, 0, Peer);
  void *To = InPlace && IsRoot ? MPI_IN_PLACE : In.Items;
  if (IsLeaf && To == In.Items)
    fill(Wanted, 0, 0, Self);
  const int Count = In.Counts[0];
  if (IsVaried)
    CALL(Scatterv, Iscatterv, Out.Items, Out.Counts, Out.Offsets, Type, To,
         Count, Type, Root);
  else
    CALL(Scatter, Iscatter, Out.Items, Count, Type, To, Count, Type, Root);
  finish(In, Wanted, In.Total + 1);
  discard(Out);
}

static void alltoall(void) {
  struct Side Out = makeSide(Peers, Self), In = makeSide(Peers, Self);
  struct Side Wanted = makeSide(Peers, Self);
  MPI_Datatype Types[Peers];
  int Bytes[Peers];
  for (int Peer = 0; Peer < Peers; ++Peer) {
    fill(InPlace ? In : Out, Peer, Self, Peer);
    fill(Wanted, Peer, Peer, Self);
    Types[Peer] = Type;
    Bytes[Peer] = In.Offsets[Peer] * sizeof(struct Item);
  }
  const void *From = InPlace ? MPI_IN_PLACE : Out.Items;
  if (!IsVaried)
    CALL(Alltoall, Ialltoall, From, In.Counts[0], Type, In.Items, In.Counts[0],
         Type);
  else if (Call % 3)
    CALL(Alltoallv, Ialltoallv, From, Out.Counts, Out.Offsets, Type, In.Items,
         In.Counts, In.Offsets, Type);
  else
    CALL(Alltoallw, Ialltoallw, From, Out.Counts, Bytes, Types, In.Items,
         In.Counts, Bytes, Types);
  finish(In, Wanted, In.Total + 1);
  discard(Out);
}

static void reduce(enum Kind Kind) {
  // Between two groups, each divides the same total among its own ranks.
  IsVaried = 0;
  const int Total = lengthOf(0, 0), Even = !IsInter && Call % 2;
  int Shares[OwnSize], First = 0, Count = Total;
  for (int Member = 0; Member < OwnSize; ++Member) {
    Shares[Member] =
        Total / OwnSize + (!Even && Member == 0 ? Total % OwnSize : 0);
    First += Kind == ReduceScatter && Member < Self ? Shares[Member] : 0;
  }
  if (Kind == ReduceScatter)
    Count = Shares[Self];
  const int Inputs = Kind == Scan ? Self + 1 : Kind == Exscan ? Self : Peers;
  if (Inputs == 0 || (Kind == Reduce && !IsRoot))
    Count = InPlace = 0;

  struct Side Out = makeSide(1, 0), In = makeSide(1, 0),
              Wanted = makeSide(1, 0);
  fill(InPlace ? In : Out, 0, Self, 0);
  for (int Index = 0; Index < Count; ++Index) {
    Wanted.Items[Index] = item(0, 0, First + Index);
    for (int From = 1; From < Inputs; ++From)
      Wanted.Items[Index] = (IsMaximum ? maximum : compose)(
          Wanted.Items[Index], item(From, 0, First + Index));
  }

  const void *From = InPlace ? MPI_IN_PLACE : Out.Items;
  const MPI_Op Op = IsMaximum ? MPI_MAXLOC : Composition;
  if (Kind == Reduce)
    CALL(Reduce, Ireduce, From, In.Items, Total, Type, Op, Root);
  else if (Kind == Allreduce)
    CALL(Allreduce, Iallreduce, From, In.Items, Total, Type, Op);
  else if (Kind == Scan)
    CALL(Scan, Iscan, From, In.Items, Total, Type, Op);
  else if (Kind == Exscan)
    CALL(Exscan, Iexscan, From, In.Items, Total, Type, Op);
  else if (Even)
    CALL(Reduce_scatter_block, Ireduce_scatter_block, From, In.Items, Count,
         Type, Op);
  else
    CALL(Reduce_scatter, Ireduce_scatter, From, In.Items, Shares, Type, Op);
  finish(In, Wanted, InPlace ? Count : In.Total + 1);
  discard(Out);
}

static void drawCall(MPI_Comm Chosen, int IsInFirstGroup) {
  Comm = Chosen;
  MPI_Comm_rank(Comm, &Self);
  MPI_Comm_size(Comm, &OwnSize);
  MPI_Comm_test_inter(Comm, &IsInter);
  (IsInter ? MPI_Comm_remote_size : MPI_Comm_size)(Comm, &Peers);
  Type = draw(2) ? MPI_2INT : MPI_SHORT_INT;
  IsVaried = draw(2);
  IsMaximum = draw(2);
  Form = draw(3);
  SideCount = 0;
  InPlace = draw(2) && !IsInter;

  const int HasRoot = draw(2) == IsInFirstGroup || !IsInter;
  Root = draw(1 << 20) % (HasRoot ? OwnSize : Peers);
  IsRoot = HasRoot && Root == Self;
  IsLeaf = !IsInter || !HasRoot;
  if (!IsLeaf)
    Root = IsRoot ? MPI_ROOT : MPI_PROC_NULL;
}

int main(int ArgumentCount, char **Arguments) {
  beginTest();
  MPI_Op_create(composeAll, 0, &Composition);
  const int IsInFirstGroup = Rank % 3 == 0;
  MPI_Comm Comms[3] = {WORLD}, Ordered;
  MPI_Comm_split(WORLD, IsInFirstGroup, scramble(1, Rank) % 100, Comms + 1);
  MPI_Comm_split(WORLD, IsInFirstGroup, 0, &Ordered);
  if (Size > 1)
    MPI_Intercomm_create(Ordered, 0, WORLD, IsInFirstGroup, 0, Comms + 2);

  for (Call = 0; Call < strtol(Arguments[1], NULL, 10); ++Call) {
    drawCall(Comms[draw(Size > 1 ? 3 : 2)], IsInFirstGroup);
    Longest = draw(3) ? strtol(Arguments[ArgumentCount - 1], NULL, 10) : 6;
    const enum Kind Kind = draw(IsInter ? Scan : KindCount);
    if (Kind == Broadcast)
      broadcast();
    else if (Kind == Gather || Kind == Allgather)
      gather(Kind == Allgather);
    else if (Kind == Scatter)
      scatter();
    else if (Kind == Alltoall)
      alltoall();
    else
      reduce(Kind);
  }
  return endTest();
}
