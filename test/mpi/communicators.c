// Random groups and splits against lists of ranks, and every other way to make
// a communicator. The argument is the number of random rounds. A small heap
// shows that they leak nothing.
//
// RUN: mpi2gpu -O2 %s -o %t
// RUN: run-everywhere --spread -np 7 %t 12 | FileCheck %s
// RUN: rv1run --device cpu -np 40 --heap-size 24K %t 600 | FileCheck %s
// RUN: rv1run --device cpu -np 300 %t 20 | FileCheck %s
// CHECK: {{^}}0 failures

#include "Inputs/check.h"

#include <stdlib.h>

enum { MostRanks = 300, PoolSize = 4 };

struct List {
  int Size, Ranks[MostRanks];
};

static MPI_Group Everyone;
static int Identity[MostRanks];

static int find(const struct List *In, int Wanted) {
  for (int Index = 0; Index < In->Size; ++Index)
    if (In->Ranks[Index] == Wanted)
      return Index;
  return MPI_UNDEFINED;
}

static void append(struct List *To, int Member) {
  To->Ranks[To->Size++] = Member;
}

static void filter(struct List *To, const struct List *From,
                   const struct List *Other, int Inside) {
  for (int Index = 0; Index < From->Size; ++Index)
    if ((find(Other, From->Ranks[Index]) != MPI_UNDEFINED) == Inside)
      append(To, From->Ranks[Index]);
}

static void checkGroup(MPI_Group Group, const struct List *Model) {
  int Found, Ranks[MostRanks];
  MPI_Group_rank(Group, &Found);
  EXPECT_EQ(Found, find(Model, Rank));
  MPI_Group_size(Group, &Found);
  EXPECT_EQ(Found, Model->Size);
  MPI_Group_translate_ranks(Group, Found, Identity, Everyone, Ranks);
  for (int Index = 0; Index < Found; ++Index)
    EXPECT_EQ(Ranks[Index], Model->Ranks[Index]);
  MPI_Group_translate_ranks(Everyone, Size, Identity, Group, Ranks);
  EXPECT_EQ(Ranks[Rank], find(Model, Rank));
}

/// Sends a message and runs a collective on the communicator, and frees it.
static void checkCommunicator(MPI_Comm Comm, const struct List *Model) {
  const int Self = find(Model, Rank), Count = Model->Size;
  EXPECT_EQ(Comm == MPI_COMM_NULL, Self == MPI_UNDEFINED);
  if (Comm == MPI_COMM_NULL)
    return;
  MPI_Group Group;
  MPI_Comm_group(Comm, &Group);
  int Value = Rank;
  MPI_Sendrecv_replace(&Value, 1, MPI_INT, (Self + 1) % Count, 0,
                       MPI_ANY_SOURCE, 0, Comm, MPI_STATUS_IGNORE);
  EXPECT_EQ(Value, Model->Ranks[(Self + Count - 1) % Count]);
  MPI_Bcast(&Value, 1, MPI_INT, 0, Comm);
  EXPECT_EQ(Value, Model->Ranks[Count - 1]);
  MPI_Comm_free(&Comm);
  checkGroup(Group, Model);
  MPI_Group_free(&Group);
}

/// Includes or excludes a range of `From`, or a few of its ranks.
static MPI_Group drawSelection(struct List *Model, MPI_Group From,
                               const struct List *FromModel) {
  struct List Indices = {0}, Picked = {0};
  int Range[1][3];
  Range[0][0] = draw(FromModel->Size);
  Range[0][1] = draw(FromModel->Size);
  Range[0][2] = (1 + draw(3)) * (Range[0][0] <= Range[0][1] ? 1 : -1);
  const int IsRange = draw(2), Includes = draw(2);
  for (int Step = 0; Step <= (Range[0][1] - Range[0][0]) / Range[0][2];
       ++Step) {
    int Index =
        IsRange ? Range[0][0] + Step * Range[0][2] : draw(FromModel->Size);
    if (find(&Indices, Index) == MPI_UNDEFINED) {
      append(&Indices, Index);
      append(&Picked, FromModel->Ranks[Index]);
    }
  }
  MPI_Group Made;
  if (IsRange)
    (Includes ? MPI_Group_range_incl : MPI_Group_range_excl)(From, 1, Range,
                                                             &Made);
  else
    (Includes ? MPI_Group_incl : MPI_Group_excl)(From, Indices.Size,
                                                 Indices.Ranks, &Made);
  filter(Model, Includes ? &Picked : FromModel, &Picked, Includes);
  return Made;
}

static int compareModels(const struct List *A, const struct List *B) {
  int Result = A->Size == B->Size ? MPI_IDENT : MPI_UNEQUAL;
  for (int Index = 0; Result != MPI_UNEQUAL && Index < A->Size; ++Index)
    if (A->Ranks[Index] != B->Ranks[Index])
      Result = find(B, A->Ranks[Index]) < 0 ? MPI_UNEQUAL : MPI_SIMILAR;
  return Result;
}

