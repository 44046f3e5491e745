// A datatype that the user has made. It is compiled as it is made, from the
// compiled forms of the types in it, so that nothing ever recurses.

#ifndef MPI2GPU_MPI_DATATYPES_DERIVEDTYPE_H
#define MPI2GPU_MPI_DATATYPES_DERIVEDTYPE_H

#include "mpi/Attributes.h"
#include "mpi/Datatype.h"
#include "mpi/ObjectName.h"
#include "mpi/datatypes/Piece.h"

namespace mpi2gpu::mpi {

/// What the user can attach to any type.
struct TypeLabels {
  AttributeList Attributes;
  ObjectName Name;
};

/// A stretch of a type's signature: copies of one other type.
struct Member {
  /// How many bytes and basic elements come before it.
  size_t Start;
  size_t ElementsBefore;
  const Datatype *Type;
};

struct DerivedType : Datatype, core::HeapObject {
  /// One element, and an endless array of them.
  Piece Element;
  Piece Array;
  /// The parts of those that belong to no other type.
  core::Vector<Piece *> OwnParts;
  /// Whether a bound was set by the user, and so holds in types made from this.
  bool HasSetLower;
  bool HasSetUpper;

  core::Vector<Member> Signature;
  size_t ElementCount;
  /// The size in the representation "external32".
  size_t ExternalSize;

  /// The arguments that made it. It holds a reference to each type.
  int Combiner;
  core::Vector<int> Integers;
  core::Vector<MPI_Aint> Addresses;
  core::Vector<const Datatype *> Types;

  /// How often the user has yet to free the handle. Together these count as
  /// one of the `References`.
  uint32_t HandleUses;
  TypeLabels Labels;
  /// Links the types that wait to be deleted, or else the Fortran 90 types.
  DerivedType *Next;

  static DerivedType &of(const Datatype &Type) {
    return static_cast<DerivedType &>(const_cast<Datatype &>(Type));
  }
  /// The `Destroy` of every derived type.
  static Datatype *destroy(Datatype &Type);

  /// The standard counts these as predefined: they are never freed.
  bool isFortran90() const {
    return Combiner >= MPI_COMBINER_F90_REAL &&
           Combiner <= MPI_COMBINER_F90_INTEGER;
  }
};

/// A handle for the user, who frees it unless the type is predefined.
MPI_Datatype shareHandle(const Datatype &Type);

/// Begins a function that is about a type, committed or not.
[[nodiscard]] inline const Datatype *enter(const char *Name,
                                           MPI_Datatype Handle) {
  return enter(Name) ? findType(Handle) : nullptr;
}

inline Owner ownerOf(const Datatype &Type) {
  return {HandleKind::Datatype, Type.handle()};
}

} // namespace mpi2gpu::mpi

#endif
