// Send modes, persistent requests, probes, cancelling, and the ways to wait.
//
// RUN: mpi2gpu -O2 %s -o %t
// RUN: run-everywhere --spread -np 4 %t | FileCheck %s
// CHECK: {{^}}0 failures

#include "Inputs/check.h"

#include <stdlib.h>

enum { Long = 2500 };
static int Left, Right;

static int countOf(const MPI_Status *Status, MPI_Datatype Type) {
  int Count;
  MPI_Get_count(Status, Type, &Count);
  return Count;
}

static int wasCancelled(MPI_Request *Request) {
  MPI_Status Status;
  int Flag;
  MPI_Cancel(Request);
  MPI_Wait(Request, &Status);
  MPI_Test_cancelled(&Status, &Flag);
  return Flag;
}

/// Every rank sends first, which the standard calls unsafe and programs do.
static void shortSendsDoNotWait(void) {
  int Data[1024];
  for (int Round = 0; Round < 4; ++Round) {
    Data[1023] = Rank + Round;
    MPI_Send(Data, 1024, MPI_INT, Right, 0, WORLD);
  }
  MPI_Barrier(WORLD);
  for (int Round = 0; Round < 4; ++Round) {
    MPI_Recv(Data, 1024, MPI_INT, Left, 0, WORLD, MPI_STATUS_IGNORE);
    EXPECT_EQ(Data[1023], Left + Round);
  }
}

static void synchronousSendsWait(void) {
  MPI_Request Send;
  int Done, Value;
  MPI_Issend(&Rank, 1, MPI_INT, Right, 0, WORLD, &Send);
  MPI_Test(&Send, &Done, MPI_STATUS_IGNORE);
  EXPECT(!Done);
  MPI_Barrier(WORLD);
  MPI_Recv(&Value, 1, MPI_INT, Left, 0, WORLD, MPI_STATUS_IGNORE);
  MPI_Wait(&Send, MPI_STATUS_IGNORE);
  EXPECT_EQ(Value, Left);
  EXPECT(Send == MPI_REQUEST_NULL);
}

/// Rank 0 is in another call while its receive and its collective are needed.
static void blockedRanksMakeProgress(void) {
  MPI_Request Requests[2] = {MPI_REQUEST_NULL, MPI_REQUEST_NULL};
  int Value = 0, Sum = 0;
  MPI_Iallreduce(&Rank, &Sum, 1, MPI_INT, MPI_SUM, WORLD, &Requests[0]);
  if (Rank == 0)
    MPI_Irecv(&Value, 1, MPI_INT, 1, 0, WORLD, &Requests[1]);
  else
    MPI_Wait(&Requests[0], MPI_STATUS_IGNORE);
  if (Rank == 1)
    MPI_Ssend(&Size, 1, MPI_INT, 0, 0, WORLD);
  MPI_Barrier(WORLD);
  MPI_Waitall(2, Requests, MPI_STATUSES_IGNORE);
  EXPECT_EQ(Sum, Size * (Size - 1) / 2);
  EXPECT_EQ(Value, Rank == 0 ? Size : 0);
}

static void bufferedSendsReuseTheirRoom(void) {
  const int Room = 2 * (Long * sizeof(int) + MPI_BSEND_OVERHEAD);
  char *Memory = malloc(Room + 1), *Returned;
  int Data[Long], ReturnedRoom;
  MPI_Buffer_attach(Memory + 1, Room);
  for (int Round = 0; Round < 3; ++Round) {
    MPI_Request Send;
    Data[Long - 1] = Round;
    MPI_Bsend(Data, Long, MPI_INT, Right, 1, WORLD);
    Data[Long - 1] = -Round;
    MPI_Ibsend(Data, Long, MPI_INT, Right, 2, WORLD, &Send);
    MPI_Wait(&Send, MPI_STATUS_IGNORE);
    MPI_Recv(Data, Long, MPI_INT, Left, 2, WORLD, MPI_STATUS_IGNORE);
    EXPECT_EQ(Data[Long - 1], -Round);
    MPI_Recv(Data, Long, MPI_INT, Left, 1, WORLD, MPI_STATUS_IGNORE);
    EXPECT_EQ(Data[Long - 1], Round);
    MPI_Barrier(WORLD);
  }
  MPI_Buffer_detach(&Returned, &ReturnedRoom);
  EXPECT(Returned == Memory + 1 && ReturnedRoom == Room);
  free(Memory);
}