/// Makes a group from two of a pool, and puts it there in its turn.
static void drawGroup(MPI_Group *Groups, struct List *Models) {
  const int A = draw(PoolSize), B = draw(PoolSize), Way = draw(6);
  struct List Model = {0};
  MPI_Group Made;
  if (Way == 0) {
    MPI_Group_union(Groups[A], Groups[B], &Made);
    Model = Models[A];
    filter(&Model, Models + B, Models + A, 0);
  } else if (Way <= 2) {
    (Way == 1 ? MPI_Group_intersection
              : MPI_Group_difference)(Groups[A], Groups[B], &Made);
    filter(&Model, Models + A, Models + B, Way == 1);
  } else {
    Made = drawSelection(&Model, Groups[A], Models + A);
  }
  checkGroup(Made, &Model);
  int Likeness;
  MPI_Group_compare(Made, Groups[B], &Likeness);
  EXPECT_EQ(Likeness, compareModels(&Model, Models + B));

  MPI_Comm Comm;
  if (draw(2))
    MPI_Comm_create(WORLD, Made, &Comm);
  else
    MPI_Comm_create_group(WORLD, Made, 5, &Comm);
  checkCommunicator(Comm, &Model);

  const int Place = 1 + draw(PoolSize - 1);
  EXPECT_EQ(Made == MPI_GROUP_EMPTY, Model.Size == 0);
  if (Model.Size > 0) {
    MPI_Group_free(Groups + Place);
    Groups[Place] = Made;
    Models[Place] = Model;
  }
}

static void drawSplit(int Round) {
  const int Colours = 1 + draw(4), Keys = 1 + draw(5);
  const int Colour = scramble(Round, Rank) % (Colours + 1);
  struct List Model = {0};
  for (int Key = 0; Colour < Colours && Key < Keys; ++Key)
    for (int Other = 0; Other < Size; ++Other)
      if ((int)(scramble(Round, Other) % (Colours + 1)) == Colour &&
          (int)(scramble(Other, Round) % Keys) == Key)
        append(&Model, Other);
  MPI_Comm Part, Copy = MPI_COMM_NULL;
  MPI_Comm_split(WORLD, Colour < Colours ? Colour * 700000000 : MPI_UNDEFINED,
                 (int)(scramble(Rank, Round) % Keys) - 2, &Part);
  if (Part != MPI_COMM_NULL) {
    MPI_Request Request = MPI_REQUEST_NULL;
    int Likeness;
    if (Round % 2)
      MPI_Comm_idup(Part, &Copy, &Request);
    else
      MPI_Comm_dup(Part, &Copy);
    MPI_Barrier(Part);
    MPI_Wait(&Request, MPI_STATUS_IGNORE);
    MPI_Comm_compare(Part, Copy, &Likeness);
    EXPECT_EQ(Likeness, MPI_CONGRUENT);
  }
  checkCommunicator(Part, &Model);
  checkCommunicator(Copy, &Model);
}

static void joinEvenAndOdd(void) {
  MPI_Comm Half, Both, Copy, Pairs, Merged;
  MPI_Group Remote;
  MPI_Status Status;
  struct List Sides[2] = {{0}, {0}};
  for (int Other = 0; Other < Size; ++Other)
    append(Sides + Other % 2, Other);
  MPI_Comm_split(WORLD, Rank % 2, 0, &Half);
  MPI_Intercomm_create(Half, 1, WORLD, 3 - Rank % 2, 0, &Both);
  MPI_Comm_dup(Both, &Copy);
  MPI_Comm_free(&Both);
  MPI_Comm_remote_group(Copy, &Remote);
  checkGroup(Remote, Sides + !(Rank % 2));

  // The last of an odd number of ranks has no partner, and so gets nothing.
  MPI_Comm_split(Copy, Rank / 2, 0, &Pairs);
  EXPECT_EQ(Pairs == MPI_COMM_NULL, (Rank ^ 1) == Size);
  if (Pairs != MPI_COMM_NULL) {
    int Value = Rank;
    MPI_Sendrecv_replace(&Value, 1, MPI_INT, 0, 0, MPI_ANY_SOURCE, 0, Pairs,
                         &Status);
    EXPECT(Value == (Rank ^ 1) && Status.MPI_SOURCE == 0);
    MPI_Comm_disconnect(&Pairs);
  }

  MPI_Intercomm_merge(Copy, Rank % 2 == 0, &Merged);
  filter(Sides + 1, Sides, Sides, 1);
  checkCommunicator(Merged, Sides + 1);
}

int main(int ArgumentCount, char **Arguments) {
  static struct List Models[PoolSize];
  MPI_Group Groups[PoolSize];
  beginTest();
  MPI_Comm_group(WORLD, &Everyone);
  for (int Other = 0; Other < Size; ++Other)
    append(Models, Identity[Other] = Other);
  for (int Place = 0; Place < PoolSize; ++Place) {
    MPI_Comm_group(WORLD, Groups + Place);
    Models[Place] = Models[0];
  }
  for (int Round = 0; Round < strtol(Arguments[ArgumentCount - 1], NULL, 10);
       ++Round) {
    drawGroup(Groups, Models);
    drawSplit(Round);
  }
  joinEvenAndOdd();
  if (!isSpread())
    checkCommunicator(nearRanks(0), Models);
  return endTest();
}
