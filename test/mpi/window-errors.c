// Bad one-sided calls give the standard's classes, and write nothing.
//
// RUN: mpi2gpu -Os %s -o %t
// RUN: run-everywhere --spread -np 2 %t | FileCheck %s
// CHECK: {{^}}0 failures
//
// RUN: not rv1run --device cpu -np 2 %t fatal 2>&1 | FileCheck %s --check-prefix=FATAL
// FATAL: MPI_Put: the access at target_disp 3 reaches from byte 12 to 19, and the window of target rank {{[01]}} has 16 bytes (MPI_ERR_RMA_RANGE)

#include "Inputs/check.h"

#include <limits.h>

#define FAILS(Call, Class) EXPECT_EQ(MPI_##Call, MPI_ERR_##Class)
#define WORKS(Call) EXPECT_EQ(MPI_##Call, MPI_SUCCESS)

/// The window is the middle four.
static int Memory[8];
static int Data[4] = {1, 2, 3, 4}, Other;
static MPI_Win Win;

static int put(int Count, int Target, MPI_Aint At) {
  return MPI_Put(Data, Count, MPI_INT, Target, At, Count, MPI_INT, Win);
}

static void badCreation(void) {
  void *Base;
  FAILS(Win_create(Memory, -1, 1, MPI_INFO_NULL, WORLD, &Win), SIZE);
  FAILS(Win_create(Memory, 4, 0, MPI_INFO_NULL, WORLD, &Win), DISP);
  FAILS(Win_create(NULL, 4, 1, MPI_INFO_NULL, WORLD, &Win), BASE);
  FAILS(Win_create(Memory, 4, 1, (MPI_Info)Memory, WORLD, &Win), INFO);
  FAILS(Win_create(Memory, 4, 1, MPI_INFO_NULL, MPI_COMM_NULL, &Win), COMM);
  FAILS(Win_create_dynamic(MPI_INFO_NULL, WORLD, NULL), ARG);
  FAILS(Win_allocate(Rank ? 8 : LONG_MAX, 1, MPI_INFO_NULL, WORLD, &Base, &Win),
        NO_MEM);
  if (isSpread())
    FAILS(Win_allocate_shared(8, 1, MPI_INFO_NULL, WORLD, &Base, &Win),
          RMA_SHARED);
  else
    FAILS(Win_allocate_shared(LONG_MAX, 1, MPI_INFO_NULL, WORLD, &Base, &Win),
          NO_MEM);
  FAILS(Win_fence(0, MPI_WIN_NULL), WIN);
  FAILS(Win_sync((MPI_Win)Memory), WIN);
}

static void badAccesses(void) {
  MPI_Datatype Backwards;
  MPI_Type_vector(2, 1, -2, MPI_INT, &Backwards);
  MPI_Win_fence(0, Win);
  FAILS(Put(Data, 2, MPI_INT, Other, 2, 1, Backwards, Win), TYPE);
  MPI_Type_commit(&Backwards);
  FAILS(Put(Data, 2, MPI_INT, Other, 1, 1, Backwards, Win), RMA_RANGE);
  EXPECT_EQ(put(2, Other, 3), MPI_ERR_RMA_RANGE);
  EXPECT_EQ(put(1, Other, 1L << 62), MPI_ERR_RMA_RANGE);
  EXPECT_EQ(put(1, Other, -1), MPI_ERR_DISP);
  EXPECT_EQ(put(1, 2, 0), MPI_ERR_RANK);
  EXPECT_EQ(put(-1, Other, 0), MPI_ERR_COUNT);
  EXPECT_EQ(put(0, Other, 99), MPI_SUCCESS);
  FAILS(Put(NULL, 1, MPI_INT, Other, 0, 1, MPI_INT, Win), BUFFER);
  FAILS(Put(Data, 2, MPI_INT, Other, 0, 1, MPI_INT, Win), TRUNCATE);
  FAILS(Get(Data, 1, MPI_INT, Other, 0, 2, MPI_INT, Win), TRUNCATE);
  FAILS(Get(Data, 1, MPI_INT, Other, 4, 1, MPI_INT, Win), RMA_RANGE);
  FAILS(Accumulate(Data, 1, MPI_INT, Other, 0, 1, MPI_INT, MPI_NO_OP, Win), OP);
  FAILS(Accumulate(Data, 1, MPI_INT, Other, 0, 1, MPI_FLOAT, MPI_SUM, Win),
        TYPE);
  FAILS(Fetch_and_op(Data, Data + 1, MPI_FLOAT, Other, 0, MPI_BOR, Win), OP);
  FAILS(Fetch_and_op(Data, Data + 1, MPI_INT, Other, 0, MPI_OP_NULL, Win), OP);
  FAILS(Fetch_and_op(Data, NULL, MPI_INT, Other, 0, MPI_SUM, Win), BUFFER);
  FAILS(Fetch_and_op(Data, Data, Backwards, Other, 2, MPI_SUM, Win), TYPE);
  FAILS(Compare_and_swap(Data, Memory, Data, MPI_FLOAT, Other, 0, Win), TYPE);
  FAILS(Compare_and_swap(Data, Memory, Data, MPI_LONG, Other, 3, Win),
        RMA_RANGE);
  FAILS(Win_attach(Win, Data, 4), RMA_FLAVOR);
  MPI_Win_fence(MPI_MODE_NOSUCCEED, Win);
  MPI_Type_free(&Backwards);
}

