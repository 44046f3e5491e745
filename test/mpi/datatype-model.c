// Random nested datatypes against a model: a plain list of basic elements, made
// by the standard's definitions.
//
// RUN: mpi2gpu -O2 %s -o %t
// RUN: run-everywhere -np 2 %t 25 | FileCheck %s
// RUN: rv1run --device cpu -np 2 %t 4000 | FileCheck %s
// CHECK: {{^}}0 failures

#include "Inputs/check.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MostEntries = 96, MostBlocks = 4, Reach = 2048 };

typedef struct {
  MPI_Datatype Type;
  int Size;
  long Offset;
} Entry;

typedef struct {
  MPI_Datatype Type;
  int IsDerived, IsResized, IsTooLarge, Count;
  long Lower, Upper;
  Entry Entries[MostEntries];
} Model;

static long smaller(long A, long B) { return A < B ? A : B; }
static long larger(long A, long B) { return A > B ? A : B; }
static long extentOf(const Model *Map) { return Map->Upper - Map->Lower; }

static void begin(Model *Map) {
  Map->IsDerived = 1;
  Map->IsResized = Map->IsTooLarge = Map->Count = 0;
  Map->Lower = LONG_MAX;
  Map->Upper = LONG_MIN;
}

static void place(Model *Map, const Model *Old, long Offset) {
  Map->IsTooLarge |= Map->Count + Old->Count > MostEntries;
  for (int Index = 0; Index < Old->Count && !Map->IsTooLarge; ++Index) {
    Map->Entries[Map->Count] = Old->Entries[Index];
    Map->Entries[Map->Count++].Offset += Offset;
  }
  if (Old->IsResized && !Map->IsResized) {
    Map->IsResized = 1;
    Map->Lower = LONG_MAX;
    Map->Upper = LONG_MIN;
  }
  if (Old->IsResized || (Old->Count && !Map->IsResized)) {
    Map->Lower = smaller(Map->Lower, Old->Lower + Offset);
    Map->Upper = larger(Map->Upper, Old->Upper + Offset);
  }
}

static void placeBlock(Model *Map, const Model *Old, int Length, long Offset) {
  for (int Index = 0; Index < Length; ++Index)
    place(Map, Old, Offset + Index * extentOf(Old));
}

static void resize(Model *Map, long Lower, long Extent) {
  Map->IsResized = 1;
  Map->Lower = Lower;
  Map->Upper = Lower + Extent;
}

static void pad(Model *Map) {
  if (Map->IsResized)
    return;
  if (Map->Count == 0)
    Map->Lower = Map->Upper = 0;
  for (int Index = 0; Index < Map->Count; ++Index)
    while (extentOf(Map) % Map->Entries[Index].Size != 0)
      ++Map->Upper;
}

static void makeBasic(Model *Map) {
  static const struct {
    MPI_Datatype Type;
    Entry First, Second;
  } Basics[] = {
      {MPI_CHAR, {MPI_CHAR, 1, 0}},
      {MPI_SHORT, {MPI_SHORT, 2, 0}},
      {MPI_INT, {MPI_INT, 4, 0}},
      {MPI_DOUBLE, {MPI_DOUBLE, 8, 0}},
      {MPI_SHORT_INT, {MPI_SHORT, 2, 0}, {MPI_INT, 4, 4}},
      {MPI_DOUBLE_INT, {MPI_DOUBLE, 8, 0}, {MPI_INT, 4, 8}},
  };
  const int Choice = draw(6);
  begin(Map);
  Map->IsDerived = 0;
  Map->Type = Basics[Choice].Type;
  Map->Entries[0] = Basics[Choice].First;
  Map->Entries[1] = Basics[Choice].Second;
  Map->Count = Map->Entries[1].Size ? 2 : 1;
  const Entry Last = Map->Entries[Map->Count - 1];
  Map->Lower = 0;
  Map->Upper = Last.Offset + Last.Size;
  pad(Map);
}

