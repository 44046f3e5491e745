// Bad arguments give the standard's classes, through the right handler, and do
// no harm. Also the calls about the environment.
//
// RUN: mpi2gpu -O2 %s -o %t
// RUN: run-everywhere -np 2 %t | FileCheck %s
// CHECK: {{^}}0 failures

#include "Inputs/check.h"

#include <string.h>

#define FAILS(Call, Class) EXPECT_EQ(MPI_##Call, MPI_ERR_##Class)

static int Data[8];

static void badArguments(void) {
  MPI_Request Request;
  MPI_Comm Comm = WORLD;
  MPI_Group Group, Made;
  double Real[2];
  int Twice[2] = {1, 1}, Range[1][3] = {{0, 1, -1}};
  FAILS(Send(Data, 1, MPI_INT, Size, 0, WORLD), RANK);
  FAILS(Send(Data, 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD), RANK);
  FAILS(Send(Data, 1, MPI_INT, 0, MPI_ANY_TAG, WORLD), TAG);
  FAILS(Send(Data, -1, MPI_INT, 0, 0, WORLD), COUNT);
  FAILS(Send(NULL, 1, MPI_INT, 0, 0, WORLD), BUFFER);
  FAILS(Send(Data, 1, MPI_DATATYPE_NULL, 0, 0, WORLD), TYPE);
  FAILS(Send(Data, 1, MPI_INT, 0, 0, MPI_COMM_NULL), COMM);
  FAILS(Bsend(Data, 1, MPI_INT, 0, 0, WORLD), BUFFER);
  FAILS(Irecv(Data, 1, MPI_INT, -7, 0, WORLD, &Request), RANK);
  FAILS(Irecv(Data, 1, MPI_INT, 0, 0, WORLD, NULL), ARG);
  FAILS(Bcast(Data, 1, MPI_INT, Size, WORLD), ROOT);
  FAILS(Bcast(MPI_IN_PLACE, 1, MPI_INT, 0, WORLD), BUFFER);
  FAILS(Alltoall(Data, 1, MPI_INT, Data, 1, MPI_INT, WORLD), BUFFER);
  FAILS(Allreduce(Real, Real + 1, 1, MPI_DOUBLE, MPI_BAND, WORLD), OP);
  FAILS(Allreduce(Data, Data + 1, 1, MPI_INT, MPI_REPLACE, WORLD), OP);
  FAILS(Comm_rank(WORLD, NULL), ARG);
  FAILS(Comm_remote_size(WORLD, Data), COMM);
  FAILS(Comm_split(WORLD, -5, 0, &Comm), ARG);
  FAILS(Comm_free(&Comm), COMM);
  MPI_Comm_group(WORLD, &Group);
  FAILS(Group_incl(Group, 2, Twice, &Made), RANK);
  FAILS(Group_excl(Group, 1, &Size, &Made), RANK);
  FAILS(Group_range_incl(Group, 1, Range, &Made), ARG);
  FAILS(Alloc_mem(1L << 60, MPI_INFO_NULL, Real), NO_MEM);
  FAILS(Open_port(MPI_INFO_NULL, (char *)Data), UNSUPPORTED_OPERATION);
  FAILS(Init(NULL, NULL), OTHER);
}

static void badHandles(void) {
  MPI_Comm Comm, Stale;
  MPI_Request Request, Used;
  MPI_Comm_dup(WORLD, &Comm);
  Stale = Comm;
  MPI_Comm_free(&Comm);
  MPI_Comm_dup(WORLD, &Comm);
  FAILS(Barrier(Stale), COMM);
  FAILS(Barrier((MPI_Comm)Data), COMM);
  FAILS(Group_size((MPI_Group)Comm, Data), GROUP);
  FAILS(Type_size((MPI_Datatype)0x2ff, Data), TYPE);
  FAILS(Reduce_local(Data, Data + 1, 1, MPI_INT, (MPI_Op)-1L), OP);

  MPI_Irecv(Data, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD, &Request);
  FAILS(Start(&Request), REQUEST);
  Used = Request;
  MPI_Wait(&Request, MPI_STATUS_IGNORE);
  FAILS(Wait(&Used, MPI_STATUS_IGNORE), REQUEST);
  FAILS(Request_free(&Request), REQUEST);
}

