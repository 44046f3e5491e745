// An int that is received as a long gets its value, and harms no neighbour.
//
// RUN: mpi2gpu -O0 %s -o %t.plain && run-everywhere -np 2 %t.plain | FileCheck %s
// RUN: mpi2gpu -O2 %s -o %t && run-everywhere -np 2 %t | FileCheck %s
// CHECK: 0: 1 2 3 4 5 6
// CHECK: 1: 1 2 3 4 5 6

#include <mpi.h>
#include <stdio.h>

static int D = -1, E = -1, F = -1;

#define RECEIVE(Variable, Value)                                               \
  MPI_Sendrecv(&(long){Value}, 1, MPI_LONG, 1 - Rank, 0, &(Variable), 1,       \
               MPI_LONG, 1 - Rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE)

int main(void) {
  int Rank, A, B, C;
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(MPI_COMM_WORLD, &Rank);
  // The middle one first, so that it suffers whichever way they lie.
  RECEIVE(B, 2);
  RECEIVE(A, 1);
  RECEIVE(C, 3);
  RECEIVE(E, 5);
  RECEIVE(D, 4);
  RECEIVE(F, 6);
  printf("%d: %d %d %d %d %d %d\n", Rank, A, B, C, D, E, F);
  return MPI_Finalize();
}