static int ownsIndex(int Kind, int Argument, int Length, int Places, int Place,
                     int Index) {
  if (Argument == MPI_DISTRIBUTE_DFLT_DARG)
    Argument =
        Kind == MPI_DISTRIBUTE_BLOCK ? (Length + Places - 1) / Places : 1;
  return Index / Argument % Places == Place;
}

/// A subarray or a distributed array, of two dimensions.
static void makeArray(Model *Map, const Model *Old) {
  const int IsDealt = draw(2), IsFortran = draw(2);
  int Sizes[2], Counts[2], Starts[2], Kinds[2], Arguments[2], Grid[2], Place[2];
  for (int Axis = 0; Axis < 2; ++Axis) {
    Sizes[Axis] = 1 + draw(7);
    Counts[Axis] = 1 + draw(Sizes[Axis]);
    Starts[Axis] = draw(Sizes[Axis] - Counts[Axis] + 1);
    Kinds[Axis] = draw(2) ? MPI_DISTRIBUTE_BLOCK : MPI_DISTRIBUTE_CYCLIC;
    Arguments[Axis] = Kinds[Axis] == MPI_DISTRIBUTE_CYCLIC && draw(3)
                          ? 1 + draw(3)
                          : MPI_DISTRIBUTE_DFLT_DARG;
    Grid[Axis] = 1 + draw(3);
    Place[Axis] = draw(Grid[Axis]);
  }
  for (int Cell = 0; Cell < Sizes[0] * Sizes[1]; ++Cell) {
    int IsTaken = 1;
    for (int Axis = 0; Axis < 2; ++Axis) {
      const int Index =
          Axis != IsFortran ? Cell % Sizes[Axis] : Cell / Sizes[1 - Axis];
      IsTaken &= IsDealt ? ownsIndex(Kinds[Axis], Arguments[Axis], Sizes[Axis],
                                     Grid[Axis], Place[Axis], Index)
                         : Index >= Starts[Axis] &&
                               Index < Starts[Axis] + Counts[Axis];
    }
    if (IsTaken)
      place(Map, Old, Cell * extentOf(Old));
  }
  resize(Map, 0, Sizes[0] * Sizes[1] * extentOf(Old));
  const int Order = IsFortran ? MPI_ORDER_FORTRAN : MPI_ORDER_C;
  if (IsDealt)
    MPI_Type_create_darray(Grid[0] * Grid[1], Place[0] * Grid[1] + Place[1], 2,
                           Sizes, Kinds, Arguments, Grid, Order, Old->Type,
                           &Map->Type);
  else
    MPI_Type_create_subarray(2, Sizes, Counts, Starts, Order, Old->Type,
                             &Map->Type);
}

static void makeBlocks(Model *Map, const Model *Old, const Model *Other) {
  enum { Vector, HVector, Indexed, HIndexed, Block, HBlock, Struct, KindCount };
  const int Kind = draw(KindCount + 2), Count = draw(16) ? 1 + draw(3) : 0;
  const int IsVector = Kind <= HVector, Stride = draw(9) - 3;
  const int InElements = Kind == Vector || Kind == Indexed || Kind == Block;
  const int Unit = draw(2) ? 4 : 3, IsRegular = draw(3) == 0;
  int Lengths[MostBlocks] = {1 + draw(2)}, Steps[MostBlocks];
  MPI_Aint Bytes[MostBlocks];
  MPI_Datatype Types[MostBlocks];
  for (int Index = 0; Index < Count; ++Index) {
    const Model *Part = Kind >= Struct && Index && draw(2) ? Other : Old;
    const int IsUniform =
        IsVector || IsRegular || Kind == Block || Kind == HBlock;
    Lengths[Index] = IsUniform || !Index ? Lengths[0] : draw(3);
    Steps[Index] = IsVector || IsRegular ? Index * Stride : draw(12) - 3;
    Bytes[Index] = Steps[Index] * (InElements ? extentOf(Old) : Unit);
    Types[Index] = Part->Type;
    placeBlock(Map, Part, Lengths[Index], Bytes[Index]);
  }
  MPI_Datatype *Made = &Map->Type;
  if (Kind == Vector)
    MPI_Type_vector(Count, Lengths[0], Stride, Old->Type, Made);
  else if (Kind == HVector)
    MPI_Type_create_hvector(Count, Lengths[0], Stride * Unit, Old->Type, Made);
  else if (Kind == Indexed)
    MPI_Type_indexed(Count, Lengths, Steps, Old->Type, Made);
  else if (Kind == HIndexed)
    MPI_Type_create_hindexed(Count, Lengths, Bytes, Old->Type, Made);
  else if (Kind == Block)
    MPI_Type_create_indexed_block(Count, Lengths[0], Steps, Old->Type, Made);
  else if (Kind == HBlock)
    MPI_Type_create_hindexed_block(Count, Lengths[0], Bytes, Old->Type, Made);
  else
    MPI_Type_create_struct(Count, Lengths, Bytes, Types, Made);
}

