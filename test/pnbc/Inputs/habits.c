/* Blocking allreduces that repeat, with other buffers each time, and in more
 * shapes than the component remembers. */
#include "check.h"

static void sum(int count, int step, MPI_Comm comm) {
  int members, in[40], out[40];
  MPI_Comm_size(comm, &members);
  int *from = in + step % 7, *to = out + step % 5;
  for (int k = 0; k < count; k++)
    from[k] = to[k] = step + k;
  MPI_Allreduce(count % 2 ? MPI_IN_PLACE : from, to, count, MPI_INT, MPI_SUM, comm);
  for (int k = 0; k < count; k++)
    CHECK(to[k] == members * (step + k));
}

int main(void) {
  begin();
  for (int count = 1; count < 24; count++)
    for (int step = 0; step < 12; step++) {
      sum(count, step, WORLD);
      sum(30, step, WORLD);
    }
  /* The last is still there when the MPI ends. */
  for (int turn = 0; turn < 3; turn++) {
    MPI_Comm half;
    MPI_Comm_split(WORLD, rank == turn, rank, &half);
    for (int step = 0; step < 12; step++)
      sum(2, step, half);
    if (turn < 2)
      MPI_Comm_free(&half);
  }
  return end();
}
