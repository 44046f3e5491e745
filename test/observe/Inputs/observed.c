// observed MODE: calls whose counts and sizes are known. It needs 4 ranks.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD

static int rank, out[64], in[64];
static const int counts[] = {1, 2, 3, 4}, places[] = {0, 8, 16, 24};

// A program's own profiling layer is seen once.
int MPI_Barrier(MPI_Comm comm) { return PMPI_Barrier(comm); }

static void traffic(void) {
  MPI_Datatype strided;
  MPI_Type_vector(3, 1, 2, MPI_INT, &strided);
  MPI_Type_commit(&strided);
  int left = rank == 0 ? MPI_PROC_NULL : rank - 1;
  int right = rank == 3 ? MPI_PROC_NULL : rank + 1;
  MPI_Sendrecv(out, 2, strided, right, 0, in, 6, MPI_INT, left, 0, WORLD,
               MPI_STATUS_IGNORE);

  MPI_Request pair[2];
  MPI_Send_init(out, 5, MPI_INT, rank ^ 1, 0, WORLD, &pair[0]);
  MPI_Recv_init(in, 6, MPI_INT, rank ^ 1, 0, WORLD, &pair[1]);
  for (int round = 0; round < 3; round++) {
    MPI_Startall(2, pair);
    MPI_Waitall(2, pair, MPI_STATUSES_IGNORE);
  }
  MPI_Request_free(&pair[0]);
  MPI_Request_free(&pair[1]);

  MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, in, counts, places,
                 MPI_INT, WORLD);
  int mine[] = {counts[rank], counts[rank], counts[rank], counts[rank]};
  MPI_Alltoallv(out, counts, places, MPI_INT, in, mine, places, MPI_INT, WORLD);

  // Bad arguments still get MPI's error.
  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
  if (MPI_Send(out, -1, MPI_INT, 0, 0, WORLD) != MPI_ERR_COUNT ||
      MPI_Send(out, 1, (MPI_Datatype)0x7654321, 0, 0, (MPI_Comm)0x7654321) !=
          MPI_ERR_COMM)
    abort();
  MPI_Type_free(&strided);

  if (rank == 2)
    usleep(50000);
  MPI_Barrier(WORLD);
}

__attribute__((noinline)) static void descend(int levels) {
  volatile char frame[1000];
  frame[levels] = 1;
  if (levels > 1)
    descend(levels - 1);
  out[0] += frame[levels];
}

static void memory(void) {
  int ranks;
  MPI_Comm_size(WORLD, &ranks);
  for (int round = 0; round < 3; round++) {
    void *volatile block = NULL;
    // In turns, since a block that moves is held twice for a moment.
    for (int turn = 0; turn < ranks; turn++) {
      if (turn == rank)
        block = realloc(malloc(1 << 19), 1 << 20);
      MPI_Barrier(WORLD);
    }
    free(block);
    MPI_Barrier(WORLD);
  }
  descend(rank == 3 ? 100 : 10);
}

static void named(void);

static void repeat(void) {
  for (int count = 1; count <= 10; count++)
    MPI_Bcast(out, count, MPI_CHAR, 0, WORLD);
}

static void fail(const char *how) {
  if (rank == 1 && !strcmp(how, "crash"))
    *(volatile int *)NULL = 1;
  if (rank == 1 && !strcmp(how, "abort"))
    MPI_Abort(WORLD, 7);
  MPI_Recv(in, 1, MPI_INT, MPI_ANY_SOURCE, 5, WORLD, MPI_STATUS_IGNORE);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Barrier(WORLD);
  if (!strcmp(argv[1], "traffic"))
    traffic();
  else if (!strcmp(argv[1], "memory"))
    memory();
  else if (!strcmp(argv[1], "named"))
    named();
  else if (!strcmp(argv[1], "repeat"))
    repeat();
  else
    fail(argv[1]);
  return MPI_Finalize();
}

static void named(void) {
  MPI_Comm comm;
  MPI_Comm_dup(WORLD, &comm);
  MPI_Comm_set_name(comm, "\"},\\\n\xff caf\xc3\xa9 \xc3");
#line 7 "odd \"name\" é.c"
  MPI_Bcast(out, 3, MPI_INT, 2, comm);
  MPI_Comm_set_name(comm, "renamed");
  MPI_Bcast(out, 3, MPI_INT, 2, comm);
  MPI_Comm_free(&comm);
}
