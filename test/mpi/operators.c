// Every predefined operator on every kind of number, against C's arithmetic.
// The sums that are printed depend on the order of their terms, and every
// device must print the same.
//
// RUN: mpi2gpu -O2 %s -o %t
// RUN: run-everywhere -np 70 %t | FileCheck %s
// CHECK: {{^}}0 failures
// CHECK-COUNT-3: sum {{-?}}0x

#include "Inputs/check.h"

#include <stdint.h>
#include <string.h>

enum { Count = 19 };

static const MPI_Op Operators[] = {MPI_SUM,  MPI_PROD, MPI_MIN,  MPI_MAX,
                                   MPI_LAND, MPI_LOR,  MPI_LXOR, MPI_BAND,
                                   MPI_BOR,  MPI_BXOR};

static uint64_t modelInteger(int Op, uint64_t A, uint64_t B, int IsSigned) {
  const int IsLess = IsSigned ? (int64_t)A < (int64_t)B : A < B;
  const uint64_t Results[] = {A + B,  A * B,  IsLess ? A : B, IsLess ? B : A,
                              A && B, A || B, !A != !B,       A & B,
                              A | B,  A ^ B};
  return Results[Op];
}

/// The low `Bytes` of some bits, extended.
static uint64_t cut(uint64_t Bits, int Bytes, int IsSigned) {
  const int Spare = 64 - 8 * Bytes;
  return IsSigned ? (uint64_t)((int64_t)(Bits << Spare) >> Spare)
                  : Bits << Spare >> Spare;
}

static uint64_t operand(int Which, int Index) {
  const uint64_t Bits = scramble(Which, Index);
  return Bits % 3 ? Bits << 32 | scramble(Index, Which) : 0;
}

static void checkInteger(MPI_Datatype Type, int Bytes, int IsSigned) {
  int Reported;
  MPI_Type_size(Type, &Reported);
  EXPECT_EQ(Reported, Bytes);
  for (int Op = 0; Op < 10; ++Op) {
    uint64_t In[Count], InOut[Count];
    for (int Index = 0; Index < Count; ++Index) {
      const uint64_t A = operand(0, Index), B = operand(1, Index);
      memcpy((char *)In + Index * Bytes, &A, Bytes);
      memcpy((char *)InOut + Index * Bytes, &B, Bytes);
    }
    MPI_Reduce_local(In, InOut, Count, Type, Operators[Op]);
    for (int Index = 0; Index < Count; ++Index) {
      uint64_t Found = 0;
      memcpy(&Found, (char *)InOut + Index * Bytes, Bytes);
      EXPECT_EQ(
          Found,
          cut(modelInteger(Op, cut(operand(0, Index), Bytes, IsSigned),
                           cut(operand(1, Index), Bytes, IsSigned), IsSigned),
              Bytes, 0));
    }
  }
}

#define CHECK_REAL(T, Type, ComplexType)                                       \
  for (int Op = 0; Op < 4; ++Op) {                                             \
    const T A = (T) - 0.1, B = (T)7.3, Wanted[] = {A + B, A * B, A, B};        \
    T In[2] = {A, B}, InOut[2] = {B, A}, X[2] = {1, 2}, Y[2] = {3, -5};        \
    MPI_Reduce_local(In, InOut, 2, Type, Operators[Op]);                       \
    EXPECT(InOut[0] == Wanted[Op] && InOut[1] == Wanted[Op]);                  \
    MPI_Reduce_local(X, Y, 1, ComplexType, Operators[Op % 2]);                 \
    EXPECT(Y[0] == (Op % 2 ? 13 : 4) && Y[1] == (Op % 2 ? 1 : -3));            \
  }