static void badActiveEpochs(void) {
  MPI_Group Own, All;
  MPI_Request Request;
  int Flag;
  MPI_Comm_group(MPI_COMM_SELF, &Own);
  EXPECT_EQ(put(1, Other, 0), MPI_ERR_RMA_SYNC);
  FAILS(Win_fence(1, Win), ASSERT);
  FAILS(Win_complete(Win), RMA_SYNC);
  FAILS(Win_wait(Win), RMA_SYNC);
  FAILS(Win_test(Win, &Flag), RMA_SYNC);
  FAILS(Win_post(MPI_GROUP_NULL, 0, Win), GROUP);
  WORKS(Win_post(Own, 0, Win));
  FAILS(Win_post(Own, 0, Win), RMA_SYNC);
  FAILS(Win_free(&Win), RMA_SYNC);
  WORKS(Win_start(Own, 0, Win));
  FAILS(Win_start(Own, 0, Win), RMA_SYNC);
  FAILS(Win_lock(MPI_LOCK_SHARED, Rank, 0, Win), RMA_SYNC);
  FAILS(Win_unlock(Rank, Win), RMA_SYNC);
  FAILS(Win_flush(Rank, Win), RMA_SYNC);
  FAILS(Rget(Data, 1, MPI_INT, Rank, 0, 1, MPI_INT, Win, &Request), RMA_SYNC);
  EXPECT_EQ(put(1, Other, 0), MPI_ERR_RMA_SYNC);
  WORKS(Win_complete(Win));
  WORKS(Win_wait(Win));

  MPI_Win Alone;
  MPI_Comm_group(WORLD, &All);
  MPI_Win_create_dynamic(MPI_INFO_NULL, MPI_COMM_SELF, &Alone);
  MPI_Win_set_errhandler(Alone, MPI_ERRORS_RETURN);
  FAILS(Win_start(All, 0, Alone), GROUP);
  MPI_Win_free(&Alone);
}

static void badPassiveEpochs(void) {
  FAILS(Win_lock(0, Other, 0, Win), LOCKTYPE);
  FAILS(Win_lock(MPI_LOCK_SHARED, 2, 0, Win), RANK);
  FAILS(Win_lock_all(MPI_MODE_NOPUT, Win), ASSERT);
  FAILS(Win_flush_local_all(Win), RMA_SYNC);
  WORKS(Win_lock(MPI_LOCK_SHARED, Rank, 0, Win));
  FAILS(Win_lock(MPI_LOCK_SHARED, Rank, 0, Win), RMA_SYNC);
  EXPECT_EQ(put(1, Other, 0), MPI_ERR_RMA_SYNC);
  FAILS(Rput(Data, 1, MPI_INT, Rank, 0, 1, MPI_INT, Win, NULL), ARG);
  FAILS(Win_flush(Other, Win), RMA_SYNC);
  FAILS(Win_unlock(Other, Win), RMA_SYNC);
  FAILS(Win_lock_all(0, Win), RMA_SYNC);
  FAILS(Win_unlock_all(Win), RMA_SYNC);
  FAILS(Win_fence(0, Win), RMA_SYNC);
  FAILS(Win_free(&Win), RMA_SYNC);
  WORKS(Win_unlock(Rank, Win));
  // As for a rank with no neighbour on either side.
  WORKS(Win_lock(MPI_LOCK_EXCLUSIVE, MPI_PROC_NULL, 0, Win));
  WORKS(Win_lock(MPI_LOCK_EXCLUSIVE, MPI_PROC_NULL, 0, Win));
  WORKS(Win_unlock(MPI_PROC_NULL, Win));
  WORKS(Win_unlock(MPI_PROC_NULL, Win));
}

