// Reductions give the same bits whoever shares a warp, and whether or not they
// come in step. Ranks that wait in company never hold each other up for good.
//
// RUN: mpi2gpu -O2 %s -o %t
// RUN: run-everywhere -np 77 %t > %t.expected
// RUN: FileCheck %s < %t.expected
// RUN: env MPI2GPU_SIM_RACES=1 rv1run --device sim -np 77 \
// RUN:   --threads-per-block 39 %t | diff %t.expected -

// CHECK: digest {{[0-9a-f]+}}, 0 wrong

#include <mpi.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static int Rank, Size, Wrong;
static uint64_t Digest;

static void note(const void *Result, size_t Bytes) {
  uint64_t Bits = 0;
  memcpy(&Bits, Result, Bytes);
  Digest = Digest * 1000003 + Bits;
}

// Composes the maps x -> ax + b, which do not commute.
static void compose(void *In, void *InOut, int *Count, MPI_Datatype *Type) {
  const unsigned *First = In;
  unsigned *Second = InOut;
  Second[1] += Second[0] * First[1];
  Second[0] *= First[0];
}

static void reduce(MPI_Comm Comm, MPI_Op Compose) {
  const double Third = (Rank % 2 ? 1e9 : 1) / (Rank + 3.0);
  double Doubles[3] = {Third, -Third, 1 / Third}, Double = Third;
  float Sum = (float)Third, Product = 1 + 1.0F / (float)(Rank + 7);
  signed char Least = (signed char)(Rank * 37 + 5);
  unsigned Map[2] = {2 * Rank + 3, Rank};
  MPI_Allreduce(MPI_IN_PLACE, &Double, 1, MPI_DOUBLE, MPI_SUM, Comm);
  MPI_Allreduce(MPI_IN_PLACE, &Sum, 1, MPI_FLOAT, MPI_SUM, Comm);
  MPI_Allreduce(MPI_IN_PLACE, &Product, 1, MPI_FLOAT, MPI_PROD, Comm);
  MPI_Allreduce(MPI_IN_PLACE, &Least, 1, MPI_SIGNED_CHAR, MPI_MIN, Comm);
  MPI_Allreduce(MPI_IN_PLACE, Doubles, 3, MPI_DOUBLE, MPI_SUM, Comm);
  MPI_Allreduce(MPI_IN_PLACE, Map, 1, MPI_2INT, Compose, Comm);
  Wrong += Doubles[0] != Double;
  note(&Double, sizeof Double);
  note(&Sum, sizeof Sum);
  note(&Product, sizeof Product);
  note(&Least, sizeof Least);
  note(&Doubles[2], sizeof Doubles[2]);
  note(Map, sizeof Map);
}

static void pipeline(void) {
  int Token = 0;
  MPI_Request Pending;
  MPI_Irecv(&Token, 1, MPI_INT, Rank ? Rank - 1 : MPI_PROC_NULL, 0,
            MPI_COMM_WORLD, &Pending);
  MPI_Wait(&Pending, MPI_STATUS_IGNORE);
  Wrong += Token++ != Rank;
  MPI_Ssend(&Token, 1, MPI_INT, Rank + 1 < Size ? Rank + 1 : MPI_PROC_NULL, 0,
            MPI_COMM_WORLD);
}

// Rank 0 reaches the barrier only if those in it keep the scan going.
static void progressInBarrier(void) {
  MPI_Comm Reversed;
  MPI_Request Pending;
  int One = 1, Count = 0;
  MPI_Comm_split(MPI_COMM_WORLD, 0, -Rank, &Reversed);
  MPI_Iscan(&One, &Count, 1, MPI_INT, MPI_SUM, Reversed, &Pending);
  if (Rank != 0)
    MPI_Barrier(MPI_COMM_WORLD);
  // NOLINTNEXTLINE(clang-analyzer-optin.mpi.MPI-Checker): it lacks MPI_Iscan
  MPI_Wait(&Pending, MPI_STATUS_IGNORE);
  if (Rank == 0)
    MPI_Barrier(MPI_COMM_WORLD);
  Wrong += Count != Size - Rank;
  MPI_Comm_free(&Reversed);
}

int main(int Count, char **Arguments) {
  MPI_Init(&Count, &Arguments);
  MPI_Comm_rank(MPI_COMM_WORLD, &Rank);
  MPI_Comm_size(MPI_COMM_WORLD, &Size);
  MPI_Op Compose;
  MPI_Op_create(compose, 0, &Compose);

  const int Colours[] = {0, Rank / 23, Rank < 13, Rank % 3, Rank * Rank % 5};
  for (size_t Index = 0; Index < sizeof Colours / sizeof *Colours; Index++) {
    MPI_Comm Part;
    MPI_Comm_split(MPI_COMM_WORLD, Colours[Index], 0, &Part);
    reduce(Part, Compose);
    MPI_Comm_free(&Part);
  }
  pipeline();
  reduce(MPI_COMM_WORLD, Compose);
  progressInBarrier();

  MPI_Allreduce(MPI_IN_PLACE, &Digest, 1, MPI_UINT64_T, MPI_SUM,
                MPI_COMM_WORLD);
  MPI_Allreduce(MPI_IN_PLACE, &Wrong, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  if (Rank == 0)
    printf("digest %lx, %d wrong\n", Digest, Wrong);
  MPI_Op_free(&Compose);
  return MPI_Finalize();
}