/// Many ranks hold each value, and the lowest of them must win.
#define CHECK_LOCATION(T, Type)                                                \
  {                                                                            \
    struct {                                                                   \
      T Value;                                                                 \
      int Where;                                                               \
    } Mine[2] = {{(T)((Rank + 3) % 5 - 2), Rank}, {0, -Rank}}, Best[2];        \
    MPI_Allreduce(Mine, Best, 2, Type, MPI_MINLOC, WORLD);                     \
    EXPECT(Best[0].Value == -2 && Best[0].Where == 2);                         \
    MPI_Allreduce(Mine, Best, 2, Type, MPI_MAXLOC, WORLD);                     \
    EXPECT(Best[0].Value == 2 && Best[0].Where == 1);                          \
    EXPECT_EQ(Best[1].Where, 1 - Size);                                        \
  }

static void printSums(void) {
  double Terms[Count], Sums[3][Count];
  MPI_Request Request;
  for (int Index = 0; Index < Count; ++Index)
    Terms[Index] = (double)(int)scramble(Rank, Index) / (Rank + 3);
  MPI_Allreduce(Terms, Sums[0], 1, MPI_DOUBLE, MPI_SUM, WORLD);
  MPI_Allreduce(Terms, Sums[1], Count, MPI_DOUBLE, MPI_SUM, WORLD);
  MPI_Iallreduce(Terms, Sums[2], Count, MPI_DOUBLE, MPI_SUM, WORLD, &Request);
  MPI_Wait(&Request, MPI_STATUS_IGNORE);
  for (int Way = 0; Way < 3; ++Way) {
    double First = Sums[Way][0];
    MPI_Bcast(&First, 1, MPI_DOUBLE, 0, WORLD);
    EXPECT(First == Sums[Way][0]);
    if (Rank == 0)
      printf("sum %a\n", First);
  }
}

#define INTEGER(Name, T) {MPI_##Name, sizeof(T), (T)(-1) < 0}

int main(void) {
  static const struct {
    MPI_Datatype Type;
    int Bytes, IsSigned;
  } Integers[] = {INTEGER(CHAR, char),
                  INTEGER(SIGNED_CHAR, signed char),
                  INTEGER(UNSIGNED_CHAR, unsigned char),
                  INTEGER(BYTE, unsigned char),
                  INTEGER(SHORT, short),
                  INTEGER(UNSIGNED_SHORT, unsigned short),
                  INTEGER(INT, int),
                  INTEGER(UNSIGNED, unsigned),
                  INTEGER(LONG, long),
                  INTEGER(UNSIGNED_LONG, unsigned long),
                  INTEGER(LONG_LONG, long long),
                  INTEGER(UNSIGNED_LONG_LONG, unsigned long long),
                  INTEGER(INT8_T, int8_t),
                  INTEGER(UINT8_T, uint8_t),
                  INTEGER(INT16_T, int16_t),
                  INTEGER(UINT16_T, uint16_t),
                  INTEGER(INT32_T, int32_t),
                  INTEGER(UINT32_T, uint32_t),
                  INTEGER(INT64_T, int64_t),
                  INTEGER(UINT64_T, uint64_t),
                  INTEGER(AINT, MPI_Aint),
                  INTEGER(OFFSET, MPI_Offset),
                  INTEGER(COUNT, MPI_Count)};
  beginTest();
  if (Rank < (int)(sizeof Integers / sizeof *Integers))
    checkInteger(Integers[Rank].Type, Integers[Rank].Bytes,
                 Integers[Rank].IsSigned);
  CHECK_REAL(float, MPI_FLOAT, MPI_C_FLOAT_COMPLEX)
  CHECK_REAL(double, MPI_DOUBLE, MPI_C_DOUBLE_COMPLEX)
  CHECK_LOCATION(short, MPI_SHORT_INT)
  CHECK_LOCATION(int, MPI_2INT)
  CHECK_LOCATION(long, MPI_LONG_INT)
  CHECK_LOCATION(float, MPI_FLOAT_INT)
  CHECK_LOCATION(double, MPI_DOUBLE_INT)
  _Bool IsOdd = Rank < 3;
  MPI_Allreduce(MPI_IN_PLACE, &IsOdd, 1, MPI_C_BOOL, MPI_LXOR, WORLD);
  EXPECT(IsOdd);
  printSums();
  return endTest();
}
