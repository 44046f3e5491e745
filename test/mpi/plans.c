// Persistent collectives: what random-collectives.c leaves out. The argument is
// how many ints a long block has. The small heap shows that plans leak nothing.
//
// RUN: mpi2gpu -O2 %s -o %t
// RUN: run-everywhere -np 5 %t 600 | FileCheck %s
// RUN: rv1run --device cpu -np 1 %t 600 | FileCheck %s
// RUN: rv1run --device cpu -np 2 %t 300000 | FileCheck %s
// RUN: rv1run --device cpu -np 67 --heap-size 256K %t 70 | FileCheck %s
// RUN: for plan in knomial sliced,binomial ring,pairwise,bruck; do \
// RUN:   MPI2GPU_SIM_RACES=1 rv1run --device sim -np 3 -x HAS_COPIERS=1 \
// RUN:     --plan $plan %t 600 | FileCheck %s || exit; \
// RUN: done
// RUN: rv1run --device sim -np 4 --devices 2 %t 70 | FileCheck %s
// RUN: %if transport %{ for plan in direct aggregated,hierarchical; do \
// RUN:   rv1run --device cpu -np 8 --host localhost,localhost,localhost \
// RUN:     --plan $plan %t 3000 | FileCheck %s || exit; \
// RUN: done %}
// CHECK: {{^}}0 failures
//
// RUN: rv1run --device cpu -np 5 %t 1 2>&1 | FileCheck %s --check-prefix=HINT
// HINT: MPI_Allreduce_init: the hint mpi2gpu_plan=bruck is ignored, as it names no algorithm for allreduce
//
// RUN: not rv1run --device cpu --plan ring,rink %t 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: 'ring,rink' is not valid for --plan; 'rink' names no algorithm

#include "Inputs/check.h"

#include <stdlib.h>

#define FAILS(Call, Class) EXPECT_EQ(MPI_##Call, MPI_ERR_##Class)
#define NO_HINTS MPI_INFO_NULL

static void run(MPI_Request *Plan) {
  MPI_Start(Plan);
  MPI_Wait(Plan, MPI_STATUS_IGNORE);
}

/// Nothing holds a rank back between runs but the plans themselves, and ranks
/// take turns at being slow.
static void checkRunsApart(int Length) {
  int *In = malloc(3 * Length * sizeof(int));
  int *Out[] = {In + Length, In + 2 * Length};
  MPI_Request Plans[2];
  MPI_Allreduce_init(In, Out[0], Length, MPI_INT, MPI_SUM, WORLD, NO_HINTS,
                     Plans);
  MPI_Scan_init(In, Out[1], Length, MPI_INT, MPI_SUM, WORLD, NO_HINTS,
                Plans + 1);
  for (int Which = 0; Which < 2; ++Which) {
    const int Givers = Which ? Rank + 1 : Size;
    for (int Run = 0; Run < 6; ++Run) {
      for (int Index = 0; Index < Length; ++Index)
        In[Index] = Rank + Run * Index;
      MPI_Start(Plans + Which);
      for (int Delay = 0; Run % Size == Rank && Delay < 20; ++Delay)
        MPI_Wtime();
      MPI_Wait(Plans + Which, MPI_STATUS_IGNORE);
      for (int Index = 0; Index < Length; ++Index)
        EXPECT_EQ(Out[Which][Index],
                  Givers * (Givers - 1) / 2 + Givers * Run * Index);
    }
    MPI_Request_free(Plans + Which);
  }
  free(In);
}

