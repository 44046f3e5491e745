// The nanoseconds that each of OpenSHMEM's atomics takes from PE 0 to PE 1. It
// builds with any OpenSHMEM 1.4.
//
//   shmembench ITERATIONS

#include <shmem.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double now(void) {
  struct timespec Time;
  clock_gettime(CLOCK_MONOTONIC, &Time);
  return Time.tv_sec * 1e9 + Time.tv_nsec;
}

/// The best of several batches, which leaves out warming up.
#define TIME(Label, Call)                                                      \
  do {                                                                         \
    double Best = 1e18;                                                        \
    for (int Batch = 0; Batch < 5; ++Batch) {                                  \
      const double Start = now();                                              \
      for (int Step = 0; Step < Iterations; ++Step)                            \
        (Call);                                                                \
      const double Taken = now() - Start;                                      \
      Best = Taken < Best ? Taken : Best;                                      \
    }                                                                          \
    printf("%s %.1f\n", Label, Best / Iterations);                             \
  } while (0)

#define TIME_WIDTH(Bytes, Name, At)                                            \
  TIME("fetch " Bytes, shmem_##Name##_atomic_fetch(At, 1));                    \
  TIME("fetch_add " Bytes, shmem_##Name##_atomic_fetch_add(At, 1, 1));         \
  TIME("fetch_xor " Bytes, shmem_##Name##_atomic_fetch_xor(At, 1, 1));         \
  TIME("swap " Bytes, shmem_##Name##_atomic_swap(At, Step, 1))

int main(int Count, char **Arguments) {
  const int Iterations = Count > 1 ? (int)strtol(Arguments[1], NULL, 10) : 1000;
  shmem_init();
  void *Word = shmem_calloc(1, 8);
  if (shmem_my_pe() == 0) {
    TIME_WIDTH("4", uint, Word);
    TIME_WIDTH("8", ulong, Word);
    // Open MPI 4.1 overruns its stack in the one of 4 bytes.
    TIME("compare_swap 8",
         shmem_ulong_atomic_compare_swap(Word, Step, Step + 1, 1));
    fflush(stdout);
  }
  shmem_barrier_all();
  shmem_finalize();
}
