// What has no native counterpart: many ranks in one process.
// RUN: mpi2gpu -O1 %s -o %t 2>&1 | FileCheck %s --check-prefix=BUILD
// RUN: rm -rf %t.files && mkdir %t.files && cd %t.files

// RUN: run-everywhere -np 4 %t own | FileCheck %s --check-prefix=DONE
// RUN: run-everywhere -np 2 %t clocks | FileCheck %s --check-prefix=DONE
// DONE: done

// More files than descriptors, left for exit to flush.
// RUN: (ulimit -n 64 && rv1run --device cpu -np 2000 %t many) | FileCheck %s --check-prefix=DONE
// RUN: cat out.* | sort -u | count 4000
// RUN: rm out.*
// RUN: (ulimit -n 64 && rv1run --device sim -np 70 %t many) | FileCheck %s --check-prefix=DONE
// RUN: cat out.* | sort -u | count 140

// Rank 0 alone has stdin. Nothing comes until another rank has made a file.
// RUN: (until [ -e go ]; do sleep 0.05; done; seq 100000) | rv1run --device cpu --workers 1 -np 2 %t input | FileCheck %s -DSUM=5000050000
// RUN: rm go
// RUN: (until [ -e go ]; do sleep 0.05; done; seq 2000) | rv1run --device sim -np 2 %t input | FileCheck %s -DSUM=2001000
// CHECK-DAG: rank 0 read [[SUM]]
// CHECK-DAG: rank 1 read 0

// RUN: rv1run --device cpu -np 3 %t unsupported 2>&1 >/dev/null | FileCheck %s --check-prefix=ENOSYS
// ENOSYS: system cannot work in a rank, and fails with ENOSYS
// ENOSYS-NOT: system cannot

// RUN: (rv1run --device cpu -np 2 %t assert || echo "status $?") 2>&1 | FileCheck %s --check-prefixes=ABORT,ASSERT
// RUN: (rv1run --device sim -np 2 %t assert || echo "status $?") 2>&1 | FileCheck %s --check-prefixes=ABORT,ASSERT
// RUN: (rv1run --device cpu -np 2 %t abort || echo "status $?") 2>&1 | FileCheck %s --check-prefix=ABORT
// ABORT-DAG: an unfinished line
// ABORT-DAG: ranks.c.tmp: rank 1: Numerical argument out of domain
// ABORT-DAG: status 134

#include <assert.h>
#include <err.h>
#include <errno.h>
#include <mpi.h>
#include <omp.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

static int rank;

/// The library must not mistake these for its own.
int close(int descriptor) { abort(); }
ssize_t write(int descriptor, const void *data, size_t size) { abort(); }

static void ownState(void) {
  char folder[16], path[4096];
  sprintf(folder, "in%d", rank);
  mkdir(folder, 0700);
  assert(chdir(folder) == 0 && setenv("FOLDER", folder, 1) == 0);
  getenv("PATH")[0] = 'a' + rank;
  umask(rank);
  errno = 1000 + rank;
  MPI_Barrier(MPI_COMM_WORLD);
  assert(*(volatile int *)&errno == 1000 + rank);
  assert(strcmp(strrchr(getcwd(path, sizeof path), '/') + 1, folder) == 0);
  assert(strcmp(getenv("FOLDER"), folder) == 0);
  assert(getenv("PATH")[0] == 'a' + rank && umask(0) == (mode_t)rank);

  int first = getpid();
  MPI_Bcast(&first, 1, MPI_INT, 0, MPI_COMM_WORLD);
  assert(getpid() > 0 && (getpid() == first) == (rank == 0));
  struct utsname names;
  assert(uname(&names) == 0 && gethostname(path, sizeof path) == 0);
  assert(strcmp(names.nodename, path) == 0);
  assert(omp_get_max_threads() == 1 && omp_get_thread_num() == 0);
}

static long nanosecondsOn(clockid_t clock) {
  struct timespec now;
  assert(clock_gettime(clock, &now) == 0);
  return now.tv_sec * 1000000000 + now.tv_nsec;
}

/// Only lower bounds, which hold however slow the machine is.
static void clocks(void) {
  long wall = nanosecondsOn(CLOCK_REALTIME);
  long steady = nanosecondsOn(CLOCK_MONOTONIC);
  assert(usleep(1000) == 0);
  assert(nanosleep(&(struct timespec){0, 1000000}, NULL) == 0);
  assert(select(0, NULL, NULL, NULL, &(struct timeval){0, 1000}) == 0);
  assert(nanosecondsOn(CLOCK_MONOTONIC) - steady >= 3000000);
  assert(nanosleep(&(struct timespec){0, -1}, NULL) == -1 && errno == EINVAL);

  struct timeval now;
  struct rusage used;
  assert(gettimeofday(&now, NULL) == 0 && getrusage(RUSAGE_SELF, &used) == 0);
  assert(now.tv_sec * 1000000 + now.tv_usec >= wall / 1000 + 3000);
  assert(time(NULL) >= now.tv_sec && now.tv_sec > 1700000000);
  assert(clock() >= used.ru_utime.tv_usec && clock() >= 3000);
}

static void manyFiles(void) {
  char name[16];
  sprintf(name, "out.%d", rank);
  FILE *file = fopen(name, "w"), *temporary = tmpfile();
  assert(file && temporary);
  fprintf(file, "first of %d\n", rank);
  fprintf(temporary, "%d", rank);
  assert(fflush(NULL) == 0);
  MPI_Barrier(MPI_COMM_WORLD);
  int stored = -1;
  rewind(temporary);
  assert(fscanf(temporary, "%d", &stored) == 1 && stored == rank);
  fprintf(file, "second of %d\n", rank);
}

static void input(void) {
  if (rank == 1) {
    usleep(1000);
    fclose(fopen("go", "w"));
  }
  long sum = 0;
  for (int number; scanf("%d", &number) == 1;)
    sum += number;
  assert(feof(stdin) && !ferror(stdin));
  printf("rank %d read %ld\n", rank, sum);
}

static void unsupported(void) {
  // BUILD: ranks.c:[[@LINE+1]]:{{.*}} warning: a rank cannot start a process
  int status = system("true");
  assert(status == -1 && errno == ENOSYS);
  pthread_t thread;
  // BUILD: ranks.c:[[@LINE+1]]:{{.*}} warning: a rank is a single thread
  status = pthread_create(&thread, NULL, NULL, NULL);
  assert(status == ENOSYS);
  // BUILD-NOT: warning:
}

static void fail(const char *how) {
  if (rank == 0)
    return;
  errno = EDOM;
  warn("rank %d", rank);
  printf("an unfinished line");
  // ASSERT-DAG: rank 1{{.*}}ranks.c:[[@LINE+1]]: assertion failed: how[1] == 'b'
  assert(how[1] == 'b');
  abort();
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (strcmp(argv[1], "own") == 0)
    ownState();
  else if (strcmp(argv[1], "clocks") == 0)
    clocks();
  else if (strcmp(argv[1], "many") == 0)
    manyFiles();
  else if (strcmp(argv[1], "input") == 0)
    input();
  else if (strcmp(argv[1], "unsupported") == 0)
    unsupported();
  else
    fail(argv[1]);
  MPI_Barrier(MPI_COMM_WORLD);
  if (rank == 0)
    puts("done");
  MPI_Finalize();
}
