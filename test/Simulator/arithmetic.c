// The simulator computes what the CPU does, bit for bit, for seeded operands
// that favour the edges of each type. Each rank has its own seed, and prints a
// hash for each kind of operation. Nothing here is undefined in C.
//
// REQUIRES: libdevice
// RUN: mpi2gpu -O2 %s -o %t -lm
// RUN: run-everywhere -np 32 %t | FileCheck %s
// RUN: rv1run --device cpu -np 2 %t | sort > %t.expected
// RUN: mpi2gpu -O0 -g %s -o %t.unoptimised -lm
// RUN: rv1run --device sim -np 2 %t.unoptimised | sort | diff %t.expected -
//
// CHECK-COUNT-32: rank {{[0-9]+}}: integers

#include <math.h>
#include <mpi.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define APART __attribute__((noinline)) static
enum { Rounds = 300 };

static uint64_t State, Hash;

APART uint64_t randomBits(void) {
  uint64_t Value = State += 0x9E3779B97F4A7C15;
  Value = (Value ^ Value >> 30) * 0xBF58476D1CE4E5B9;
  Value = (Value ^ Value >> 27) * 0x94D049BB133111EB;
  return Value ^ Value >> 31;
}

APART uint64_t randomInteger(void) {
  uint64_t Value = randomBits(), Choice = randomBits();
  unsigned Shift = Choice >> 8 & 63;
  switch (Choice % 5) {
  case 0:
    return Value % 5 - 2;
  case 1:
    return (1ULL << (Shift | 7)) - Value % 2;
  case 2:
    return Value >> Shift;
  case 3:
    return ~(Value >> Shift);
  default:
    return Value;
  }
}

APART double randomReal(void) {
  static const double Edges[] = {0.0,    -0.0,  INFINITY, -INFINITY, NAN,
                                 1e-310, 1e-40, 0.5,      -2.5,      3e38};
  uint64_t Value = randomBits();
  double Any;
  memcpy(&Any, &Value, sizeof Any);
  switch (randomBits() % 4) {
  case 0:
    return Edges[Value % (sizeof Edges / sizeof *Edges)];
  case 1:
    return isnan(Any) ? 1 : Any;
  default:
    return (double)(int64_t)randomInteger() / (double)(1ULL << Value % 40);
  }
}

APART void mix(uint64_t Value) {
  Hash = (Hash ^ Value) * 0x100000001B3;
  Hash ^= Hash >> 29;
}

/// Which NaN comes out is left open.
APART void mixReal(double Value) {
  uint64_t Bits;
  memcpy(&Bits, &Value, sizeof Bits);
  mix(isnan(Value) ? 1 : Bits);
}

#define INTEGER_TEST(Name, T, U)                                               \
  APART void Name(T A, T B) {                                                  \
    enum { Bits = sizeof(T) * 8 };                                             \
    unsigned Shift = (U)B % Bits;                                              \
    T Result;                                                                  \
    mix(__builtin_add_overflow(A, B, &Result)), mix(Result);                   \
    mix(__builtin_sub_overflow(A, B, &Result)), mix(Result);                   \
    mix(__builtin_mul_overflow(A, B, &Result)), mix(Result);                   \
    if (B != 0 && B != (T)(-1))                                                \
      mix(A / B), mix(A % B);                                                  \
    mix(A / 7), mix(A % 10), mix(A & ~B), mix(A | B), mix(A ^ B);              \
    mix(A >> Shift), mix((U)((uint64_t)A << Shift)), mix(A >> 3 & 0x1F);       \
    mix((U)((uint64_t)A << Shift | (U)A >> (Bits - Shift) % Bits));            \
    mix(A < B), mix(A <= B), mix(A == B), mix(A > 3), mix(A >= B && B);        \
    mix(A < B ? A : B), mix(A > B ? A : B), mix(A > 0 ? A : 0 - (U)A);         \
    mix(__builtin_popcountg((U)A)), mix(__builtin_clzg((U)A, Bits));           \
    mix(__builtin_ctzg((U)A, Bits)), mix((int8_t)A), mix((uint16_t)A);         \
    mixReal((float)A), mixReal((double)A);                                     \
  }
INTEGER_TEST(testInt8, int8_t, uint8_t)
INTEGER_TEST(testUint8, uint8_t, uint8_t)
INTEGER_TEST(testInt16, int16_t, uint16_t)
INTEGER_TEST(testUint16, uint16_t, uint16_t)
INTEGER_TEST(testInt32, int32_t, uint32_t)
INTEGER_TEST(testUint32, uint32_t, uint32_t)
INTEGER_TEST(testInt64, int64_t, uint64_t)
INTEGER_TEST(testUint64, uint64_t, uint64_t)

