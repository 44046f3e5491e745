// Long copies, moves, fills and reductions, which a GPU's copiers make, against
// plain loops.
//
// RUN: mpi2gpu -O2 %s -o %t
// RUN: run-everywhere -np 3 %t | FileCheck %s
//
// More ranks at once than the copiers' queues hold.
// RUN: rv1run --device sim -np 1024 %t crowd | FileCheck %s
//
// A grid with no room for copiers.
// RUN: rv1run --device sim -np 3 --threads-per-block 1024 --blocks-per-device 16 %t | FileCheck %s
//
// CHECK: {{^}}0 failures

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { Room = 48 << 10, Margin = 64 };

static int Rank, Size, Failures;
static unsigned char *Left, *Right;

static unsigned char pattern(size_t Place) { return Place % 251; }

static void reset(unsigned char *Block, size_t Length) {
  for (size_t Place = 0; Place < Length; ++Place)
    Block[Place] = pattern(Place);
}

static void expect(int Holds, const char *What, size_t Length) {
  if (!Holds && Failures++ < 4)
    printf("rank %d: %s of %zu is wrong\n", Rank, What, Length);
}

/// Whether `Length` bytes came from `From` to `To`, and none beside changed.
static void expectMoved(const char *What, size_t To, size_t From,
                        size_t Length) {
  int Holds = 1;
  for (size_t Place = To - Margin; Place < To + Length + Margin; ++Place)
    Holds &=
        Left[Place] == pattern(Place - To < Length ? Place - To + From : Place);
  expect(Holds, What, Length);
}

static void copyAndFill(size_t To, size_t From, size_t Length) {
  reset(Left, To + Length + Margin);
  memcpy(Left + To, Right + From, Length);
  expectMoved("memcpy", To, From, Length);
  memset(Left + To, 0xff, Length);
  int Holds = 1;
  for (size_t Place = To - Margin; Place < To + Length + Margin; ++Place)
    Holds &= Left[Place] == (Place - To < Length ? 0xff : pattern(Place));
  expect(Holds, "memset", Length);
}

static void move(size_t To, size_t From, size_t Length) {
  reset(Left, (To > From ? To : From) + Length + Margin);
  memmove(Left + To, Left + From, Length);
  expectMoved("memmove", To, From, Length);
}

static void packRows(int Length, int Stride) {
  int Rows = 3000 / Length + 1, Position = 0, Holds = 1;
  MPI_Datatype Type;
  MPI_Type_vector(Rows, Length, Stride, MPI_BYTE, &Type);
  MPI_Type_commit(&Type);
  int Start = Stride < 0 ? Rows * -Stride : 0;
  MPI_Pack(Right + Start, 1, Type, Left, Room, &Position, MPI_COMM_SELF);
  for (int Place = 0; Place < Rows * Length; ++Place)
    Holds &= Left[Place] ==
             pattern(Start + Place / Length * Stride + Place % Length);
  expect(Holds, "a vector with rows", Length);
  MPI_Type_free(&Type);
}

#define REDUCE(Type, Handle, Op, Expected)                                     \
  do {                                                                         \
    enum { Count = 1111 };                                                     \
    static Type In[Count], InOut[Count + 1];                                   \
    for (int I = 0; I < Count; ++I)                                            \
      In[I] = I % 7, InOut[I] = I % 5;                                         \
    MPI_Reduce_local(In, InOut, Count, Handle, Op);                            \
    int Holds = InOut[Count] == 0;                                             \
    for (int I = 0; I < Count; ++I) {                                          \
      int A = I % 7, B = I % 5;                                                \
      Holds &= InOut[I] == (Expected);                                         \
    }                                                                          \
    expect(Holds, #Op, sizeof(Type));                                          \
  } while (0)

static void copiesOfEveryWidth(void) {
  for (size_t Skew = 1; Skew <= 16; Skew *= 2)
    copyAndFill(Margin + 3 * Skew, 4 * Skew, 2048 + 37 * Skew);
  copyAndFill(Margin, 0, 40001);
}

static void movesEitherWay(void) {
  for (size_t Distance = 1; Distance <= 16; Distance *= 4) {
    move(Margin, Margin + Distance, 2064);
    move(Margin + Distance, Margin, 2064);
  }
  move(Margin, Margin + 17000, 20000);
  move(Margin + 17000, Margin, 20000);
}

static void stridesAndReductions(void) {
  packRows(3, 7);
  packRows(8, -24);
  packRows(12, 20);
  packRows(1040, 2048);
  REDUCE(double, MPI_DOUBLE, MPI_SUM, A + B);
  REDUCE(int, MPI_INT, MPI_MAX, A > B ? A : B);
  REDUCE(long, MPI_LONG, MPI_BXOR, A ^ B);
  REDUCE(short, MPI_SHORT, MPI_PROD, A *B);
  REDUCE(float _Complex, MPI_C_FLOAT_COMPLEX, MPI_SUM, A + B);
}

static void crowd(void) {
  enum { Words = 2048 };
  long *From = calloc(Words, sizeof(long)), *To = malloc(Words * sizeof(long));
  From[Rank] = Rank + 1;
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Sendrecv(From, Words, MPI_LONG, (Rank + 1) % Size, 0, To, Words, MPI_LONG,
               MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  int Sender = (Rank + Size - 1) % Size;
  expect(To[Sender] == Sender + 1 && To[Words - 1] == 0, "a message", Words);
}

int main(int Count, char **Arguments) {
  MPI_Init(&Count, &Arguments);
  MPI_Comm_rank(MPI_COMM_WORLD, &Rank);
  MPI_Comm_size(MPI_COMM_WORLD, &Size);
  if (Count > 1) {
    crowd();
  } else {
    Left = aligned_alloc(64, Room);
    Right = aligned_alloc(64, Room);
    reset(Right, Room);
    void (*Parts[])(void) = {copiesOfEveryWidth, movesEitherWay,
                             stridesAndReductions};
    Parts[Rank % 3]();
  }
  int Total;
  MPI_Reduce(&Failures, &Total, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
  if (Rank == 0)
    printf("%d failures\n", Total);
  return MPI_Finalize();
}
