/* writes MODE [FILE]: writes where nothing can be written, and says on stderr
   what the last rank was told. */
#include <errno.h>
#include <fcntl.h>
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define EXPECT(failure) say(#failure, (errno = 0, failure))

static void say(const char *failure, int happened) {
  fprintf(stderr, "%s: %s\n", failure, happened ? strerror(errno) : "no");
}

static void write_file(const char *path) {
  static char block[1 << 16];
  FILE *file = fopen(path, "w");
  fprintf(file, "%s\n", path);
  EXPECT(fflush(file) == EOF);
  EXPECT(fwrite(block, sizeof block, 1, file) == 0);
  fputs("last", file);
  EXPECT(fclose(file) == EOF);
  EXPECT(write(open(path, O_WRONLY), block, 1) < 0);

  MPI_File shared;
  MPI_Request request;
  int classes[3];
  MPI_File_open(MPI_COMM_SELF, path, MPI_MODE_WRONLY, MPI_INFO_NULL, &shared);
  MPI_Error_class(MPI_File_write(shared, block, 1, MPI_INT, MPI_STATUS_IGNORE),
                  &classes[0]);
  MPI_Error_class(
      MPI_File_write_at_all(shared, 8, block, 1, MPI_INT, MPI_STATUS_IGNORE),
      &classes[1]);
  int code = MPI_File_iwrite(shared, block, 1, MPI_INT, &request);
  MPI_Error_class(code ? code : MPI_Wait(&request, MPI_STATUS_IGNORE),
                  &classes[2]);
  for (int i = 0; i < 3; i++)
    fprintf(stderr, "MPI_ERR_NO_SPACE: %d\n", classes[i] == MPI_ERR_NO_SPACE);
  MPI_File_close(&shared);
}

/* As careful programs do, it looks only when it flushes and closes. */
static void write_stdout(void) {
  printf("%d\n", 1);
  EXPECT(fflush(stdout) == EOF);
  puts("2");
  EXPECT(fflush(NULL) == EOF);
  puts("3");
  EXPECT(fclose(stdout) == EOF);
}

static void fill_pipe(void) {
  while (printf("%4000d\n", 0) > 0) {
  }
  perror("printf");
}

int main(int argc, char **argv) {
  int rank, size;
  sigset_t pipe;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  const char *mode = rank == size - 1 ? argv[1] : "";

  if (!strcmp(mode, "file"))
    write_file(argv[2]);
  if (!strcmp(mode, "stdout"))
    write_stdout();
  if (!strcmp(mode, "unfinished"))
    printf("no newline");

  /* The choice of another rank changes nothing. */
  if (!strcmp(mode, "ignore-pipe") || rank == 0)
    signal(SIGPIPE, SIG_IGN);
  MPI_Barrier(MPI_COMM_WORLD);
  sigemptyset(&pipe);
  sigaddset(&pipe, SIGPIPE);
  if (!strcmp(mode, "block-pipe"))
    sigprocmask(SIG_BLOCK, &pipe, NULL);
  if (strstr(mode, "pipe"))
    fill_pipe();
  return MPI_Finalize();
}