/// Each rank speaks to the next and to the one after that, twice. The plans
/// outlive their communicator and their type, and start in any order.
static void checkNeighbours(int Length) {
  enum { Forms = 5, Degree = 3 };
  const int Distances[] = {1, 2, 1};
  int From[Degree], To[Degree], Counts[Degree], Offsets[Degree];
  MPI_Aint Bytes[Degree];
  MPI_Datatype Whole, Types[Degree];
  MPI_Type_vector(1, Length, 1, MPI_INT, &Whole);
  MPI_Type_commit(&Whole);
  for (int Edge = 0; Edge < Degree; ++Edge) {
    To[Edge] = (Rank + Distances[Edge]) % Size;
    From[Edge] = (Rank + 2 * Size - Distances[Edge]) % Size;
    Counts[Edge] = Length;
    Offsets[Edge] = Edge * Length;
    Bytes[Edge] = Offsets[Edge] * sizeof(int);
    Types[Edge] = MPI_INT;
  }
  MPI_Comm Graph;
  MPI_Dist_graph_create_adjacent(WORLD, Degree, From, MPI_UNWEIGHTED, Degree,
                                 To, MPI_UNWEIGHTED, NO_HINTS, 0, &Graph);
  const int Total = Degree * Length;
  int *Out = calloc((Forms + 1) * Total, sizeof(int)), *In[Forms];
  for (int Form = 0; Form < Forms; ++Form)
    In[Form] = Out + (Form + 1) * Total;
  MPI_Request Plans[Forms];
  MPI_Neighbor_allgather_init(Out, 1, Whole, In[0], Length, MPI_INT, Graph,
                              NO_HINTS, Plans);
  MPI_Neighbor_allgatherv_init(Out, Length, MPI_INT, In[1], Counts, Offsets,
                               MPI_INT, Graph, NO_HINTS, Plans + 1);
  MPI_Neighbor_alltoall_init(Out, Length, MPI_INT, In[2], 1, Whole, Graph,
                             NO_HINTS, Plans + 2);
  MPI_Neighbor_alltoallv_init(Out, Counts, Offsets, MPI_INT, In[3], Counts,
                              Offsets, MPI_INT, Graph, NO_HINTS, Plans + 3);
  MPI_Neighbor_alltoallw_init(Out, Counts, Bytes, Types, In[4], Counts, Bytes,
                              Types, Graph, NO_HINTS, Plans + 4);
  MPI_Type_free(&Whole);
  MPI_Comm_free(&Graph);

  for (int Run = 0; Run < 3; ++Run) {
    for (int Index = 0; Index < Total; ++Index)
      Out[Index] = Index * Size + Rank + Run;
    for (int Form = 0; Form < Forms; ++Form)
      MPI_Start(Plans + (Form + Rank) % Forms);
    MPI_Waitall(Forms, Plans, MPI_STATUSES_IGNORE);
    for (int Form = 0; Form < Forms; ++Form)
      for (int Index = 0; Index < Total; ++Index)
        EXPECT_EQ(In[Form][Index], (Form < 2 ? Index % Length : Index) * Size +
                                       From[Index / Length] + Run);
  }
  for (int Form = 0; Form < Forms; ++Form)
    MPI_Request_free(Plans + Form);
  free(Out);
}

/// Nobody gets through before the one that comes late, in either form.
static void checkBarriers(void) {
  MPI_Comm Comm;
  MPI_Request Requests[2];
  MPI_Comm_dup(WORLD, &Comm);
  MPI_Barrier_init(Comm, NO_HINTS, Requests);
  for (int Run = 0; Run < 6; ++Run) {
    MPI_Request *Request = Requests + Run % 2;
    const int IsLate = Rank == Run * 3 % Size;
    int IsThrough = 0;
    if (IsLate)
      MPI_Barrier(WORLD);
    Run % 2 ? MPI_Ibarrier(Comm, Request) : MPI_Start(Request);
    for (int Look = 0; !IsLate && Look < 10; ++Look)
      MPI_Request_get_status(*Request, &IsThrough, MPI_STATUS_IGNORE);
    EXPECT(!IsThrough);
    if (!IsLate)
      MPI_Barrier(WORLD);
    MPI_Wait(Request, MPI_STATUS_IGNORE);
  }
  MPI_Request_free(Requests);
  MPI_Comm_free(&Comm);
}

/// The sum of 1e16, ones and -1e16 shows in which order it was made.
static void checkHints(void) {
  const char *Names[] = {"direct", "binomial", "bruck"};
  const double Term = Rank == 0 ? 1e16 : Rank == 4 ? -1e16 : 1;
  double Sums[3];
  MPI_Info Hints;
  MPI_Info_create(&Hints);
  for (int Which = 0; Which < 3; ++Which) {
    MPI_Request Plan;
    MPI_Info_set(Hints, "mpi2gpu_plan", Names[Which]);
    MPI_Allreduce_init(&Term, Sums + Which, 1, MPI_DOUBLE, MPI_SUM, WORLD,
                       Hints, &Plan);
    run(&Plan);
    MPI_Request_free(&Plan);
  }
  MPI_Info_free(&Hints);
  EXPECT(Size != 5 || (Sums[0] == 0 && Sums[1] == 2));
}