static void persistentRequestsRestart(void) {
  MPI_Request Requests[2];
  MPI_Status Statuses[2];
  int Out, In, Index;
  MPI_Recv_init(&In, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, Requests);
  MPI_Ssend_init(&Out, 1, MPI_INT, Right, 9, WORLD, Requests + 1);
  for (Out = 0; Out < 3; ++Out) {
    MPI_Startall(2, Requests);
    MPI_Waitall(2, Requests, Statuses);
    EXPECT(In == Out && Statuses[0].MPI_SOURCE == Left);
  }
  MPI_Waitany(2, Requests, &Index, Statuses);
  EXPECT(Index == MPI_UNDEFINED && Statuses[0].MPI_TAG == MPI_ANY_TAG);
  MPI_Request_free(Requests);
  MPI_Request_free(Requests + 1);
}

static void claimedMessagesAreHidden(void) {
  MPI_Request Requests[3];
  MPI_Message First, Second;
  MPI_Status Status;
  int Out[Long] = {7}, In[Long], Found = 0;
  MPI_Isend(Out, Long, MPI_INT, Right, 1, WORLD, Requests);
  MPI_Isend("abcde", 5, MPI_CHAR, Right, 2, WORLD, Requests + 1);
  MPI_Mprobe(Left, MPI_ANY_TAG, WORLD, &First, &Status);
  EXPECT(Status.MPI_TAG == 1 && countOf(&Status, MPI_INT) == Long);
  while (!Found)
    MPI_Improbe(MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &Found, &Second, &Status);
  EXPECT_EQ(countOf(&Status, MPI_INT), MPI_UNDEFINED);
  MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &Found, &Status);
  EXPECT(!Found);
  MPI_Mrecv(In, 5, MPI_CHAR, &Second, &Status);
  EXPECT(((char *)In)[4] == 'e' && Second == MPI_MESSAGE_NULL);
  MPI_Imrecv(In, Long, MPI_INT, &First, Requests + 2);
  MPI_Waitall(3, Requests, MPI_STATUSES_IGNORE);
  EXPECT_EQ(In[0], 7);
}

static void nobodyAnswersAtOnce(void) {
  MPI_Message Message;
  MPI_Status Status;
  int Value = 5;
  MPI_Ssend(&Value, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD);
  MPI_Send(NULL, 0, MPI_DATATYPE_NULL, MPI_PROC_NULL, 0, WORLD);
  MPI_Mprobe(MPI_PROC_NULL, 3, WORLD, &Message, &Status);
  EXPECT(Message == MPI_MESSAGE_NO_PROC);
  MPI_Mrecv(&Value, 1, MPI_INT, &Message, &Status);
  EXPECT(Status.MPI_SOURCE == MPI_PROC_NULL && Status.MPI_TAG == MPI_ANY_TAG);
  EXPECT(Value == 5 && countOf(&Status, MPI_INT) == 0);
}

static void onlyUnmatchedTransfersCancel(void) {
  MPI_Request Request;
  int Data[Long] = {0}, Found;
  MPI_Irecv(Data, 1, MPI_INT, Left, 0, WORLD, &Request);
  EXPECT(wasCancelled(&Request));
  MPI_Barrier(WORLD);
  for (int Count = 1; Count <= Long; Count += Long - 1) {
    MPI_Isend(Data, Count, MPI_INT, Right, 0, WORLD, &Request);
    EXPECT(wasCancelled(&Request));
  }
  MPI_Barrier(WORLD);
  MPI_Iprobe(Left, 0, WORLD, &Found, MPI_STATUS_IGNORE);
  EXPECT(!Found);

  MPI_Isend(&Rank, 1, MPI_INT, Right, 1, WORLD, &Request);
  MPI_Recv(Data, 1, MPI_INT, Left, 1, WORLD, MPI_STATUS_IGNORE);
  MPI_Barrier(WORLD);
  // This one takes the place in the pool that the first one had.
  MPI_Send(&Rank, 1, MPI_INT, Right, 2, WORLD);
  EXPECT(!wasCancelled(&Request));
  MPI_Recv(Data, 1, MPI_INT, Left, 2, WORLD, MPI_STATUS_IGNORE);
}

