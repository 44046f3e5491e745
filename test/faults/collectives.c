// Ranks that disagree about a collective, and work that is left at the end.
// The last of the ranks is the odd one, and has a device to itself or half of
// one.
//
// RUN: mpi2gpu -O2 %s -o %t
// RUN: places=('cpu' 'sim --threads-per-block 32' 'sim --devices 2' \
// RUN:         %if transport %{ 'cpu --host localhost:1,localhost:1,localhost:1' %})
// DEFINE: %{name} =
// DEFINE: %{check} = for place in "${places[@]}"; do \
// DEFINE:   { timeout 120 rv1run -np 3 --device $place %t %{name} 2>&1 && echo "status 0" || echo "status $?"; } | \
// DEFINE:   FileCheck %s --check-prefix=%{name} || exit 1; done

#include <mpi.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD

static const char *Mistake;
static int Rank, Size, IsOdd;
static int In[4096], Out[64];
static MPI_Request Request;

static int makes(const char *Name) { return strcmp(Mistake, Name) == 0; }

static void disagreeAtOnce(void) {
  // REDEFINE: %{name} = CALL
  // RUN: %{check}
  // CALL: mismatched collectives: rank {{.}} is in {{.*(MPI_Allreduce|a reduction)}}
  // CALL-DAG: ranks 0-1: in MPI_Barrier at collectives.c:[[@LINE+6]]
  // CALL-DAG: rank 2: in MPI_Allreduce at collectives.c:[[@LINE+3]]
  // CALL: status 1
  if (makes("CALL") && IsOdd)
    MPI_Allreduce(In, Out, 1, MPI_INT, MPI_SUM, WORLD);
  else if (makes("CALL"))
    MPI_Barrier(WORLD);

  // REDEFINE: %{name} = ROOT
  // RUN: %{check}
  // ROOT: rank {{.}} is in MPI_Reduce with another root ({{2, not 0|0, not 2}})
  // ROOT: status 1
  if (makes("ROOT"))
    MPI_Reduce(In, Out, 1, MPI_INT, MPI_SUM, IsOdd ? 2 : 0, WORLD);

  // REDEFINE: %{name} = SIZE
  // RUN: %{check}
  // SIZE: MPI_Allreduce with another amount of data ({{4 bytes, not 8|8 bytes, not 4}})
  // SIZE: status 1
  if (makes("SIZE"))
    MPI_Allreduce(In, Out, 1 + IsOdd, MPI_INT, MPI_SUM, WORLD);

  // REDEFINE: %{name} = TYPE
  // RUN: %{check}
  // TYPE: MPI_Allreduce with another datatype
  // TYPE: status 1
  if (makes("TYPE"))
    MPI_Allreduce(In, Out, 1, IsOdd ? MPI_FLOAT : MPI_INT, MPI_SUM, WORLD);

  // REDEFINE: %{name} = SHORT
  // RUN: %{check}
  // SHORT: warning: MPI_Gather: mismatched collectives: a block of 4 bytes was sent where 8 were expected
  // SHORT-NEXT: status 0
  for (int Round = 0; makes("SHORT") && Round < 3; ++Round)
    MPI_Gather(In, 2 - IsOdd, MPI_INT, Out, 2, MPI_INT, 0, WORLD);
}

/// These run as schedules, whose messages would fit each other.
static void disagreeInMessages(void) {
  // REDEFINE: %{name} = SCAN
  // RUN: %{check}
  // SCAN: rank 2 is in MPI_Scan with another operator
  // SCAN: status 1
  if (makes("SCAN"))
    MPI_Scan(In, Out, 1, MPI_INT, IsOdd ? MPI_MAX : MPI_SUM, WORLD);

  // REDEFINE: %{name} = NONBLOCKING
  // RUN: %{check}
  // NONBLOCKING: rank 2 is in a reduction while rank 0 is in MPI_Igather.
  // NONBLOCKING: status 1
  if (makes("NONBLOCKING") && IsOdd)
    MPI_Ireduce(In, Out, 1, MPI_INT, MPI_SUM, 0, WORLD, &Request);
  else if (makes("NONBLOCKING"))
    MPI_Igather(In, 1, MPI_INT, Out, 1, MPI_INT, 0, WORLD, &Request);

  // REDEFINE: %{name} = PERSISTENT
  // RUN: %{check}
  // PERSISTENT: is in MPI_Allreduce_init with another operator
  // PERSISTENT: status 1
  if (makes("PERSISTENT"))
    MPI_Allreduce_init(In, Out, 1, MPI_INT, IsOdd ? MPI_MAX : MPI_SUM, WORLD,
                       MPI_INFO_NULL, &Request);

  // Every rank only sends.
  // REDEFINE: %{name} = ROOTS
  // RUN: %{check}
  // ROOTS: warning: left unfinished at MPI_Finalize:
  // ROOTS-NEXT: 6 messages of mismatched collectives, never received by ranks 0-2; rank 0 has 4 bytes that rank {{[12]}} sent in a scatter
  // ROOTS-NEXT: status 0
  if (makes("ROOTS"))
    MPI_Iscatter(In, 1, MPI_INT, Out, 1, MPI_INT, Rank, WORLD, &Request);
  MPI_Wait(&Request, MPI_STATUS_IGNORE);
}

// NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker)
static void leaveWork(void) {
  // REDEFINE: %{name} = LEFTOVERS
  // RUN: %{check}
  // LEFTOVERS: rv1run: warning: left unfinished at MPI_Finalize:
  // LEFTOVERS-NEXT: 4 messages never received by ranks 0-2; rank 0 has 8 bytes from source 2 with tag 7, on MPI_COMM_WORLD
  // LEFTOVERS-NEXT: 2 requests never completed by rank 1; rank 1 has one from MPI_Irecv at collectives.c:[[@LINE+5]]
  // LEFTOVERS-NEXT: status 5
  if (makes("LEFTOVERS")) {
    MPI_Send(In, 2, MPI_INT, (Rank + 1) % Size, 7, WORLD);
    if (Rank == 1) {
      MPI_Irecv(Out, 1, MPI_INT, 0, 8, WORLD, &Request);
      MPI_Isend(In, 4096, MPI_INT, 2, 9, WORLD, &Request);
    }
  }

  // The standard allows all of this.
  // REDEFINE: %{name} = TIDY
  // RUN: %{check}
  // TIDY-NOT: {{.}}
  // TIDY: status 0
  if (makes("TIDY")) {
    MPI_Isend(In, 4096, MPI_INT, (Rank + 1) % Size, 0, WORLD, &Request);
    MPI_Request_free(&Request);
    MPI_Isend(In, 1, MPI_INT, (Rank + 1) % Size, 1, WORLD, &Request);
    MPI_Cancel(&Request);
    MPI_Wait(&Request, MPI_STATUS_IGNORE);
    static int Received[4096];
    MPI_Recv_init(Received, 4096, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, &Request);
    MPI_Start(&Request);
    MPI_Wait(&Request, MPI_STATUS_IGNORE);
  }
}
// NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)

// What every rank says, each with its own numbers, is printed once.
// RUN: crowds=('100000 --device cpu' '256 --device sim' \
// RUN:         %if transport %{ '3000 --device cpu --host localhost,localhost,localhost' %})
// RUN: for crowd in "${crowds[@]}"; do \
// RUN:   not rv1run -np $crowd %t CROWD 2>&1 | FileCheck %s --check-prefix=CROWD --implicit-check-not=rv1run || exit 1; done
// CROWD-DAG: rv1run: rank {{[0-9]+}}: warning: cannot allocate
// CROWD-DAG: rv1run: rank {{[0-9]+}}: MPI_Send: destination {{[0-9]+}} is outside
static void failTogether(void) {
  void *volatile Block = malloc(((size_t)1 << 50) + Rank);
  free(Block);
  MPI_Barrier(WORLD);
  MPI_Send(In, 1, MPI_INT, Size + Rank, 0, WORLD);
}

int main(int Count, char **Arguments) {
  MPI_Init(&Count, &Arguments);
  MPI_Comm_rank(WORLD, &Rank);
  MPI_Comm_size(WORLD, &Size);
  Mistake = Arguments[1];
  IsOdd = Rank == Size - 1;
  Request = MPI_REQUEST_NULL;
  MPI_Barrier(WORLD);
  disagreeAtOnce();
  disagreeInMessages();
  leaveWork();
  if (makes("CROWD"))
    failTogether();
  MPI_Finalize();
  return makes("LEFTOVERS") && IsOdd ? 5 : 0;
}