/// Whether the message or the receive comes first, and by every route.
static void truncationStaysInTheBuffer(void) {
  static int Out[3000] = {1, 2, 3};
  for (int Count = 3; Count <= 3000; Count *= 10) {
    MPI_Request Requests[2];
    MPI_Status Statuses[2];
    int In[3] = {0, 0, -1};
    MPI_Isend(Out, Count, MPI_INT, !Rank, 0, WORLD, Requests);
    FAILS(Recv(In, 2, MPI_INT, !Rank, 0, WORLD, Statuses), TRUNCATE);
    MPI_Wait(Requests, MPI_STATUS_IGNORE);
    MPI_Irecv(In, 2, MPI_INT, Rank, 0, WORLD, Requests + 1);
    MPI_Isend(Out, Count, MPI_INT, Rank, 0, WORLD, Requests);
    FAILS(Waitall(2, Requests, Statuses), IN_STATUS);
    EXPECT_EQ(Statuses[0].MPI_ERROR, MPI_SUCCESS);
    EXPECT_EQ(Statuses[1].MPI_ERROR, MPI_ERR_TRUNCATE);
    MPI_Irecv(In, 2, MPI_INT, Rank, 0, WORLD, Requests + 1);
    MPI_Isend(Out, 2, MPI_INT, Rank, 0, WORLD, Requests);
    MPI_Waitall(2, Requests, Statuses);
    EXPECT_EQ(Statuses[1].MPI_ERROR, MPI_SUCCESS);
    EXPECT_EQ(MPI_Bcast(Rank ? In : Out, Rank ? 2 : Count, MPI_INT, 0, WORLD),
              Rank ? MPI_ERR_TRUNCATE : MPI_SUCCESS);
    EXPECT(In[1] == 2 && In[2] == -1);
  }
}

static MPI_Comm Blamed;
static int Raised;

static void note(MPI_Comm *Comm, int *Code, ...) {
  Blamed = *Comm;
  Raised = *Code;
}

static void usersHandlersAndCodes(void) {
  MPI_Errhandler Handler;
  MPI_Comm Parent, Child;
  MPI_Comm_dup(WORLD, &Parent);
  MPI_Comm_create_errhandler(note, &Handler);
  MPI_Comm_set_errhandler(Parent, Handler);
  MPI_Errhandler_free(&Handler);
  MPI_Comm_split(Parent, 0, 0, &Child);
  MPI_Comm_free(&Parent);
  FAILS(Send(Data, 1, MPI_INT, 0, -9, Child), TAG);
  EXPECT(Blamed == Child && Raised == MPI_ERR_TAG);

  char Text[MPI_MAX_ERROR_STRING];
  int Class, Code, Found;
  MPI_Add_error_class(&Class);
  MPI_Add_error_code(Class, &Code);
  MPI_Add_error_string(Code, "the mesh is tangled");
  EXPECT_EQ(MPI_Comm_call_errhandler(Child, Code), MPI_SUCCESS);
  MPI_Error_class(Raised, &Found);
  EXPECT_EQ(Found, Class);
  MPI_Error_string(Raised, Text, &Found);
  EXPECT(strcmp(Text, "the mesh is tangled") == 0 && Found == 19);
  MPI_Error_string(MPI_ERR_RMA_FLAVOR, Text, &Found);
  EXPECT(strncmp(Text, "MPI_ERR_RMA_FLAVOR: ", 20) == 0);
  FAILS(Error_class(Code + 1, &Found), ARG);
}

static void environment(void) {
  char Name[MPI_MAX_PROCESSOR_NAME];
  int Version, Subversion, Length, Flag;
  MPI_Get_version(&Version, &Subversion);
  EXPECT(Version == MPI_VERSION && Subversion == MPI_SUBVERSION);
  PMPI_Get_processor_name(Name, &Length);
  EXPECT(Length > 0 && strlen(Name) == (size_t)Length);
  MPI_Finalized(&Flag);
  EXPECT(!Flag);

  // The clock is the same for all ranks.
  double Earlier = MPI_Wtime();
  MPI_Bcast(&Earlier, 1, MPI_DOUBLE, 1, WORLD);
  EXPECT(MPI_Wtime() >= Earlier && MPI_Wtick() > 0);

  EXPECT_EQ(MPI_T_cvar_get_num(&Length), MPI_T_ERR_NOT_INITIALIZED);
  MPI_T_init_thread(MPI_THREAD_MULTIPLE, &Flag);
  MPI_T_cvar_get_num(&Length);
  EXPECT(Flag == MPI_THREAD_FUNNELED && Length == 0);
  EXPECT_EQ(MPI_T_cvar_get_index("any", &Length), MPI_T_ERR_INVALID_NAME);
  MPI_T_finalize();
}

int main(void) {
  beginTest();
  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
  badArguments();
  badHandles();
  truncationStaysInTheBuffer();
  usersHandlersAndCodes();
  environment();
  return endTest();
}
