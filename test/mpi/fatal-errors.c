// What the user reads when a mistake ends the job.
//
// RUN: mpi2gpu -O2 %s -o %t
// RUN: for device in cpu sim; do \
// RUN:   for mistake in early rank cut call root size abort late; do \
// RUN:     rv1run --device $device -np 4 %t $mistake 2>&1 || echo "status $?"; \
// RUN:   done | FileCheck %s || exit; \
// RUN: done

#include <mpi.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD
#define MAKES(Mistake) (strcmp(Arguments[1], Mistake) == 0)

int main(int Count, char **Arguments) {
  int Rank, Data[8] = {0};
  // CHECK: MPI_Comm_rank: called before MPI_Init
  // CHECK: status 16
  if (!MAKES("early"))
    MPI_Init(&Count, &Arguments);
  MPI_Comm_rank(WORLD, &Rank);
  const int IsOdd = Rank == 2;

  // CHECK: rank 2{{.*}}MPI_Send: destination 99 is outside 0 to 3, for communicator size 4 (MPI_ERR_RANK)
  // CHECK: status 6
  if (MAKES("rank") && IsOdd)
    MPI_Send(Data, 1, MPI_INT, 99, 0, WORLD);

  // CHECK: rank 2{{.*}}MPI_Recv: {{.*}} from rank 1 with tag 5 has 32 bytes, {{.*}} room for 8 (MPI_ERR_TRUNCATE)
  // CHECK: status 15
  if (MAKES("cut") && Rank == 1)
    MPI_Send(Data, 8, MPI_INT, 2, 5, WORLD);
  if (MAKES("cut") && IsOdd)
    MPI_Recv(Data, 2, MPI_INT, 1, 5, WORLD, MPI_STATUS_IGNORE);

  // CHECK: mismatched collectives: {{.*}}rank 2 is in MPI_Bcast
  // CHECK: status 1{{$}}
  if (MAKES("call") && IsOdd)
    MPI_Bcast(Data, 1, MPI_INT, 0, WORLD);

  // CHECK: rank 2 is in MPI_Bcast{{.*}} with another root
  // CHECK: status 1{{$}}
  if (MAKES("root"))
    MPI_Bcast(Data, 1, MPI_INT, IsOdd, WORLD);

  // CHECK: rank 2 is in MPI_Allreduce{{.*}} with another amount of data
  // CHECK: status 1{{$}}
  if (MAKES("size"))
    MPI_Allreduce(Data, Data + 4, 1 + IsOdd, MPI_INT, MPI_SUM, WORLD);

  // CHECK: rank 2{{.*}}MPI_Abort
  // CHECK: status 7
  if (MAKES("abort") && IsOdd)
    MPI_Abort(WORLD, 7);

  // CHECK: rank 2{{.*}}MPI_Barrier: called after MPI_Finalize
  // CHECK: status 16
  MPI_Finalize();
  return MAKES("late") && IsOdd ? MPI_Barrier(WORLD) : 0;
}
