// What the model of datatypes does not reach: decoding, lifetimes, extreme
// sizes, external32's own sizes, and bad arguments.
//
// RUN: mpi2gpu -O2 %s -o %t
// RUN: run-everywhere --spread -np 2 %t | FileCheck %s
// CHECK: {{^}}0 failures

#include "Inputs/check.h"

#include <float.h>
#include <limits.h>
#include <string.h>

static void checkContents(void) {
  MPI_Datatype Inner, Outer, Types[2];
  MPI_Type_vector(2, 3, 5, MPI_INT, &Inner);
  MPI_Type_struct(2, (int[]){1, 4}, (MPI_Aint[]){0, 64},
                  (MPI_Datatype[]){Inner, MPI_CHAR}, &Outer);
  MPI_Type_free(&Inner);

  int Integers[3], Counts[3], Combiner;
  MPI_Aint Addresses[2];
  MPI_Type_get_envelope(Outer, Counts, Counts + 1, Counts + 2, &Combiner);
  EXPECT(Counts[0] == 3 && Counts[1] == 2 && Counts[2] == 2);
  EXPECT_EQ(Combiner, MPI_COMBINER_STRUCT);
  EXPECT_EQ(MPI_Type_get_contents(Outer, 2, 2, 2, Integers, Addresses, Types),
            MPI_ERR_ARG);
  MPI_Type_get_contents(Outer, 3, 2, 2, Integers, Addresses, Types);
  EXPECT(Integers[2] == 4 && Addresses[1] == 64 && Types[1] == MPI_CHAR);
  MPI_Type_free(&Outer);
  MPI_Type_get_contents(Types[0], 3, 0, 1, Integers, NULL, Types + 1);
  EXPECT(Integers[1] == 3 && Integers[2] == 5 && Types[1] == MPI_INT);
  EXPECT_EQ(MPI_Type_free(Types), MPI_SUCCESS);
}

/// Absolute addresses, and a type that is freed while it is in use.
static void checkBottom(void) {
  static double Global;
  int Local = 0;
  MPI_Aint Places[2];
  MPI_Get_address(&Global, Places);
  MPI_Address(&Local, Places + 1);
  EXPECT_EQ(MPI_Aint_add(Places[0], MPI_Aint_diff(Places[1], Places[0])),
            Places[1]);
  MPI_Datatype Both;
  MPI_Type_create_struct(2, (int[]){1, 1}, Places,
                         (MPI_Datatype[]){MPI_DOUBLE, MPI_INT}, &Both);
  MPI_Type_commit(&Both);
  MPI_Request Request;
  if (Rank == 0) {
    Global = 2.5;
    Local = 7;
    MPI_Issend(MPI_BOTTOM, 1, Both, 1, 0, WORLD, &Request);
  } else {
    MPI_Irecv(MPI_BOTTOM, 1, Both, 0, 0, WORLD, &Request);
  }
  MPI_Type_free(&Both);
  MPI_Wait(&Request, MPI_STATUS_IGNORE);
  EXPECT(Global == 2.5 && Local == 7);
}

/// Each level adds a loop that cannot be merged with the one inside it. A
/// reduction reads its buffers in slices, and so starts at every depth.
static void checkDepth(void) {
  enum { Levels = 40 };
  int Offsets[Levels + 1] = {0}, In[3 * Levels + 3], Out[3 * Levels + 3];
  MPI_Datatype Type;
  MPI_Type_dup(MPI_INT, &Type);
  for (int Level = 1; Level <= Levels; ++Level) {
    MPI_Datatype Inner = Type;
    Offsets[Level] = 3 * Level - Level % 2;
    MPI_Type_create_struct(2, (int[]){1, 1},
                           (MPI_Aint[]){0, Offsets[Level] * sizeof(int)},
                           (MPI_Datatype[]){Inner, MPI_INT}, &Type);
    MPI_Type_free(&Inner);
  }
  MPI_Type_commit(&Type);
  for (int Index = 0; Index < 3 * Levels + 3; ++Index) {
    In[Index] = Index + Rank;
    Out[Index] = -1;
  }
  MPI_Allreduce(In, Out, 1, Type, MPI_SUM, WORLD);
  for (int Index = 0, Level = 0; Index <= Offsets[Levels]; ++Index) {
    const int IsInType = Index == Offsets[Level];
    EXPECT_EQ(Out[Index], IsInType ? 2 * Index + 1 : -1);
    Level += IsInType;
  }
  MPI_Type_free(&Type);
}

