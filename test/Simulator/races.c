// A race reaches the user with both ranks and both source lines.
//
// RUN: mpi2gpu -O2 -g %s -o %t
// RUN: env MPI2GPU_SIM_RACES=1 rv1run --device sim -np 2 %t fenced | FileCheck %s --check-prefix FENCED
// RUN: env MPI2GPU_SIM_RACES=1 not rv1run --device sim -np 2 %t 2>&1 | FileCheck %s
//
// So does one in the runtime, once its PTX has been weakened.
//
// DEFINE: %{run} = > %t.weak && chmod +x %t.weak && env MPI2GPU_SIM_RACES=1 not rv1run --device sim -np 2 %t.weak fenced 2>&1
// RUN: env LC_ALL=C sed 's/st.release.gpu/st.relaxed.gpu/' %t %{run} | FileCheck %s --check-prefix RELAXED
// RUN: env LC_ALL=C sed 's/st.release.sys/st.release.gpu/' %t %{run} | FileCheck %s --check-prefix NARROWED
// RELAXED: data race
// NARROWED: race with the host: {{.*}} needs system scope

#include <mpi.h>
#include <stdio.h>

int main(int Count, char **Arguments) {
  int Rank, *Shared, Unit;
  MPI_Aint Size;
  MPI_Win Window;
  MPI_Init(&Count, &Arguments);
  MPI_Comm_rank(MPI_COMM_WORLD, &Rank);
  MPI_Win_allocate_shared(2 * sizeof(int), sizeof(int), MPI_INFO_NULL,
                          MPI_COMM_WORLD, &Shared, &Window);
  MPI_Win_shared_query(Window, 0, &Size, &Unit, &Shared);
  volatile int *Ready = Shared + 1;
  if (Rank == 0)
    *Ready = 0;
  MPI_Win_lock_all(MPI_MODE_NOCHECK, Window);
  MPI_Barrier(MPI_COMM_WORLD);

  if (Rank == 0) {
    // CHECK: rank 1: {{.*}}load of 4 bytes at 0x{{.*}}: data race: rank 0 has released nothing since
    // CHECK-NEXT: the earlier access is the store of 4 bytes by rank 0
    // CHECK-NEXT: races.c:[[@LINE+1]],
    *Shared = 42;
    if (Count > 1)
      MPI_Win_sync(Window);
    *Ready = 1;
    while (*Ready == 1) {
    }
  } else {
    while (!*Ready) {
    }
    MPI_Win_sync(Window);
    // FENCED: got 42
    // CHECK-NEXT: the later one is
    // CHECK-NEXT: races.c:[[@LINE+1]],
    printf("got %d\n", *Shared);
    *Ready = 2;
  }
  MPI_Win_unlock_all(Window);
  MPI_Win_free(&Window);
  return MPI_Finalize();
}