static void someCompleteBeforeOthers(void) {
  MPI_Request Requests[4];
  MPI_Status Statuses[4];
  int In[4], Indices[4], Count, Flag, Index;
  for (int Tag = 0; Tag < 4; ++Tag)
    MPI_Irecv(In + Tag, 1, MPI_INT, 0, Tag, MPI_COMM_SELF, Requests + Tag);
  MPI_Testany(4, Requests, &Index, &Flag, Statuses);
  EXPECT(!Flag && Index == MPI_UNDEFINED);
  MPI_Rsend(&Rank, 1, MPI_INT, 0, 3, MPI_COMM_SELF);
  MPI_Rsend(&Rank, 1, MPI_INT, 0, 1, MPI_COMM_SELF);
  MPI_Testall(4, Requests, &Flag, Statuses);
  EXPECT(!Flag);
  MPI_Request_get_status(Requests[3], &Flag, Statuses);
  EXPECT(Flag && Statuses[0].MPI_TAG == 3);
  MPI_Waitsome(4, Requests, &Count, Indices, Statuses);
  EXPECT(Count == 2 && Indices[0] == 1 && Statuses[1].MPI_TAG == 3);
  MPI_Testsome(4, Requests, &Count, Indices, Statuses);
  EXPECT_EQ(Count, 0);

  // A freed request still receives.
  MPI_Request_free(Requests);
  MPI_Send(&Size, 1, MPI_INT, 0, 0, MPI_COMM_SELF);
  MPI_Send(&Rank, 1, MPI_INT, 0, 2, MPI_COMM_SELF);
  MPI_Waitany(4, Requests, &Index, Statuses);
  EXPECT(Index == 2 && In[0] == Size);
  MPI_Testsome(4, Requests, &Count, Indices, Statuses);
  EXPECT_EQ(Count, MPI_UNDEFINED);
}

static int query(void *Calls, MPI_Status *Status) {
  *(int *)Calls += 1;
  return MPI_Status_set_cancelled(Status, 1);
}
static int release(void *Calls) {
  *(int *)Calls += 10;
  return MPI_SUCCESS;
}
static int cancel(void *Calls, int IsComplete) {
  *(int *)Calls += IsComplete ? 1000 : 100;
  return MPI_SUCCESS;
}

static void generalisedRequestsCallBack(void) {
  MPI_Request Request, Kept;
  int Calls = 0;
  MPI_Grequest_start(query, release, cancel, &Calls, &Request);
  MPI_Cancel(&Request);
  MPI_Grequest_complete(Request);
  EXPECT(wasCancelled(&Request));
  EXPECT_EQ(Calls, 1111);

  MPI_Grequest_start(query, release, cancel, &Calls, &Request);
  Kept = Request;
  MPI_Request_free(&Request);
  EXPECT_EQ(Calls, 1111);
  MPI_Grequest_complete(Kept);
  EXPECT_EQ(Calls, 1121);
}

int main(void) {
  static void (*const Parts[])(void) = {
      shortSendsDoNotWait,       synchronousSendsWait,
      blockedRanksMakeProgress,  bufferedSendsReuseTheirRoom,
      persistentRequestsRestart, claimedMessagesAreHidden,
      nobodyAnswersAtOnce,       onlyUnmatchedTransfersCancel,
      someCompleteBeforeOthers,  generalisedRequestsCallBack};
  beginTest();
  Left = (Rank + Size - 1) % Size;
  Right = (Rank + 1) % Size;
  for (unsigned Part = 0; Part < sizeof Parts / sizeof *Parts; ++Part) {
    Parts[Part]();
    MPI_Barrier(WORLD);
  }
  return endTest();
}