/// These would not fit in memory if a count took any.
static void checkLargeCounts(void) {
  MPI_Datatype Row, Plane, Unused;
  MPI_Type_vector(INT_MAX, 1, 2, MPI_SHORT, &Row);
  MPI_Type_vector(1 << 20, 3, 4, Row, &Plane);
  const long Elements = 3L * INT_MAX << 20;
  int Small;
  MPI_Count Large;
  MPI_Type_size(Plane, &Small);
  MPI_Type_size_x(Plane, &Large);
  EXPECT(Small == MPI_UNDEFINED && Large == 2 * Elements);
  MPI_Status Status;
  MPI_Status_set_elements_x(&Status, Plane, Elements - 1);
  MPI_Get_elements(&Status, Plane, &Small);
  MPI_Get_elements_x(&Status, Plane, &Large);
  EXPECT(Small == MPI_UNDEFINED && Large == Elements - 1);
  EXPECT_EQ(MPI_Type_contiguous(INT_MAX, Plane, &Unused), MPI_ERR_ARG);
}

static void checkMarkers(void) {
  MPI_Datatype Marked, Twice;
  MPI_Aint Lower, Upper, Extent;
  MPI_Type_struct(3, (int[]){1, 1, 1}, (MPI_Aint[]){-3, 0, 6},
                  (MPI_Datatype[]){MPI_LB, MPI_INT, MPI_UB}, &Marked);
  MPI_Type_hvector(2, 1, 9, Marked, &Twice);
  MPI_Type_lb(Twice, &Lower);
  MPI_Type_ub(Twice, &Upper);
  MPI_Type_extent(Twice, &Extent);
  EXPECT(Lower == -3 && Upper == 15 && Extent == 18);
}

static void checkExternal(const void *Value, MPI_Datatype Type,
                          const char *Bytes, MPI_Aint Length) {
  char Packed[16], Back[16];
  MPI_Aint Position = 0, Found;
  int Native;
  MPI_Type_size(Type, &Native);
  MPI_Pack_external_size("external32", 1, Type, &Found);
  EXPECT_EQ(Found, Length);
  MPI_Pack_external("external32", Value, 1, Type, Packed, 16, &Position);
  EXPECT(Position == Length && memcmp(Packed, Bytes, Length) == 0);
  Position = 0;
  MPI_Unpack_external("external32", Packed, 16, &Position, Back, 1, Type);
  EXPECT_EQ(memcmp(Back, Value, Native), 0);
}

static long double fromQuad(const char Bytes[16]) {
  long double Value;
  MPI_Aint Position = 0;
  MPI_Unpack_external("external32", Bytes, 16, &Position, &Value, 1,
                      MPI_LONG_DOUBLE);
  return Value;
}

static void checkExternalSizes(void) {
  checkExternal(&(long){-2}, MPI_LONG, "\xff\xff\xff\xfe", 4);
  checkExternal(&(unsigned long){1UL << 31}, MPI_UNSIGNED_LONG, "\x80\0\0", 4);
  checkExternal(L"\x20ac", MPI_WCHAR, "\x20\xac", 2);
  checkExternal((float[]){1, -2}, MPI_C_COMPLEX, "\x3f\x80\0\0\xc0\0\0", 8);
  checkExternal(&(long double){-1.5}, MPI_LONG_DOUBLE,
                (char[16]){"\xbf\xff\x80"}, 16);
  checkExternal(&(long double){0x1p-1074}, MPI_LONG_DOUBLE,
                (char[16]){"\x3b\xcd"}, 16);
  checkExternal(&(long double){0}, MPI_LONG_DOUBLE, (char[16]){0}, 16);
  // Halfway between two doubles, and just past it; too large, and too small.
  EXPECT(fromQuad((char[16]){"\x3f\xff\0\0\0\0\0\0\x08"}) == 1);
  EXPECT(fromQuad((char[16]){"\x3f\xff\0\0\0\0\0\0\x08\x01"}) ==
         1 + DBL_EPSILON);
  EXPECT(fromQuad((char[16]){"\x50"}) > DBL_MAX);
  EXPECT(fromQuad((char[16]){"\x10"}) == 0);
}

