// What a GPU would object to reaches the user with its rank and source line.
//
// RUN: mpi2gpu -O2 -g %s -o %t
// RUN: not rv1run --device sim -np 4 %t misaligned 2>&1 | FileCheck %s --check-prefix MISALIGNED
// RUN: not rv1run --device sim -np 4 --threads-per-block 32 %t misaligned 2>&1 | FileCheck %s --check-prefix MISALIGNED
// RUN: not rv1run --device sim -np 4 %t callback 2>&1 | FileCheck %s --check-prefix CALLBACK

#include <mpi.h>
#include <string.h>

static _Alignas(8) char Bytes[16];
static char *volatile Odd = Bytes + 1;
static void (*volatile Callback)(void);

static void misbehave(const char *How) {
  // MISALIGNED: rank 2: {{.*}}store of 4 bytes at 0x{{.*}}1: it is not aligned
  // MISALIGNED-NEXT: in {{.*}}faults.c:[[@LINE+2]],
  if (strcmp(How, "misaligned") == 0)
    *(volatile int *)Odd = 1;

  // CALLBACK: rank 2: {{.*}}call of 0x0, which is not a function
  // CALLBACK: faults.c:[[@LINE+2]],
  if (strcmp(How, "callback") == 0)
    Callback();
}

int main(int Count, char **Arguments) {
  int Rank;
  MPI_Init(&Count, &Arguments);
  MPI_Comm_rank(MPI_COMM_WORLD, &Rank);
  if (Rank == 2)
    misbehave(Arguments[1]);
  MPI_Barrier(MPI_COMM_WORLD);
  return MPI_Finalize();
}
