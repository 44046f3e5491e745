// The life of a derived type, and the questions that can be asked of any type.

#include "mpi/datatypes/DerivedType.h"

namespace mpi2gpu::mpi {

Datatype *DerivedType::destroy(Datatype &Type) {
  DerivedType *Unused = &of(Type), *Waiting = Unused->Next;
  for (const Datatype *Inner : Unused->Types) {
    if (Inner->isDerived() && --of(*Inner).References == 0) {
      of(*Inner).Next = Waiting;
      Waiting = &of(*Inner);
    }
  }
  for (Piece *Parts : Unused->OwnParts)
    platform::release(Parts);
  delete Unused;
  return Waiting;
}

MPI_Datatype shareHandle(const Datatype &Type) {
  if (Type.isDerived() && DerivedType::of(Type).HandleUses++ == 0) {
    DerivedType &Derived = DerivedType::of(Type);
    Derived.Handle = uintptr_t(DerivedTypes::add(&Derived));
    ++Derived.References;
  }
  return Type.handle();
}

} // namespace mpi2gpu::mpi

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

static const Datatype *enterThrough(const char *Name, MPI_Datatype *Handle) {
  return enter(Name) && checkPointer(Handle, "datatype") ? findType(*Handle)
                                                         : nullptr;
}

int MPI_Type_commit(MPI_Datatype *Handle) {
  const Datatype *Type = enterThrough(__func__, Handle);
  if (Type && Type->isDerived() && !Type->IsCommitted)
    DerivedType::of(*Type).IsCommitted = true;
  return leave(Type);
}

int MPI_Type_free(MPI_Datatype *Handle) {
  const Datatype *Type = enterThrough(__func__, Handle);
  if (!Type)
    return raiseError();
  if (!Type->isDerived() || DerivedType::of(*Type).isFortran90())
    return leave(reject(MPI_ERR_TYPE, "a predefined datatype cannot be freed"));
  DerivedType &Derived = DerivedType::of(*Type);
  if (Derived.HandleUses == 1 &&
      !Derived.Labels.Attributes.clear(ownerOf(Derived)))
    return raiseError();
  if (--Derived.HandleUses == 0) {
    DerivedTypes::remove(Derived.handle());
    release(Type);
  }
  *Handle = MPI_DATATYPE_NULL;
  return MPI_SUCCESS;
}

int MPI_Type_size_x(MPI_Datatype Handle, MPI_Count *Size) {
  const Datatype *Type = enter(__func__, Handle);
  return leave(Type && give(Size, Type->Size, "size"));
}

template <typename T>
static int getExtent(const char *Name, MPI_Datatype Handle, T *Lower,
                     T *Extent) {
  const Datatype *Type = enter(Name, Handle);
  return leave(Type && give(Lower, Type->Lower, "lb") &&
               give(Extent, Type->Extent, "extent"));
}

template <typename T>
static int getTrueExtent(const char *Name, MPI_Datatype Handle, T *Lower,
                         T *Extent) {
  const Datatype *Type = enter(Name, Handle);
  return leave(Type && give(Lower, Type->TrueLower, "true_lb") &&
               give(Extent, Type->TrueExtent, "true_extent"));
}

int MPI_Type_get_extent(MPI_Datatype Type, MPI_Aint *Lower, MPI_Aint *Extent) {
  return getExtent(__func__, Type, Lower, Extent);
}

int MPI_Type_get_extent_x(MPI_Datatype Type, MPI_Count *Lower,
                          MPI_Count *Extent) {
  return getExtent(__func__, Type, Lower, Extent);
}

int MPI_Type_get_true_extent(MPI_Datatype Type, MPI_Aint *Lower,
                             MPI_Aint *Extent) {
  return getTrueExtent(__func__, Type, Lower, Extent);
}

int MPI_Type_get_true_extent_x(MPI_Datatype Type, MPI_Count *Lower,
                               MPI_Count *Extent) {
  return getTrueExtent(__func__, Type, Lower, Extent);
}

int MPI_Type_extent(MPI_Datatype Handle, MPI_Aint *Extent) {
  const Datatype *Type = enter(__func__, Handle);
  return leave(Type && give(Extent, Type->Extent, "extent"));
}

int MPI_Type_lb(MPI_Datatype Handle, MPI_Aint *Lower) {
  const Datatype *Type = enter(__func__, Handle);
  return leave(Type && give(Lower, Type->Lower, "displacement"));
}

int MPI_Type_ub(MPI_Datatype Handle, MPI_Aint *Upper) {
  const Datatype *Type = enter(__func__, Handle);
  return leave(Type && give(Upper, Type->Lower + Type->Extent, "displacement"));
}

int MPI_Type_get_envelope(MPI_Datatype Handle, int *Integers, int *Addresses,
                          int *Types, int *Combiner) {
  const Datatype *Type = enter(__func__, Handle);
  const DerivedType *Made =
      Type && Type->isDerived() ? &DerivedType::of(*Type) : nullptr;
  return leave(
      Type &&
      give(Integers, Made ? Made->Integers.size() : 0, "num_integers") &&
      give(Addresses, Made ? Made->Addresses.size() : 0, "num_addresses") &&
      give(Types, Made ? Made->Types.size() : 0, "num_datatypes") &&
      give(Combiner, Made ? Made->Combiner : MPI_COMBINER_NAMED, "combiner"));
}

static bool checkRoom(const void *Array, int Room, size_t Needed,
                      const char *What) {
  if (Room < 0 || size_t(Room) < Needed)
    return reject(MPI_ERR_ARG, "max_%s is %d, and the datatype has %zu", What,
                  Room, Needed);
  return Array || Needed == 0 ||
         reject(MPI_ERR_ARG, "array_of_%s is a null pointer", What);
}

int MPI_Type_get_contents(MPI_Datatype Handle, int IntegerRoom, int AddressRoom,
                          int TypeRoom, int Integers[], MPI_Aint Addresses[],
                          MPI_Datatype Types[]) {
  const Datatype *Type = enter(__func__, Handle);
  if (!Type)
    return raiseError();
  if (!Type->isDerived())
    return leave(reject(MPI_ERR_TYPE, "a predefined datatype has no contents"));
  const DerivedType &Made = DerivedType::of(*Type);
  if (!checkRoom(Integers, IntegerRoom, Made.Integers.size(), "integers") ||
      !checkRoom(Addresses, AddressRoom, Made.Addresses.size(), "addresses") ||
      !checkRoom(Types, TypeRoom, Made.Types.size(), "datatypes"))
    return raiseError();
  for (int Value : Made.Integers)
    *Integers++ = Value;
  for (MPI_Aint Value : Made.Addresses)
    *Addresses++ = Value;
  for (const Datatype *Inner : Made.Types)
    *Types++ = shareHandle(*Inner);
  return MPI_SUCCESS;
}

static int getAddress(const char *Name, const void *Location,
                      MPI_Aint *Address) {
  enterAtAnyTime(Name);
  return leave(give(Address, MPI_Aint(Location), "address"));
}

int MPI_Get_address(const void *Location, MPI_Aint *Address) {
  return getAddress(__func__, Location, Address);
}

int MPI_Address(const void *Location, MPI_Aint *Address) {
  return getAddress(__func__, Location, Address);
}

MPI_Aint MPI_Aint_add(MPI_Aint Base, MPI_Aint Distance) {
  return uintptr_t(Base) + Distance;
}

MPI_Aint MPI_Aint_diff(MPI_Aint To, MPI_Aint From) {
  return uintptr_t(To) - From;
}