static void discard(Model *Map) {
  if (Map->IsDerived)
    MPI_Type_free(&Map->Type);
}

/// Makes `Map` from `Old`. Returns whether it is small enough to be used.
static int derive(Model *Map, const Model *Old, const Model *Other) {
  const int Kind = draw(10), Count = 1 + draw(3);
  begin(Map);
  if (Kind == 0) {
    placeBlock(Map, Old, Count, 0);
    MPI_Type_contiguous(Count, Old->Type, &Map->Type);
  } else if (Kind == 1) {
    place(Map, Old, 0);
    MPI_Type_dup(Old->Type, &Map->Type);
  } else if (Kind == 2) {
    place(Map, Old, 0);
    const long Lower = draw(9) - 4;
    resize(Map, Lower, extentOf(Old) + 4 * draw(6) - 8);
    MPI_Type_create_resized(Old->Type, Lower, extentOf(Map), &Map->Type);
  } else if (Kind == 3) {
    makeArray(Map, Old);
  } else {
    makeBlocks(Map, Old, Other);
  }
  pad(Map);
  Map->IsTooLarge |= labs(extentOf(Map)) > Reach / 4;
  for (int Index = 0; Index < Map->Count; ++Index)
    Map->IsTooLarge |= labs(Map->Entries[Index].Offset) > Reach / 4;
  return !Map->IsTooLarge;
}

static void checkBounds(const Model *Map) {
  long Bytes = 0, First = LONG_MAX, End = LONG_MIN;
  for (const Entry *At = Map->Entries; At < Map->Entries + Map->Count; ++At) {
    Bytes += At->Size;
    First = smaller(First, At->Offset);
    End = larger(End, At->Offset + At->Size);
  }
  MPI_Count Found;
  MPI_Aint Lower, Extent;
  MPI_Type_size_x(Map->Type, &Found);
  EXPECT_EQ(Found, Bytes);
  MPI_Type_get_extent(Map->Type, &Lower, &Extent);
  EXPECT_EQ(Lower, Map->Lower);
  EXPECT_EQ(Extent, extentOf(Map));
  MPI_Type_get_true_extent(Map->Type, &Lower, &Extent);
  EXPECT_EQ(Lower, Bytes ? First : 0);
  EXPECT_EQ(Extent, Bytes ? End - First : 0);
}

enum { Copies = 3, MostBytes = Copies * MostEntries * 8 };

/// Lists where each byte of an array's stream lies. Returns how many there are.
static int listBytes(const Model *Map, short *Places) {
  int Count = 0;
  for (int Copy = 0; Copy < Copies; ++Copy)
    for (const Entry *At = Map->Entries; At < Map->Entries + Map->Count; ++At)
      for (int Byte = 0; Byte < At->Size; ++Byte)
        Places[Count++] = Reach + Copy * extentOf(Map) + At->Offset + Byte;
  return Count;
}

static _Alignas(16) char Source[2 * Reach], Target[2 * Reach],
    Wanted[2 * Reach], Packed[MostBytes];
static short From[MostBytes], To[MostBytes];