static void testIntegers(void) {
  uint64_t A = randomInteger(), B = randomInteger();
  testInt8(A, B), testUint8(A, B), testInt16(A, B), testUint16(A, B);
  testInt32(A, B), testUint32(A, B), testInt64(A, B), testUint64(A, B);
  mix(__builtin_bswap16(A)), mix(__builtin_bswap32(A));
  mix(__builtin_bswap64(A)), mix(__builtin_bitreverse32(A));
  mix(__builtin_bitreverse64(A)), mix((int64_t)(int32_t)A * (int32_t)B + 5);
}

APART void mixWide(__uint128_t Value) { mix(Value), mix(Value >> 64); }

static void testWide(void) {
  __uint128_t A = randomInteger(), B = randomInteger();
  A = A << 64 | randomInteger();
  B = B << randomBits() % 65;
  unsigned Shift = randomBits() % 128;
  mixWide(A + B), mixWide(A - B), mixWide(A * B), mixWide(A << Shift);
  mixWide(A >> Shift), mixWide((__int128_t)A >> Shift);
  mix(A < B), mix((__int128_t)A < (__int128_t)B);
  mixWide((__int128_t)(int64_t)A * (int64_t)B);
  if (B)
    mixWide(A / B);
}

#define REAL_TEST(Name, T, F)                                                  \
  APART void Name(T A, T B, T C) {                                             \
    mixReal(A + B), mixReal(A - B), mixReal(A * B), mixReal(A / B);            \
    mixReal(1 / A), mixReal(-A), mixReal(fma##F(A, B, C));                     \
    mixReal(sqrt##F(A)), mixReal(fabs##F(A)), mixReal(floor##F(A));            \
    mixReal(ceil##F(A)), mixReal(trunc##F(A)), mixReal(rint##F(A));            \
    mixReal(round##F(A)), mixReal(fmod##F(A, B)), mixReal((float)A);           \
    mixReal(fmin##F(A, B) + 0), mixReal(fmax##F(A, B) + 0);                    \
    mixReal(copysign##F(A, isnan(B) ? 1 : B)), mixReal(A < B ? B : C);         \
    mix(A < B), mix(A <= B), mix(A == B), mix(A != B), mix(!(A > B));          \
    mix(!(A >= B)), mix(isunordered(A, B)), mix(!isfinite(A));                 \
    if (A > -2e9 && A < 2e9)                                                   \
      mix((int32_t)A), mix((uint32_t)fabs##F(A * 2));                          \
    if (A > -9e18 && A < 9e18)                                                 \
      mix((int64_t)A), mix((uint64_t)fabs##F(A * 2)), mix(llrint##F(A));       \
  }
REAL_TEST(testFloat, float, f)
REAL_TEST(testDouble, double, )

static void testReals(void) {
  double A = randomReal(), B = randomReal(), C = randomReal();
  testFloat(A, B, C), testDouble(A, B, C);
}

typedef int8_t Bytes __attribute__((vector_size(4)));
typedef uint16_t Shorts __attribute__((vector_size(8)));

struct Record {
  int8_t Small[3];
  int Field : 11;
  unsigned Flag : 3;
  float Real;
  Bytes FourBytes;
  Shorts FourShorts;
};

APART struct Record combine(struct Record A, struct Record B, unsigned Index) {
  A.Small[Index % 3] ^= B.Small[Index / 3 % 3];
  A.Field ^= B.Field >> 2;
  A.Flag += B.Flag;
  A.Real -= B.Real;
  A.FourBytes = (A.FourBytes >> 2) + (A.FourBytes < B.FourBytes);
  A.FourShorts = A.FourShorts * B.FourShorts / 3;
  return A;
}

static void testRecords(void) {
  struct Record Both[2];
  for (size_t Byte = 0; Byte != 2 * sizeof(struct Record); ++Byte)
    ((uint8_t *)Both)[Byte] = randomInteger();
  struct Record Out = combine(Both[0], Both[1], randomBits());
  mix(Out.Field), mix(Out.Flag), mixReal(Out.Real);
  for (int Index = 0; Index != 4; ++Index)
    mix(Out.Small[Index % 3]), mix(Out.FourBytes[Index]),
        mix(Out.FourShorts[Index]);
}

static unsigned long long hashOf(void (*Test)(void)) {
  Hash = 0;
  for (int Round = 0; Round != Rounds; ++Round)
    Test();
  return Hash;
}

int main(int Count, char **Arguments) {
  int Rank;
  MPI_Init(&Count, &Arguments);
  MPI_Comm_rank(MPI_COMM_WORLD, &Rank);
  State = Rank;
  unsigned long long Integers = hashOf(testIntegers), Wide = hashOf(testWide);
  unsigned long long Reals = hashOf(testReals), Records = hashOf(testRecords);
  printf("rank %d: integers %llx, wide %llx, reals %llx, records %llx\n", Rank,
         Integers, Wide, Reals, Records);
  return MPI_Finalize();
}