static void checkFortran(void) {
  MPI_Datatype Real, Again, Found;
  MPI_Type_create_f90_real(10, MPI_UNDEFINED, &Real);
  MPI_Type_create_f90_real(10, MPI_UNDEFINED, &Again);
  EXPECT(Real == Again);
  double Sum = 1.5;
  MPI_Allreduce(MPI_IN_PLACE, &Sum, 1, Real, MPI_SUM, WORLD);
  EXPECT(Sum == 3);
  EXPECT_EQ(MPI_Type_free(&Real), MPI_ERR_TYPE);
  EXPECT_EQ(MPI_Type_create_f90_complex(16, 0, &Found), MPI_ERR_ARG);
  int Bytes;
  MPI_Type_create_f90_integer(4, &Found);
  MPI_Type_size(Found, &Bytes);
  EXPECT_EQ(Bytes, 2);
  MPI_Type_match_size(MPI_TYPECLASS_COMPLEX, 16, &Found);
  EXPECT(Found == MPI_COMPLEX16);
  EXPECT_EQ(MPI_Type_match_size(MPI_TYPECLASS_REAL, 3, &Found), MPI_ERR_ARG);

  EXPECT(MPI_Type_f2c(MPI_Type_c2f(Real)) == Real);
  EXPECT(MPI_Comm_f2c(MPI_Comm_c2f(WORLD)) == WORLD);
  MPI_Status Status = {.MPI_TAG = 5}, Back;
  MPI_Fint Array[MPI_F_STATUS_SIZE];
  MPI_Status_set_elements(&Status, MPI_INT, 3);
  MPI_Status_c2f(&Status, Array);
  MPI_Status_f2c(Array, &Back);
  MPI_Get_count(&Back, MPI_BYTE, &Bytes);
  EXPECT(Array[MPI_F_TAG] == 5 && Bytes == 12);
}

static void checkErrors(void) {
  MPI_Datatype Type = MPI_INT, Stale;
  int One = 1, Two = 2, Position = 1, Data[2] = {0};
  char Packed[8];
  EXPECT_EQ(MPI_Type_free(&Type), MPI_ERR_TYPE);
  EXPECT_EQ(MPI_Type_contiguous(-1, MPI_INT, &Type), MPI_ERR_COUNT);
  EXPECT_EQ(MPI_Type_contiguous(1, (MPI_Datatype)Data, &Type), MPI_ERR_TYPE);
  EXPECT_EQ(MPI_Type_contiguous(1, MPI_INT, NULL), MPI_ERR_ARG);
  EXPECT_EQ(MPI_Type_vector(1, -1, 1, MPI_INT, &Type), MPI_ERR_ARG);
  EXPECT_EQ(MPI_Type_indexed(1, &One, NULL, MPI_INT, &Type), MPI_ERR_ARG);
  EXPECT_EQ(MPI_Type_create_subarray(1, &Two, &Two, &One, MPI_ORDER_C, MPI_INT,
                                     &Type),
            MPI_ERR_ARG);
  EXPECT_EQ(MPI_Type_create_darray(1, 0, 1, &Two, (int[]){MPI_DISTRIBUTE_BLOCK},
                                   &One, &One, MPI_ORDER_C, MPI_INT, &Type),
            MPI_ERR_ARG);
  EXPECT_EQ(MPI_Pack(Data, 2, MPI_INT, Packed, 8, &Position, WORLD),
            MPI_ERR_TRUNCATE);
  EXPECT_EQ(MPI_Unpack(Packed, 8, &Position, Data, 2, MPI_INT, WORLD),
            MPI_ERR_TRUNCATE);
  EXPECT_EQ(Position, 1);
  EXPECT_EQ(MPI_Pack_external_size("native", 1, MPI_INT, &(MPI_Aint){0}),
            MPI_ERR_UNSUPPORTED_DATAREP);

  MPI_Type_contiguous(1, MPI_INT, &Type);
  EXPECT_EQ(MPI_Pack(Data, 1, Type, Packed, 8, &Position, WORLD), MPI_ERR_TYPE);
  Stale = Type;
  MPI_Type_free(&Type);
  MPI_Type_contiguous(1, MPI_INT, &Type);
  EXPECT_EQ(MPI_Type_commit(&Stale), MPI_ERR_TYPE);
}

int main(void) {
  beginTest();
  MPI_Errhandler_set(WORLD, MPI_ERRORS_RETURN);
  checkContents();
  checkBottom();
  checkDepth();
  checkLargeCounts();
  checkMarkers();
  checkExternalSizes();
  checkFortran();
  checkErrors();
  return endTest();
}
