/* limits MODE: goes to a limit of docs/limits.md and one past it, or gives the
   host a pointer that leads nowhere. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SHOW(call) show(#call, call)

static void show(const char *call, int code) {
  int class;
  MPI_Error_class(code, &class);
  printf("%s: %s\n", call,
         class == MPI_SUCCESS          ? "done"
         : class == MPI_ERR_COUNT      ? "count"
         : class == MPI_ERR_TAG        ? "tag"
         : class == MPI_ERR_ARG        ? "argument"
         : class == MPI_ERR_INFO_KEY   ? "key"
         : class == MPI_ERR_INFO_VALUE ? "value"
                                       : "other");
}

static const char *letters(int count) {
  static char text[2048];
  memset(text, 'x', sizeof text - 1);
  return text + sizeof text - 1 - count;
}

static void within_a_rank(void) {
  const MPI_Comm self = MPI_COMM_SELF;
  const int nobody = MPI_PROC_NULL;
  MPI_Datatype gibibyte, exbibyte, type;
  MPI_Status status;
  MPI_Info info;
  char a = 0, b;
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  MPI_Comm_set_errhandler(self, MPI_ERRORS_RETURN);

  MPI_Sendrecv(&a, 1, MPI_CHAR, 0, INT_MAX, &b, 1, MPI_CHAR, 0, MPI_ANY_TAG,
               self, &status);
  printf("largest tag: %d\n", status.MPI_TAG);
  SHOW(MPI_Send(&a, 1, MPI_CHAR, 0, INT_MIN, self));

  MPI_Type_contiguous(1 << 30, MPI_CHAR, &gibibyte);
  MPI_Type_contiguous(1 << 30, gibibyte, &exbibyte);
  MPI_Type_commit(&exbibyte);
  SHOW(MPI_Type_contiguous(7, exbibyte, &type));
  SHOW(MPI_Type_contiguous(8, exbibyte, &type));
  SHOW(MPI_Send(&a, 4, exbibyte, nobody, 0, self));
  SHOW(MPI_Send(&a, 5, exbibyte, nobody, 0, self));
  /* The product of these wraps round to 0. */
  SHOW(MPI_Send(&a, 16, exbibyte, 0, 0, self));
  SHOW(MPI_Bcast(&a, 16, exbibyte, 0, self));
  SHOW(MPI_Allgather(&a, 16, exbibyte, &b, 16, exbibyte, self));

  MPI_Info_create(&info);
  SHOW(MPI_Info_set(info, letters(255), letters(1023)));
  SHOW(MPI_Info_set(info, letters(256), "x"));
  SHOW(MPI_Info_set(info, "x", letters(1024)));

  printf("last descriptor: %d\n", dup2(1, 65535));
  printf("past it: %d\n", dup2(1, 65536) < 0 && errno == EBADF);
}

static void use_all_descriptors(const char *path) {
  for (int descriptor = 3; descriptor < 65536; descriptor++)
    dup2(0, descriptor);
  if (open(path, O_WRONLY | O_TRUNC) < 0)
    perror("open");
}

static void use_all_handles(void) {
  MPI_Info info;
  for (int held = 0;; held++) {
    if (held >= 4194303)
      printf("%d held\n", held);
    MPI_Info_create(&info);
  }
}

static void pass(const void *from, void *to, int count, int rank) {
  if (rank == 0)
    MPI_Send(from, count, MPI_CHAR, 1, 0, MPI_COMM_WORLD);
  else
    MPI_Recv(to, count, MPI_CHAR, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

int main(int argc, char **argv) {
  char *volatile nowhere = (char *)4096;
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  const char *mode = argv[1];

  if (!strcmp(mode, "rank"))
    within_a_rank();
  if (!strcmp(mode, "descriptors"))
    use_all_descriptors(argv[2]);
  if (!strcmp(mode, "handles"))
    use_all_handles();
  if (!strcmp(mode, "write") && rank == 1)
    write(1, nowhere, 100);
  if (!strcmp(mode, "read") && rank == 1)
    read(open(argv[0], O_RDONLY), nowhere, 100);
  /* Far more than the executable holds after a string of its own. */
  if (!strcmp(mode, "send"))
    pass("short", malloc(INT_MAX), INT_MAX, rank);
  if (!strcmp(mode, "receive"))
    pass(malloc(1 << 20), nowhere, 1 << 20, rank);
  return MPI_Finalize();
}
