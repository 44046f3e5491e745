// 4,096 ranks send a gibibyte to one rank on another host, which is in no hurry
// to receive it. Nothing is lost or out of order, and neither process ever
// holds much of it.
//
// REQUIRES: transport
// RUN: mpi2gpu --targets=cpu -O2 %s -o %t
// DEFINE: %{run} = timeout 300 rv1run --device cpu \
// DEFINE:   --host localhost:1,localhost:4096 %t
// RUN: over memory %{run} | FileCheck %s
// RUN: over tcp %{run} | FileCheck %s
// CHECK: 524288 messages, 0 wrong, memory bounded

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ROUNDS = 128, WORDS = 512, BOUND_KIB = 256 << 10 };

static long peak_kib(void) {
  char line[128];
  long peak = -1;
  FILE *status = fopen("/proc/self/status", "r");
  while (fgets(line, sizeof line, status))
    if (!strncmp(line, "VmHWM:", 6))
      peak = strtol(line + 6, NULL, 10);
  fclose(status);
  return peak;
}

static void flood(int rank) {
  int message[WORDS];
  for (int round = 0; round < ROUNDS; round++) {
    for (int word = 0; word < WORDS; word++)
      message[word] = rank + word + (round << 16);
    MPI_Send(message, WORDS, MPI_INT, 0, 0, MPI_COMM_WORLD);
  }
}

static void receive(int senders) {
  int message[WORDS], count = 0, wrong = 0;
  int *rounds = calloc(senders + 1, sizeof *rounds);
  sleep(1);
  for (; count < senders * ROUNDS; count++) {
    MPI_Status status;
    if (count % 4096 == 0)
      usleep(2000);
    MPI_Recv(message, WORDS, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD,
             &status);
    int first = status.MPI_SOURCE + (rounds[status.MPI_SOURCE]++ << 16);
    for (int word = 0; word < WORDS; word++)
      wrong += message[word] != first + word;
  }
  printf("%d messages, %d wrong, ", count, wrong);
}

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (rank == 0)
    receive(size - 1);
  else
    flood(rank);
  MPI_Barrier(MPI_COMM_WORLD);

  long peaks[2] = {rank == 0 ? peak_kib() : 0, rank == 1 ? peak_kib() : 0};
  MPI_Allreduce(MPI_IN_PLACE, peaks, 2, MPI_LONG, MPI_SUM, MPI_COMM_WORLD);
  int bounded = 1;
  for (int side = 0; side < 2; side++)
    bounded &= peaks[side] > 0 && peaks[side] < BOUND_KIB;
  if (rank == 0)
    printf("memory %s: %ld KiB receiving, %ld KiB sending\n",
           bounded ? "bounded" : "grew", peaks[0], peaks[1]);
  return MPI_Finalize();
}
