#include "check.h"

int main(void) {
  begin();
  static int numbers[1000];
  MPI_Request plan;
  MPI_Allreduce_init(MPI_IN_PLACE, numbers, 1000, MPI_INT, MPI_SUM, WORLD, MPI_INFO_NULL, &plan);
  MPI_Request_free(&plan);
  return end();
}