/// Of five ints, the first two and the last two are attached.
static void badDynamicAccesses(void) {
  int Local[5] = {0};
  MPI_Aint At;
  MPI_Datatype Ends;
  MPI_Type_vector(2, 2, 3, MPI_INT, &Ends);
  MPI_Type_commit(&Ends);
  MPI_Get_address(Local, &At);
  MPI_Win_create_dynamic(MPI_INFO_NULL, WORLD, &Win);
  MPI_Win_set_errhandler(Win, MPI_ERRORS_RETURN);
  MPI_Win_lock_all(0, Win);
  EXPECT_EQ(put(1, Rank, At), MPI_ERR_RMA_RANGE);
  WORKS(Win_attach(Win, Local + 3, 2 * sizeof(int)));
  WORKS(Win_attach(Win, Local, 2 * sizeof(int)));
  FAILS(Win_attach(Win, Local + 1, sizeof(int)), RMA_ATTACH);
  FAILS(Win_attach(Win, Local + 2, 2 * sizeof(int)), RMA_ATTACH);
  FAILS(Win_detach(Win, Local + 1), BASE);
  EXPECT_EQ(put(4, Rank, At), MPI_ERR_RMA_RANGE);
  EXPECT_EQ(put(1, Other, At), MPI_ERR_RMA_RANGE);
  EXPECT_EQ(Local[0], 0);
  WORKS(Put(Data, 4, MPI_INT, Rank, At, 1, Ends, Win));
  EXPECT(Local[1] == 2 && Local[2] == 0 && Local[3] == 3);
  EXPECT_EQ(put(1, Rank, At), MPI_SUCCESS);
  WORKS(Win_detach(Win, Local));
  EXPECT_EQ(put(1, Rank, At), MPI_ERR_RMA_RANGE);
  MPI_Win_unlock_all(Win);
  MPI_Win_free(&Win);
}

static int Handled;

static void handle(MPI_Win *Culprit, int *Code, ...) {
  Handled = *Culprit == Win ? *Code : -1;
}

static void usersHandler(void) {
  MPI_Errhandler Handler, Found;
  MPI_Win_create_errhandler(handle, &Handler);
  FAILS(Comm_set_errhandler(WORLD, Handler), ARG);
  MPI_Win_set_errhandler(Win, Handler);
  MPI_Win_get_errhandler(Win, &Found);
  EXPECT_EQ(Found, Handler);
  MPI_Errhandler_free(&Found);
  MPI_Errhandler_free(&Handler);
  FAILS(Win_wait(Win), RMA_SYNC);
  EXPECT_EQ(Handled, MPI_ERR_RMA_SYNC);
  WORKS(Win_call_errhandler(Win, MPI_ERR_OTHER));
  EXPECT_EQ(Handled, MPI_ERR_OTHER);
}

int main(int Count, char **Arguments) {
  (void)Arguments;
  beginTest();
  Other = 1 - Rank;
  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
  badCreation();
  MPI_Win_create(Memory + 2, 4 * sizeof(int), sizeof(int), MPI_INFO_NULL, WORLD,
                 &Win);
  if (Count > 1) {
    MPI_Win_fence(0, Win);
    put(2, Other, 3);
  }
  MPI_Win_set_errhandler(Win, MPI_ERRORS_RETURN);
  badAccesses();
  badActiveEpochs();
  badPassiveEpochs();
  usersHandler();
  const MPI_Win Stale = Win;
  WORKS(Win_free(&Win));
  FAILS(Win_sync(Stale), WIN);
  for (int I = 0; I < 8; ++I)
    EXPECT_EQ(Memory[I], 0);
  for (int I = 0; I < 4; ++I)
    EXPECT_EQ(Data[I], I + 1);
  badDynamicAccesses();
  return endTest();
}
