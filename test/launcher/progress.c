// The network moves while every worker of a process computes, and while ranks
// only poll. A quiet spell is no deadlock.
//
// REQUIRES: transport
// RUN: mpi2gpu --targets=cpu -O2 %s -o %t
// RUN: timeout 120 rv1run --device cpu -np 4 --workers 1 \
// RUN:   --host localhost,localhost %t | FileCheck %s
// CHECK: the put arrived: 42
// CHECK: the token went round 100 times: 400

#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

static void put_while_computing(int rank) {
  int *cell, value = 42;
  MPI_Win window;
  MPI_Win_allocate(sizeof *cell, sizeof *cell, MPI_INFO_NULL, MPI_COMM_WORLD,
                   &cell, &window);
  *cell = 0;
  MPI_Barrier(MPI_COMM_WORLD);
  if (rank == 3) {
    usleep(100000);
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, window);
    MPI_Put(&value, 1, MPI_INT, 0, 0, 1, MPI_INT, window);
    MPI_Win_unlock(0, window);
    sleep(1);
  }
  if (rank == 0) {
    while (!(value = *(volatile int *)cell)) {
    }
    printf("the put arrived: %d\n", value);
  }
  MPI_Win_free(&window);
}

static void poll_round_a_ring(int rank) {
  int token = 0;
  for (int hop = 0; hop < 400; hop++) {
    if (hop % 4 == rank) {
      token++;
      MPI_Send(&token, 1, MPI_INT, (rank + 1) % 4, 0, MPI_COMM_WORLD);
    } else if ((hop + 1) % 4 == rank) {
      for (int arrived = 0; !arrived;)
        MPI_Iprobe(hop % 4, 0, MPI_COMM_WORLD, &arrived, MPI_STATUS_IGNORE);
      MPI_Recv(&token, 1, MPI_INT, hop % 4, 0, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
    }
  }
  if (rank == 0)
    printf("the token went round 100 times: %d\n", token);
}

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  put_while_computing(rank);
  poll_round_a_ring(rank);
  return MPI_Finalize();
}
