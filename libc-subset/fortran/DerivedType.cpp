#include "fortran/DerivedType.h"

#include <stdlib.h>
#include <string.h>

namespace mpi2gpu::fortran {

void Component::describe(Descriptor &Into, char *Object) const {
  auto Sort = Category(Of);
  size_t Size = Sort == Category::Complex     ? size_t{2} * Kind
                : Sort == Category::Character ? Kind * Length.Value
                : Derived.First               ? Derived.First->Size
                                              : Kind;
  bool IsUnlimited = Sort == Category::Derived && !Derived.First;
  Into.establish(IsUnlimited ? Type::Any : typeOf(Sort, Kind), Size, Rank,
                 Is == Data      ? Descriptor::Plain
                 : Is == Pointer ? Descriptor::Pointer
                                 : Descriptor::Allocatable,
                 Derived.First);
  if (IsUnlimited) {
    Into.Extra = 1;
    Into.setDerived(nullptr);
  }
  if (Is != Data)
    return;
  Into.Base = Object + Offset;
  for (size_t Index = 0; Index < Rank; ++Index) {
    int64_t Lower = Bounds.First[2 * Index].Value;
    int64_t Upper = Bounds.First[2 * Index + 1].Value;
    Into.Dims[Index] = {Lower, Upper < Lower ? 0 : Upper - Lower + 1};
  }
  Into.pack();
}

bool DerivedType::extends(const DerivedType *Ancestor) const {
  const DerivedType *Each = this;
  while (Each != Ancestor && Each->HasParent)
    Each = Each->Components.First->Derived.First;
  return Each == Ancestor;
}

static Descriptor &descriptorIn(char *Object, const Component &Part) {
  return *reinterpret_cast<Descriptor *>(Object + Part.Offset);
}

static void initializeComponent(char *Object, const Component &Part) {
  if (Part.Is == Component::Pointer && Part.InitialValue)
    return descriptorIn(Object, Part)
        .become(*reinterpret_cast<const Descriptor *>(Part.InitialValue));
  if (Part.Is != Component::Data)
    return Part.describe(descriptorIn(Object, Part), Object);
  Descriptor Data;
  Part.describe(Data, Object);
  if (Part.InitialValue)
    memcpy(Data.Base, Part.InitialValue, Data.bytes());
  else
    initialize(Data);
}

void initialize(const Descriptor &Variable) {
  const DerivedType *Of = Variable.derived();
  if (!Of || Of->NeedsNoInitialization)
    return;
  for (size_t Index = 0, Count = Variable.count(); Index < Count; ++Index) {
    char *Object = Variable.at(Index);
    for (const Component &Part : Of->Components)
      initializeComponent(Object, Part);
    for (const ProcedurePointer &Part : Of->ProcedurePointers)
      *reinterpret_cast<void **>(Object + Part.Offset) = Part.InitialValue;
  }
}

/// Visits the allocated components, but not what those hold in turn.
template <void Visit(Descriptor &)>
static void forEachAllocated(const Descriptor &Variable) {
  if (!ownsStorage(Variable))
    return;
  for (size_t Index = 0, Count = Variable.count(); Index < Count; ++Index) {
    char *Object = Variable.at(Index);
    for (const Component &Part : Variable.derived()->Components) {
      if (Part.Is == Component::Allocatable &&
          descriptorIn(Object, Part).Base) {
        Visit(descriptorIn(Object, Part));
      } else if (Part.Is == Component::Data && Part.Derived.First) {
        Descriptor Data;
        Part.describe(Data, Object);
        forEachAllocated<Visit>(Data);
      }
    }
  }
}

static void replaceByCopy(Descriptor &Shared) {
  const char *Old = Shared.Base;
  Shared.allocate({});
  memcpy(Shared.Base, Old, Shared.bytes());
  unshare(Shared);
}

void unshare(const Descriptor &Variable) {
  forEachAllocated<replaceByCopy>(Variable);
}

void destroy(const Descriptor &Variable) {
  forEachAllocated<deallocate>(Variable);
}

void deallocate(Descriptor &Variable) {
  destroy(Variable);
  free(Variable.Base);
  Variable.Base = nullptr;
}

void clone(Descriptor &Copy, const Descriptor &From, Place At) {
  Copy.become(From);
  Copy.Attribute = Descriptor::Allocatable;
  Copy.allocate(At);
  copyElements(Copy, From);
  unshare(Copy);
}

extern "C" {

void ENTRY(Initialize)(const Descriptor &Variable, const char *, int) {
  initialize(Variable);
}

void ENTRY(Destroy)(const Descriptor &Variable) { destroy(Variable); }

void ENTRY(DestroyWithoutFinalization)(const Descriptor &Variable) {
  destroy(Variable);
}

bool ENTRY(ClassIs)(const Descriptor &Variable, const DerivedType &Ancestor) {
  return Variable.derived() && Variable.derived()->extends(&Ancestor);
}

bool ENTRY(SameTypeAs)(const Descriptor &A, const Descriptor &B) {
  return A.Is != Type::Any && A.Is == B.Is && A.derived() == B.derived();
}

bool ENTRY(ExtendsTypeOf)(const Descriptor &A, const Descriptor &Mold) {
  if (Mold.Is == Type::Any)
    return true;
  return A.derived() ? A.derived()->extends(Mold.derived()) : A.Is == Mold.Is;
}
}

} // namespace mpi2gpu::fortran
