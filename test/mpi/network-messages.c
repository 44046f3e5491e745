// Collectives combine on each device first, so what crosses the network does
// not grow with the ranks. Open MPI counts the messages. Three processes send
// four for an allreduce or a barrier and two for a broadcast, so 100 rounds
// take 1,400, and a few more to start, to end and to return credit.
//
// REQUIRES: transport
// RUN: mpi2gpu --targets=cpu -O2 %s -o %t
// RUN: for ranks in 3 600; do \
// RUN:   rm -rf %t.counts && mkdir %t.counts && \
// RUN:   env OMPI_MCA_pml=ob1,monitoring OMPI_MCA_pml_monitoring_enable=1 \
// RUN:     OMPI_MCA_pml_monitoring_enable_output=3 \
// RUN:     OMPI_MCA_pml_monitoring_filename=%t.counts/process \
// RUN:     rv1run --device cpu --host localhost,localhost,localhost -np $ranks %t && \
// RUN:   awk '$1 == "E" { sent += $6 } END { print sent, "messages" }' %t.counts/*; \
// RUN: done | FileCheck %s
// CHECK-COUNT-2: {{^1[1-7][0-9][0-9]}} messages

#include <mpi.h>

int main(void) {
  double Numbers[64] = {0};
  MPI_Init(0, 0);
  for (int Round = 0; Round < 100; ++Round) {
    MPI_Allreduce(MPI_IN_PLACE, Numbers, 1, MPI_DOUBLE, MPI_SUM,
                  MPI_COMM_WORLD);
    MPI_Allreduce(MPI_IN_PLACE, Numbers, 64, MPI_DOUBLE, MPI_SUM,
                  MPI_COMM_WORLD);
    MPI_Bcast(Numbers, 64, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    MPI_Barrier(MPI_COMM_WORLD);
  }
  MPI_Finalize();
}
