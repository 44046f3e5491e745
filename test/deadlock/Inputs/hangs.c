/* hangs NAME: a job that hangs in the named way, or only seems to. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
#define IS(name) (!strcmp(argv[1], name))

static int rank, size, word;

static void receive(int from, int tag, MPI_Comm comm) {
#line 100
  MPI_Recv(&word, 1, MPI_INT, from, tag, comm, MPI_STATUS_IGNORE);
}

static void swap_long_messages(void) {
  enum { BYTES = 20000 };
  char *data = calloc(BYTES, 1);
#line 200
  MPI_Send(data, BYTES, MPI_BYTE, rank ^ 1, rank, WORLD);
  MPI_Recv(data, BYTES, MPI_BYTE, rank ^ 1, rank ^ 1, WORLD, MPI_STATUS_IGNORE);
}

/* For 8 ranks, of which 4 to 7 have a communicator of their own. */
static void wait_in_many_ways(void) {
  MPI_Comm half;
  MPI_Request requests[2];
  int (*volatile pointer)(MPI_Comm) = MPI_Barrier;
  MPI_Comm_split(WORLD, rank / 4, 0, &half);
  MPI_Isend(&size, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD, &requests[0]);
  MPI_Irecv(&word, 1, MPI_INT, 0, 5, WORLD, &requests[1]);
  switch (rank) {
#line 300
  case 0:
    MPI_Probe(MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, MPI_STATUS_IGNORE);
    break;
  case 1:
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    break;
  case 2:
    MPI_Ibarrier(WORLD, &requests[0]);
    MPI_Wait(&requests[0], MPI_STATUS_IGNORE);
    break;
  case 3:
    pointer(WORLD);
    break;
  case 4:
    receive(2, 9, half);
    break;
  case 5:
    MPI_Sendrecv(&size, 1, MPI_INT, 0, 1, &word, 1, MPI_INT, 0, 2, half,
                 MPI_STATUS_IGNORE);
    break;
  default:
    MPI_Barrier(half);
  }
}

/* Rank 0 keeps all others waiting, in each way that is no deadlock. */
static void dawdle(void) {
  const double pause = 0.4;
  int flag = 0;
  MPI_Request request;
  if (rank == 0)
    usleep(pause * 1e6);
  MPI_Barrier(WORLD);

  for (double start = MPI_Wtime(); rank == 0 && MPI_Wtime() < start + pause;)
    MPI_Iprobe(MPI_ANY_SOURCE, 0, WORLD, &flag, MPI_STATUS_IGNORE);
  MPI_Ibarrier(WORLD, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);

  /* The test sends a line only after a while. */
  if (rank == 0)
    word = getchar();
  MPI_Bcast(&word, 1, MPI_INT, 0, WORLD);
  printf("got %c\n", word);
}

/* Rank 0 stays away until `file` exists, and rank 1 polls for it. */
static void stay_away(const char *file) {
  int flag = 0;
#line 400
  MPI_Barrier(WORLD);
  if (rank == 0) {
    fprintf(stderr, "ready\n");
    while (access(file, F_OK) != 0)
      usleep(10000);
    MPI_Send(&word, 1, MPI_INT, 1, 0, WORLD);
    MPI_Send(&word, 1, MPI_INT, 2, 3, WORLD);
  }
  while (rank == 1 && !flag)
    MPI_Iprobe(0, 0, WORLD, &flag, MPI_STATUS_IGNORE);
  if (rank == 1 || rank == 2)
    receive(0, rank == 2 ? 3 : 0, WORLD);
}

/* Ranks 1 and 2 wait for any rank of the other side, which is rank 3 alone. */
static void wait_for_the_other_side(void) {
  MPI_Comm side, both;
  MPI_Comm_split(WORLD, rank == 0 ? MPI_UNDEFINED : rank == 3, 0, &side);
  if (rank == 0)
    return;
  MPI_Intercomm_create(side, 0, WORLD, rank == 3 ? 1 : 3, 0, &both);
  receive(MPI_ANY_SOURCE, 0, both);
}

/* Rank 2 leaves out a collective call on a window or a file. */
static void skip_call(const char *file_name) {
  MPI_Win window;
  MPI_File file;
  MPI_Win_create(&word, sizeof word, 1, MPI_INFO_NULL, WORLD, &window);
  if (file_name)
    MPI_File_open(WORLD, file_name, MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
#line 600
  if (rank != 2)
    file_name ? MPI_File_write_all(file, &word, 1, MPI_INT, MPI_STATUS_IGNORE) : MPI_Win_fence(0, window);
}

int main(int argc, char **argv) {
  if (IS("absent") && getchar() != EOF)
    return 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &size);
  if (IS("pair")) {
    printf("rank %d was here\n", rank);
    MPI_Barrier(WORLD);
  }
  if (IS("pair") && rank < 2)
    receive(1 - rank, 42, WORLD);
  if (IS("stray")) {
    extern const char *volatile __mpi2gpu_call_site;
    __mpi2gpu_call_site = (const char *)8;
    sleep(300);
  }
  if (IS("ring"))
    receive((rank + 1) % size, 7, WORLD);
  if (IS("first") && rank == 0)
    receive(size - 1, 1, WORLD);
  if (IS("workers"))
    receive(rank ? 0 : MPI_ANY_SOURCE, 1, WORLD);
  if (IS("sides"))
    wait_for_the_other_side();
  if (IS("skip"))
    skip_call(argv[2]);
  if (IS("sends"))
    swap_long_messages();
  if (IS("many"))
    wait_in_many_ways();
  if (IS("slow"))
    dawdle();
  if (IS("away"))
    stay_away(argv[2]);
  while (IS("spin") && rank == size - 1)
    ++*(volatile int *)&word;
#line 500
  MPI_Barrier(WORLD);
  return MPI_Finalize();
}
