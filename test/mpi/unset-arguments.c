// What MPI reads only at the root need not be set in the other ranks.
//
// RUN: mpi2gpu -O2 %s -o %t.c && run-everywhere -np 2 %t.c | FileCheck %s --implicit-check-not=fills
// RUN: mpi2gpu++ -O2 -x c++ %s -o %t.cxx && run-everywhere -np 2 %t.cxx | FileCheck %s --implicit-check-not=fills
// CHECK: 0 fills a member
// CHECK: 0 fills a variable
// CHECK: 0 gets 10 10
// CHECK: 1 gets 11 11

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

static int *fill(int Rank, const char *What) {
  printf("%d fills a %s\n", Rank, What);
  int *All = (int *)malloc(2 * sizeof *All);
  All[0] = 10;
  All[1] = 11;
  return All;
}

static int scatterVariable(int Rank) {
  int *All, Mine;
  if (Rank == 0)
    All = fill(Rank, "variable");
  MPI_Scatter(All, 1, MPI_INT, &Mine, 1, MPI_INT, 0, MPI_COMM_WORLD);
  return Mine;
}

static int scatterMember(int Rank) {
  struct {
    int *All;
  } Root;
  int Mine;
  if (Rank == 0)
    Root.All = fill(Rank, "member");
  MPI_Scatter(Root.All, 1, MPI_INT, &Mine, 1, MPI_INT, 0, MPI_COMM_WORLD);
  return Mine;
}

int main(void) {
  int Rank;
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(MPI_COMM_WORLD, &Rank);
  int First = scatterVariable(Rank), Second = scatterMember(Rank);
  printf("%d gets %d %d\n", Rank, First, Second);
  return MPI_Finalize();
}
