// The types that are asked for by precision, range or size.

#include "mpi/datatypes/TypeBuilder.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

/// MPI_DATATYPE_NULL if there is none.
static MPI_Datatype matchSize(int Class, int Size) {
  if (Class == MPI_TYPECLASS_INTEGER && Size <= 2)
    return Size == 1   ? MPI_INTEGER1
           : Size == 2 ? MPI_INTEGER2
                       : MPI_DATATYPE_NULL;
  if (Class == MPI_TYPECLASS_COMPLEX)
    return Size == 8    ? MPI_COMPLEX8
           : Size == 16 ? MPI_COMPLEX16
                        : MPI_DATATYPE_NULL;
  const bool IsReal = Class == MPI_TYPECLASS_REAL;
  if (Size == 4)
    return IsReal ? MPI_REAL4 : MPI_INTEGER4;
  if (Size == 8)
    return IsReal ? MPI_REAL8 : MPI_INTEGER8;
  return MPI_DATATYPE_NULL;
}

int MPI_Type_match_size(int Class, int Size, MPI_Datatype *Type) {
  if (!enter(__func__))
    return raiseError();
  if (Class < MPI_TYPECLASS_INTEGER || Class > MPI_TYPECLASS_COMPLEX)
    return leave(reject(
        MPI_ERR_ARG,
        "typeclass %d is not MPI_TYPECLASS_INTEGER, _REAL or _COMPLEX", Class));
  const MPI_Datatype Found = matchSize(Class, Size);
  return leave((Found != MPI_DATATYPE_NULL ||
                reject(MPI_ERR_ARG,
                       "size is %d; integers have 1, 2, 4 or 8 bytes, reals 4 "
                       "or 8, and complex numbers 8 or 16",
                       Size)) &&
               give(Type, Found, "datatype"));
}

/// The same arguments always give the same handle. An integer has no precision.
static bool giveKind(int Combiner, int Precision, int Range,
                     MPI_Datatype Stored, MPI_Datatype *Handle) {
  static DerivedType *Known;
  const bool HasPrecision = Combiner != MPI_COMBINER_F90_INTEGER;
  for (const DerivedType *Type = Known; Type; Type = Type->Next)
    if (Type->Combiner == Combiner && Type->Integers.back() == Range &&
        (!HasPrecision || Type->Integers[0] == Precision))
      return give(Handle, Type->handle(), "newtype");

  const Datatype &Basic = *findPredefinedType(uintptr_t(Stored));
  TypeBuilder New(Combiner);
  if (HasPrecision)
    New.note(Precision);
  New.note(Range);
  New.sign(Basic, 1);
  if (!New.finish(TypeBuilder::mapOf(Basic), Handle))
    return false;
  New.type().IsCommitted = true;
  New.type().Next = Known;
  Known = &New.type();
  return true;
}

static bool giveFloating(int Combiner, int Precision, int Range,
                         MPI_Datatype Single, MPI_Datatype Double,
                         MPI_Datatype *Handle) {
  if (Precision == MPI_UNDEFINED && Range == MPI_UNDEFINED)
    return reject(MPI_ERR_ARG, "p and r cannot both be MPI_UNDEFINED");
  if (Precision > 15 || Range > 307)
    return reject(MPI_ERR_ARG,
                  "p is %d and r is %d, and they can be at most 15 and 307",
                  Precision, Range);
  return giveKind(Combiner, Precision, Range,
                  Precision <= 6 && Range <= 37 ? Single : Double, Handle);
}

int MPI_Type_create_f90_real(int Precision, int Range, MPI_Datatype *Made) {
  return leave(enter(__func__) &&
               giveFloating(MPI_COMBINER_F90_REAL, Precision, Range, MPI_REAL4,
                            MPI_REAL8, Made));
}

int MPI_Type_create_f90_complex(int Precision, int Range, MPI_Datatype *Made) {
  return leave(enter(__func__) &&
               giveFloating(MPI_COMBINER_F90_COMPLEX, Precision, Range,
                            MPI_COMPLEX8, MPI_COMPLEX16, Made));
}

int MPI_Type_create_f90_integer(int Range, MPI_Datatype *Made) {
  const int Size = Range <= 2 ? 1 : Range <= 4 ? 2 : Range <= 9 ? 4 : 8;
  return leave(enter(__func__) &&
               (Range <= 18 ||
                reject(MPI_ERR_ARG, "r is %d, and can be at most 18", Range)) &&
               giveKind(MPI_COMBINER_F90_INTEGER, 0, Range,
                        matchSize(MPI_TYPECLASS_INTEGER, Size), Made));
}
