// Random messages to rank 0 and random patterns there, against MPI's rule: a
// receive takes the oldest message that matches, and a message the oldest
// receive. The queues grow long enough to be indexed. A small heap fills the
// pool, and shows that nothing leaks.
//
// RUN: mpi2gpu -O2 %s -o %t
// RUN: run-everywhere --spread -np 4 %t 1 | FileCheck %s
// RUN: rv1run --device cpu -np 9 --workers 1 --heap-size 32K %t 100 | FileCheck %s
// RUN: rv1run --device cpu -np 9 %t 10 | FileCheck %s
// CHECK: {{^}}0 failures

#include "Inputs/check.h"

#include <stdlib.h>

enum { Count = 160, Longest = 2100 };

struct Envelope {
  int Comm, Source, Tag;
};

static MPI_Comm Comms[2];
static int IsSpread;
static struct Envelope Messages[Count], Patterns[Count];
static int Lengths[Count], IsTaken[Count];
static MPI_Request Sends[Count], Receives[Count];
/// A message is the part of this that starts with its own number.
static int Numbers[Count + Longest];

static int matches(struct Envelope Pattern, struct Envelope Message) {
  return Pattern.Comm == Message.Comm &&
         (Pattern.Source == MPI_ANY_SOURCE ||
          Pattern.Source == Message.Source) &&
         (Pattern.Tag == MPI_ANY_TAG || Pattern.Tag == Message.Tag);
}

static struct Envelope widen(struct Envelope Label) {
  Label.Source = draw(6) ? Label.Source : MPI_ANY_SOURCE;
  Label.Tag = draw(6) ? Label.Tag : MPI_ANY_TAG;
  return Label;
}

static void drawMessages(int Tags) {
  static const int Choices[] = {1, 1, 2, 8, 9, 40};
  for (int Id = 0; Id < Count; ++Id) {
    Messages[Id].Comm = draw(2);
    Messages[Id].Source = 1 + draw(Size - 1);
    Messages[Id].Tag = draw(Tags);
    Lengths[Id] = draw(40) ? Choices[draw(6)] : Longest;
    IsTaken[Id] = 0;
    Sends[Id] = MPI_REQUEST_NULL;
  }
}

static void send(int Id) {
  int IsSynchronous = draw(4) == 0;
  if (Messages[Id].Source == Rank)
    (IsSynchronous ? MPI_Issend : MPI_Isend)(
        Numbers + Id, Lengths[Id], MPI_INT, 0, Messages[Id].Tag,
        Comms[Messages[Id].Comm], Sends + Id);
}

/// The oldest message from `Source` that is left and matches, or `Count`.
static int oldest(struct Envelope Pattern, int Source) {
  int Id = 0;
  while (Id < Count && (IsTaken[Id] || !matches(Pattern, Messages[Id]) ||
                        (Source >= 0 && Messages[Id].Source != Source)))
    ++Id;
  return Id;
}

static int drawUntaken(void) {
  int Id = draw(Count);
  while (IsTaken[Id])
    Id = (Id + 1) % Count;
  return Id;
}

/// If the messages do not all come first, senders race, and only the order of
/// each one's is known.
static void receiveOneByOne(int MessagesComeFirst) {
  static int In[Longest];
  for (int Id = 0; Id < Count; ++Id) {
    send(Id);
    if (MessagesComeFirst)
      MPI_Barrier(WORLD);
  }
  for (int Left = Count; Left > 0; --Left) {
    int Pick = Rank == 0 ? drawUntaken() : draw(Count);
    struct Envelope Pattern = widen(Messages[Pick]);
    if (Rank != 0)
      continue;
    // A short buffer takes another path, so use one where it is enough.
    int IsExact = Pattern.Source != MPI_ANY_SOURCE;
    int Room = IsExact ? Lengths[oldest(Pattern, -1)] : Longest, Length;
    MPI_Status Status;
    MPI_Recv(In, Room, MPI_INT, Pattern.Source, Pattern.Tag,
             Comms[Pattern.Comm], &Status);
    MPI_Get_count(&Status, MPI_INT, &Length);
    int Id = In[0];
    // A barrier does not wait for the messages between other devices.
    const int Sender = MessagesComeFirst && !IsSpread ? -1 : Status.MPI_SOURCE;
    EXPECT_EQ(Id, oldest(Pattern, Sender));
    EXPECT(Length == Lengths[Id] && In[Length - 1] == Id + Length - 1);
    EXPECT_EQ(Status.MPI_TAG, Messages[Id].Tag);
    IsTaken[Id] = 1;
  }
  MPI_Waitall(Count, Sends, MPI_STATUSES_IGNORE);
}

/// Receives are posted in two batches, and each message is sent only if the
/// model says that a receive awaits it.
static void postFirst(void) {
  int In[Count], Posted = 0;
  for (int Id = 0; Id < Count; ++Id) {
    for (; Posted < (Id < Count / 4 ? Count / 3 : Count); ++Posted) {
      struct Envelope Pattern = Patterns[Posted] = widen(Messages[draw(Count)]);
      In[Posted] = -1;
      if (Rank == 0)
        MPI_Irecv(In + Posted, 1, MPI_INT, Pattern.Source, Pattern.Tag,
                  Comms[Pattern.Comm], Receives + Posted);
    }
    int Taker = 0;
    while (Taker < Posted &&
           (IsTaken[Taker] || !matches(Patterns[Taker], Messages[Id])))
      ++Taker;
    if (Taker == Posted)
      continue;
    IsTaken[Taker] = 1;
    Lengths[Id] = 1;
    MPI_Barrier(WORLD);
    send(Id);
    if (Rank == 0) {
      MPI_Wait(Receives + Taker, MPI_STATUS_IGNORE);
      EXPECT_EQ(In[Taker], Id);
    }
  }
  for (int Id = 0; Rank == 0 && Id < Count; ++Id) {
    if (IsTaken[Id])
      continue;
    MPI_Cancel(Receives + Id);
    MPI_Wait(Receives + Id, MPI_STATUS_IGNORE);
    EXPECT_EQ(In[Id], -1);
  }
  MPI_Waitall(Count, Sends, MPI_STATUSES_IGNORE);
}

int main(int ArgumentCount, char **Arguments) {
  beginTest();
  IsSpread = isSpread();
  Comms[0] = WORLD;
  MPI_Comm_dup(WORLD, Comms + 1);
  for (int Index = 0; Index < Count + Longest; ++Index)
    Numbers[Index] = Index;
  for (int Round = 0;
       Round < 3 * strtol(Arguments[ArgumentCount - 1], NULL, 10); ++Round) {
    drawMessages(Round < 3 ? 30 : 1 + draw(100));
    if (Round % 3 == 2)
      postFirst();
    else
      receiveOneByOne(Round % 3);
    MPI_Barrier(WORLD);
  }
  return endTest();
}
