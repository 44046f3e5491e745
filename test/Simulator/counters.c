// What a send of 4 MiB costs, in the simulator's counters.
//
// RUN: mpi2gpu --targets=gpu -O2 %s -o %t
// RUN: env MPI2GPU_SIM_COUNTERS=%t.without rv1run --device sim -np 2 %t
// RUN: env MPI2GPU_SIM_COUNTERS=%t.with rv1run --device sim -np 2 %t send
// RUN: awk -F, -f %S/Inputs/cost-of-send.awk %t.without %t.with
//
// RUN: env MPI2GPU_SIM_COUNTERS=%t.without rv1run --device sim --devices 2 -np 2 %t
// RUN: env MPI2GPU_SIM_COUNTERS=%t.with rv1run --device sim --devices 2 -np 2 %t send
// RUN: awk -F, -f %S/Inputs/cost-of-send.awk %t.without %t.with
//
// RUN: env MPI2GPU_SIM_COUNTERS=%t/none not rv1run --device sim -np 2 %t 2>&1 | FileCheck %s
// CHECK: cannot write '{{.*}}none'; set MPI2GPU_SIM_COUNTERS

#include <mpi.h>
#include <stdlib.h>

int main(int Count, char **Arguments) {
  enum { Size = 4 << 20 };
  int Rank, Arrived = 1;
  MPI_Init(&Count, &Arguments);
  MPI_Comm_rank(MPI_COMM_WORLD, &Rank);
  char *Data = malloc(Size);
  Data[0] = Data[Size - 1] = (char)Rank;
  if (Count > 1 && Rank == 0) {
    MPI_Send(Data, Size, MPI_CHAR, 1, 0, MPI_COMM_WORLD);
  } else if (Count > 1) {
    MPI_Recv(Data, Size, MPI_CHAR, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    Arrived = !Data[0] && !Data[Size - 1];
  }
  MPI_Finalize();
  return !Arrived;
}
