// The constructors that take blocks of other types.

#include "mpi/datatypes/TypeBuilder.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

/// How many bytes a displacement is: an int counts elements.
static ptrdiff_t inBytes(TypeBuilder &New, int Given, const Datatype &Old) {
  return New.multiply(Given, Old.Extent);
}
static ptrdiff_t inBytes(TypeBuilder &, MPI_Aint Given, const Datatype &) {
  return Given;
}

static bool checkLength(int Length) {
  return checkNotNegative(Length, "a block's length");
}

[[gnu::noinline]] static void appendBlock(TypeBuilder &New, const Datatype &Old,
                                          int Length, ptrdiff_t Offset) {
  TypeMap Block = TypeBuilder::mapOf(Old);
  New.repeat(Block, Length, Old.Extent);
  New.shift(Block, Offset);
  New.append(Block);
}

template <typename Distance>
static bool makeVector(const char *Name, int Combiner, int Count, int Length,
                       Distance Stride, MPI_Datatype Handle,
                       MPI_Datatype *Made) {
  const Datatype *Old = enter(Name, Handle);
  if (!Old || !checkCount(Count) || !checkLength(Length))
    return false;
  TypeBuilder New(Combiner);
  New.note(Count);
  New.note(Length);
  New.note(Stride);
  TypeMap Map = TypeBuilder::mapOf(*Old);
  New.repeat(Map, Length, Old->Extent);
  New.repeat(Map, Count, inBytes(New, Stride, *Old));
  return New.finish(Map, *Old, Made);
}

/// `Lengths` has one entry for all if the combiner says so.
template <typename Distance>
static bool makeIndexed(const char *Name, int Combiner, int Count,
                        const int *Lengths, const Distance *Offsets,
                        MPI_Datatype Handle, MPI_Datatype *Made) {
  const bool IsUniform = Combiner == MPI_COMBINER_INDEXED_BLOCK ||
                         Combiner == MPI_COMBINER_HINDEXED_BLOCK;
  const Datatype *Old = enter(Name, Handle);
  if (!Old || !checkCount(Count) ||
      !(IsUniform ? checkLength(*Lengths)
                  : checkArray(Lengths, Count, "array_of_blocklengths")) ||
      !checkArray(Offsets, Count, "array_of_displacements"))
    return false;
  TypeBuilder New(Combiner);
  New.note(Count);
  New.note(Lengths, IsUniform ? 1 : Count);
  New.note(Offsets, Count);
  for (int Index = 0; Index < Count; ++Index) {
    const int Length = Lengths[IsUniform ? 0 : Index];
    if (!checkLength(Length))
      return false;
    // Programs leave the place of an empty block unset.
    if (Length > 0)
      appendBlock(New, *Old, Length, inBytes(New, Offsets[Index], *Old));
  }
  return New.finish(New.join(), *Old, Made);
}

static bool makeStruct(const char *Name, int Count, const int *Lengths,
                       const MPI_Aint *Offsets, const MPI_Datatype *Types,
                       MPI_Datatype *Made) {
  if (!enter(Name) || !checkCount(Count) ||
      !checkArray(Lengths, Count, "array_of_blocklengths") ||
      !checkArray(Offsets, Count, "array_of_displacements") ||
      !checkArray(Types, Count, "array_of_types"))
    return false;
  TypeBuilder New(MPI_COMBINER_STRUCT);
  New.note(Count);
  New.note(Lengths, Count);
  New.note(Offsets, Count);
  for (int Index = 0; Index < Count; ++Index) {
    const Datatype *Old = findType(Types[Index]);
    if (!Old || !checkLength(Lengths[Index]))
      return false;
    New.note(*Old);
    New.sign(*Old, Lengths[Index]);
    appendBlock(New, *Old, Lengths[Index], Offsets[Index]);
  }
  return New.finish(New.join(), Made);
}

