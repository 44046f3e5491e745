// What the MPI tests share. A test prints a line for each check that fails, and
// rank 0 ends with "N failures".

#ifndef CHECK_H
#define CHECK_H

#include <mpi.h>
#include <stdio.h>

#define WORLD MPI_COMM_WORLD

static int Rank, Size, Failures;

static inline void expectEqual(long Found, long Wanted, int Line) {
  if (Found != Wanted && ++Failures <= 10)
    printf("rank %d, line %d: found %ld, wanted %ld\n", Rank, Line, Found,
           Wanted);
}

#define EXPECT_EQ(Found, Wanted)                                               \
  expectEqual((long)(Found), (long)(Wanted), __LINE__)
#define EXPECT(Condition) EXPECT_EQ(!!(Condition), 1)

static inline void beginTest(void) {
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(WORLD, &Rank);
  MPI_Comm_size(WORLD, &Size);
}

static inline int endTest(void) {
  int Total = -1;
  MPI_Reduce(&Failures, &Total, 1, MPI_INT, MPI_SUM, 0, WORLD);
  if (Rank == 0)
    printf("%d failures\n", Total);
  MPI_Finalize();
  return Failures != 0;
}

/// The ranks of this device, in the order of `Key`.
static inline MPI_Comm nearRanks(int Key) {
  MPI_Comm Near;
  MPI_Comm_split_type(WORLD, MPI_COMM_TYPE_SHARED, Key, MPI_INFO_NULL, &Near);
  return Near;
}

/// Whether the job has several devices. All ranks must ask together.
static inline int isSpread(void) {
  int Count;
  MPI_Comm Near = nearRanks(0);
  MPI_Comm_size(Near, &Count);
  MPI_Comm_free(&Near);
  return Count < Size;
}

/// A number that looks random, and is the same wherever it is worked out.
static inline unsigned scramble(unsigned A, unsigned B) {
  unsigned Bits = (A + 1) * 0x9e3779b1U ^ (B + 1) * 0x85ebca6bU;
  Bits = (Bits ^ Bits >> 15) * 0x2c1b3c6dU;
  return Bits ^ Bits >> 13;
}

/// The next of a sequence of numbers below `Bound`. All ranks get the same ones
/// as long as they make the same calls.
static inline int draw(int Bound) {
  static unsigned Draws;
  return (int)(scramble(2024, Draws++) % (unsigned)Bound);
}

#endif
