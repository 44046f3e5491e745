// Requests and replies of many packets, from more ranks than there are ports.
// RUN: mpi2gpu -O2 %s -o %t
// RUN: run-everywhere -np 300 %t | FileCheck %s
// CHECK: 300 of 300 ranks got their text back

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
  int rank, size, all;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  // The lengths pass the size of a packet one byte at a time.
  int length = rank == 0 ? 20000 : 3700 + rank;
  char *text = calloc(length + 1, 1), *back = malloc(length + 16);
  memset(text, 'a' + rank % 26, length);
  text[length / 2] = '-';
  int right = sprintf(back, "%s%.1f", text, 0.5) == length + 3 &&
              memcmp(back, text, length) == 0 &&
              strcmp(back + length, "0.5") == 0;
  MPI_Reduce(&right, &all, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
  if (rank == 0)
    printf("%d of %d ranks got their text back\n", all, size);
  free(text);
  free(back);
  return MPI_Finalize();
}
