// The tables that Flang writes for a derived type, and the work on its values
// that they direct. Types with FINAL procedures or with bound assignment are
// refused when they are compiled.

#ifndef MPI2GPU_LIBC_FORTRAN_DERIVEDTYPE_H
#define MPI2GPU_LIBC_FORTRAN_DERIVEDTYPE_H

#include "fortran/Descriptor.h"

namespace mpi2gpu::fortran {

/// A Fortran pointer in those tables, which is a descriptor.
template <typename T, int Rank, bool HasTypeSlot = true> struct TablePointer {
  const T *begin() const { return First; }
  const T *end() const { return First + (First ? Rest[3] : 0); }

  const T *First;
  int64_t Rest[2 + 3 * Rank + 2 * HasTypeSlot];
};

struct TypeValue {
  int64_t Genre, Value;
};

struct Component {
  enum Genre : uint8_t { Data = 1, Pointer, Allocatable };

  /// Describes it within `Object`: its data, or without storage what it can
  /// point to.
  void describe(Descriptor &Into, char *Object) const;

  TablePointer<char, 0, false> Name;
  Genre Is;
  uint8_t Of, Kind, Rank;
  uint64_t Offset;
  TypeValue Length;
  TablePointer<DerivedType, 0> Derived;
  TablePointer<TypeValue, 1> LengthValues;
  TablePointer<TypeValue, 2> Bounds;
  const char *InitialValue;
};

struct ProcedurePointer {
  TablePointer<char, 0, false> Name;
  uint64_t Offset;
  void *InitialValue;
};

struct DerivedType {
  bool extends(const DerivedType *Ancestor) const;

  TablePointer<void *, 1> Bindings;
  TablePointer<char, 0, false> Name;
  uint64_t Size;
  TablePointer<DerivedType, 0> Uninstantiated;
  TablePointer<int64_t, 1, false> KindParameters;
  TablePointer<int8_t, 1, false> LengthParameters;
  TablePointer<Component, 1> Components;
  TablePointer<ProcedurePointer, 1> ProcedurePointers;
  TablePointer<void *, 1> SpecialBindings;
  uint32_t SpecialSet;
  bool HasParent, NeedsNoInitialization, NeedsNoDestruction;
  bool NeedsNoFinalization, HasNoDefinedAssignment;
};
static_assert(sizeof(Component) == 256 && sizeof(DerivedType) == 440);

/// Whether its elements have allocatable components, at any depth.
inline bool ownsStorage(const Descriptor &Variable) {
  return Variable.derived() && !Variable.derived()->NeedsNoDestruction;
}

/// Gives components their default values.
void initialize(const Descriptor &Variable);
/// After its bytes were copied, gives it allocatable components of its own.
void unshare(const Descriptor &Variable);
/// Deallocates the allocatable components.
void destroy(const Descriptor &Variable);
/// Destroys it, and frees its own storage.
void deallocate(Descriptor &Variable);
/// Makes `Copy` a new variable with the value of `From`.
void clone(Descriptor &Copy, const Descriptor &From, Place At);

} // namespace mpi2gpu::fortran

#endif
