#include <mpi.h>

struct Job {
  Job() { MPI_Init(nullptr, nullptr); }
  ~Job() { MPI_Finalize(); }
};

int main() {
  Job job;
  return MPI_Barrier(MPI_COMM_WORLD);
}