int MPI_Type_contiguous(int Count, MPI_Datatype Handle, MPI_Datatype *Made) {
  const Datatype *Old = enter(__func__, Handle);
  if (!Old || !checkCount(Count))
    return raiseError();
  TypeBuilder New(MPI_COMBINER_CONTIGUOUS);
  New.note(Count);
  TypeMap Map = TypeBuilder::mapOf(*Old);
  New.repeat(Map, Count, Old->Extent);
  return leave(New.finish(Map, *Old, Made));
}

int MPI_Type_vector(int Count, int Length, int Stride, MPI_Datatype Old,
                    MPI_Datatype *Made) {
  return leave(makeVector(__func__, MPI_COMBINER_VECTOR, Count, Length, Stride,
                          Old, Made));
}

int MPI_Type_create_hvector(int Count, int Length, MPI_Aint Stride,
                            MPI_Datatype Old, MPI_Datatype *Made) {
  return leave(makeVector(__func__, MPI_COMBINER_HVECTOR, Count, Length, Stride,
                          Old, Made));
}

int MPI_Type_hvector(int Count, int Length, MPI_Aint Stride, MPI_Datatype Old,
                     MPI_Datatype *Made) {
  return leave(makeVector(__func__, MPI_COMBINER_HVECTOR, Count, Length, Stride,
                          Old, Made));
}

int MPI_Type_indexed(int Count, const int Lengths[], const int Offsets[],
                     MPI_Datatype Old, MPI_Datatype *Made) {
  return leave(makeIndexed(__func__, MPI_COMBINER_INDEXED, Count, Lengths,
                           Offsets, Old, Made));
}

int MPI_Type_create_hindexed(int Count, const int Lengths[],
                             const MPI_Aint Offsets[], MPI_Datatype Old,
                             MPI_Datatype *Made) {
  return leave(makeIndexed(__func__, MPI_COMBINER_HINDEXED, Count, Lengths,
                           Offsets, Old, Made));
}

int MPI_Type_hindexed(int Count, const int Lengths[], const MPI_Aint Offsets[],
                      MPI_Datatype Old, MPI_Datatype *Made) {
  return leave(makeIndexed(__func__, MPI_COMBINER_HINDEXED, Count, Lengths,
                           Offsets, Old, Made));
}

int MPI_Type_create_indexed_block(int Count, int Length, const int Offsets[],
                                  MPI_Datatype Old, MPI_Datatype *Made) {
  return leave(makeIndexed(__func__, MPI_COMBINER_INDEXED_BLOCK, Count, &Length,
                           Offsets, Old, Made));
}

int MPI_Type_create_hindexed_block(int Count, int Length,
                                   const MPI_Aint Offsets[], MPI_Datatype Old,
                                   MPI_Datatype *Made) {
  return leave(makeIndexed(__func__, MPI_COMBINER_HINDEXED_BLOCK, Count,
                           &Length, Offsets, Old, Made));
}

int MPI_Type_create_struct(int Count, const int Lengths[],
                           const MPI_Aint Offsets[], const MPI_Datatype Types[],
                           MPI_Datatype *Made) {
  return leave(makeStruct(__func__, Count, Lengths, Offsets, Types, Made));
}

int MPI_Type_struct(int Count, const int Lengths[], const MPI_Aint Offsets[],
                    const MPI_Datatype Types[], MPI_Datatype *Made) {
  return leave(makeStruct(__func__, Count, Lengths, Offsets, Types, Made));
}

int MPI_Type_create_resized(MPI_Datatype Handle, MPI_Aint Lower,
                            MPI_Aint Extent, MPI_Datatype *Made) {
  const Datatype *Old = enter(__func__, Handle);
  if (!Old)
    return raiseError();
  TypeBuilder New(MPI_COMBINER_RESIZED);
  New.note(Lower);
  New.note(Extent);
  TypeMap Map = TypeBuilder::mapOf(*Old);
  Map.resize(Lower, New.add(Lower, Extent));
  return leave(New.finish(Map, *Old, Made));
}
