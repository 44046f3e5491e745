/* hosts NAME: a job whose ranks never talk to each other, for the tests of
   launching. Every rank does what NAME says. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv) {
  int rank, size;
  const char *name = argv[1];
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  if (!strcmp(name, "where")) {
    const char *host = getenv("STAND_IN_HOST");
    printf("%d of %d in process %s on %s\n", rank, size,
           getenv("OMPI_COMM_WORLD_RANK"), host ? host : "this host");
  }
  for (int line = 0; !strcmp(name, "lines") && line < 40; line++) {
    for (int piece = 0; piece < 100; piece++)
      printf("%0*d", 100 + 200 * (line == 7), 0);
    printf(" %d\n", rank);
  }
  if (!strcmp(name, "wait")) {
    printf("unfinished %d;", rank);
    /* The tests wait for these lines. Each comes after the rank's stdout. */
    fprintf(stderr, "%d waits in %s\n", rank, getenv("PROCESS_ID"));
    sleep(300);
  }
  return MPI_Finalize();
}