static void checkPacking(const Model *Map, int Bytes) {
  int Position = 0;
  MPI_Pack(Source + Reach, Copies, Map->Type, Packed, Bytes, &Position, WORLD);
  EXPECT_EQ(Position, Bytes);
  for (int Byte = 0; Byte < Bytes; ++Byte)
    EXPECT_EQ(Packed[Byte], Source[From[Byte]]);

  MPI_Aint End = 0;
  MPI_Pack_external("external32", Source + Reach, Copies, Map->Type, Packed,
                    Bytes, &End);
  EXPECT_EQ(End, Bytes);
  for (int Start = 0, Index = 0; Start < Bytes; ++Index) {
    const int Width = Map->Entries[Index % Map->Count].Size;
    for (int Byte = 0; Byte < Width; ++Byte)
      EXPECT_EQ(Packed[Start + Byte], Source[From[Start + Width - 1 - Byte]]);
    Start += Width;
  }
}

static void checkElements(const Model *Map) {
  const int Elements = draw(Copies * Map->Count + 1);
  int Bytes = 0, Found;
  for (int Index = 0; Index < Elements; ++Index)
    Bytes += Map->Entries[Index % Map->Count].Size;
  MPI_Status Status;
  MPI_Status_set_elements(&Status, Map->Type, Elements);
  MPI_Get_count(&Status, MPI_BYTE, &Found);
  EXPECT_EQ(Found, Bytes);
  MPI_Get_elements(&Status, Map->Type, &Found);
  EXPECT_EQ(Found, Elements);
  MPI_Status_set_elements(&Status, MPI_BYTE, Bytes + 1);
  MPI_Get_elements(&Status, Map->Type, &Found);
  EXPECT_EQ(Found, Map->Entries[Elements % Map->Count].Size == 1
                       ? Elements + 1
                       : MPI_UNDEFINED);
}

/// Bytes go from layout to layout whatever their types, so any two will do. A
/// synchronous send is read where it lies, in the other rank.
static void checkTransfer(const Model *Out, int Bytes, const Model *In) {
  const int Room = listBytes(In, To), Count = 1 + draw(Copies);
  Bytes = Bytes / Copies * Count;
  if (Bytes > Room)
    return;
  memset(Target, 0, sizeof Target);
  memset(Wanted, 0, sizeof Wanted);
  for (int Byte = 0; Byte < Bytes; ++Byte) {
    if (Wanted[To[Byte]])
      return; // A receive may not overlap itself.
    Wanted[To[Byte]] = Source[From[Byte]];
  }
  MPI_Request Request;
  (draw(2) ? MPI_Issend : MPI_Isend)(Source + Reach, Count, Out->Type, 1 - Rank,
                                     0, WORLD, &Request);
  MPI_Recv(Target + Reach, Copies, In->Type, 1 - Rank, 0, WORLD,
           MPI_STATUS_IGNORE);
  MPI_Wait(&Request, MPI_STATUS_IGNORE);
  EXPECT_EQ(memcmp(Target, Wanted, sizeof Target), 0);
}

int main(int Count, char **Arguments) {
  beginTest();
  for (int Byte = 0; Byte < 2 * Reach; ++Byte)
    Source[Byte] = (char)(1 + scramble(1, Byte) % 127);

  static Model Models[3];
  Model *Previous = Models, *Current = Models + 1, *Spare = Models + 2;
  makeBasic(Previous);
  for (long Round = Count > 1 ? strtol(Arguments[1], NULL, 10) : 1; Round > 0;
       --Round) {
    makeBasic(Current);
    for (int Depth = draw(12); Depth > 0; --Depth) {
      if (derive(Spare, Current, Previous)) {
        Model *Old = Current;
        Current = Spare;
        Spare = Old;
        checkBounds(Current);
      }
      discard(Spare);
    }
    MPI_Type_commit(&Current->Type);
    const int Bytes = listBytes(Current, From);
    checkPacking(Current, Bytes);
    if (Bytes > 0)
      checkElements(Current);
    checkTransfer(Current, Bytes, Current);
    checkTransfer(Current, Bytes, Previous);
    checkTransfer(Previous, listBytes(Previous, From), Current);

    discard(Previous);
    Model *Unused = Previous;
    Previous = Current;
    Current = Unused;
  }
  return endTest();
}
