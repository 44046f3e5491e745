// A crash on the CPU names the calls that led to it, as far as they can be
// found.
//
// RUN: mpi2gpu -O1 -g --targets=cpu %s -o %t
// DEFINE: %{crash} = not rv1run -np 3 --device cpu %t
// RUN: %{crash} library 2>&1 | FileCheck %s --check-prefixes=CHECK,LIBRARY
// RUN: %{crash} buffer 2>&1 | FileCheck %s --check-prefixes=CHECK,BUFFER
// RUN: %{crash} division 2>&1 | FileCheck %s --check-prefix=DIVISION
//
// With no stack to walk, or no addr2line, the rank is still named.
// RUN: %{crash} jump 2>&1 | FileCheck %s --check-prefixes=CHECK,LOST
// RUN: not env PATH= MPI2GPU_NP=3 MPI2GPU_DEVICE=cpu %t library 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LOST
//
// CHECK: rv1run: rank 1: access to the invalid address 0x{{[0-9a-f]+}}
// LOST-SAME: ; to see where, {{.*}} gdb
// LOST-NEXT: an unfinished line

#include <mpi.h>
#include <stdio.h>
#include <string.h>

static char *volatile Nowhere = (char *)8;
static void (*volatile Nothing)(void);
static volatile int Zero, Result;

static inline __attribute__((always_inline)) void measure(void) {
  // LIBRARY-NEXT: {{^}}    in {{.*(strlen|libc)}}
  // LIBRARY-NEXT: called from measure (crashes.c:[[@LINE+1]])
  Result = (int)strlen(Nowhere);
}

__attribute__((noinline)) static void crash(const char *Way) {
  // LIBRARY-NEXT: called from crash (crashes.c:[[@LINE+2]])
  if (strcmp(Way, "library") == 0)
    measure();
  // BUFFER: {{in|called from}} crash (crashes.c:[[@LINE+2]])
  if (strcmp(Way, "buffer") == 0)
    MPI_Send(Nowhere, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
  // DIVISION: rank 1: integer division by zero
  // DIVISION-NEXT: in crash (crashes.c:[[@LINE+2]])
  if (strcmp(Way, "division") == 0)
    Result = Result / Zero;
  if (strcmp(Way, "jump") == 0)
    Nothing();
  Result = 0;
}

int main(int Count, char **Arguments) {
  int Rank;
  MPI_Init(&Count, &Arguments);
  MPI_Comm_rank(MPI_COMM_WORLD, &Rank);
  if (Rank == 1) {
    printf("an unfinished line");
    // LIBRARY-NEXT: called from main (crashes.c:[[@LINE+2]])
    // LIBRARY-NEXT: an unfinished line
    crash(Arguments[1]);
  }
  return MPI_Finalize();
}