static void checkErrors(void) {
  int Data[2] = {Rank, 7}, Flag = 0;
  MPI_Request Plan;
  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
  FAILS(Bcast_init(Data, 1, MPI_INT, Size, WORLD, NO_HINTS, &Plan), ROOT);
  FAILS(Barrier_init(WORLD, NO_HINTS, NULL), ARG);
  FAILS(Neighbor_alltoall_init(Data, 1, MPI_INT, Data, 1, MPI_INT, WORLD,
                               NO_HINTS, &Plan),
        TOPOLOGY);

  MPI_Bcast_init(Data, Rank ? 1 : 2, MPI_INT, 0, WORLD, NO_HINTS, &Plan);
  EXPECT(MPI_Test(&Plan, &Flag, MPI_STATUS_IGNORE) == MPI_SUCCESS && Flag);
  EXPECT_EQ(Data[0], Rank);
  Data[1] = Rank;
  MPI_Start(&Plan);
  FAILS(Start(&Plan), REQUEST);
  FAILS(Cancel(&Plan), REQUEST);
  const int Outcome = MPI_Wait(&Plan, MPI_STATUS_IGNORE);
  EXPECT(Size != 2 || Rank == 0 || Outcome == MPI_ERR_TRUNCATE);
  EXPECT(Data[0] == 0 && Data[1] == Rank);
  MPI_Request_free(&Plan);
}

/// A callback that calls itself through a pointer of the type of an errand's
/// last step, beside one that could be cast to that type. Copiers must not get
/// the checks that the link step adds for these.
static int ignore(void *Unused) { return Unused != NULL; }
static void (*volatile Callback)(void *);
static void recurse(void *Again) {
  if (Again)
    Callback(NULL);
  Callback = (void (*)(void *))ignore;
}

/// Rank 0 makes no MPI call between its start and everyone's end.
static void checkCopiersRunAlone(int Length) {
  int *Finished, *Data = malloc(2 * Size * Length * sizeof(int)), Unit;
  Callback = recurse;
  Callback(Data);
  MPI_Aint Bytes;
  MPI_Win Window;
  MPI_Win_allocate_shared(sizeof(int), 1, NO_HINTS, WORLD, &Finished, &Window);
  *Finished = 0;
  MPI_Win_shared_query(Window, 0, &Bytes, &Unit, &Finished);
  int *Result = Data + Size * Length;
  for (int Index = 0; Index < Size * Length; ++Index)
    Data[Index] = Index + Rank;
  MPI_Request Plans[2];
  MPI_Allreduce_init(Data, Result, Length, MPI_INT, MPI_SUM, WORLD, NO_HINTS,
                     Plans);
  MPI_Alltoall_init(Data, Length, MPI_INT, Result, Length, MPI_INT, WORLD,
                    NO_HINTS, Plans + 1);
  for (int Which = 0; Which < 2; ++Which) {
    MPI_Start(Plans + Which);
    while (Rank == 0 && __atomic_load_n(Finished, __ATOMIC_ACQUIRE) <
                            (Which + 1) * (Size - 1)) {
    }
    MPI_Wait(Plans + Which, MPI_STATUS_IGNORE);
    if (Rank != 0)
      __atomic_fetch_add(Finished, 1, __ATOMIC_RELEASE);
    EXPECT_EQ(Result[1], Which ? Rank * Length + 1 : Size * (Size + 1) / 2);
    MPI_Request_free(Plans + Which);
  }
  MPI_Win_free(&Window);
  free(Data);
}

int main(int ArgumentCount, char **Arguments) {
  beginTest();
  const int Long = strtol(Arguments[ArgumentCount - 1], NULL, 10);
  for (int Round = 0; Round < (Size > 64 ? 200 : 1); ++Round) {
    checkRunsApart(1);
    checkRunsApart(Long);
    checkNeighbours(1);
    checkNeighbours(Long);
  }
  if (getenv("HAS_COPIERS"))
    checkCopiersRunAlone(Long);
  checkBarriers();
  checkHints();
  checkErrors();
  return endTest();
}
