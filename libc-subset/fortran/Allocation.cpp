// ALLOCATE, DEALLOCATE, and the association of pointers.

#include "fortran/DerivedType.h"

#include <string.h>

namespace mpi2gpu::fortran {
namespace {

/// STAT= and ERRMSG= of a statement.
struct Outcome {
  /// The values are Flang's.
  enum Status { NotAllocated = 11, Allocated = 12, NoMemory = 19 };

  int report(Status Code, const char *Problem) const {
    if (!HasStatus)
      fail(At, Problem);
    if (Message)
      copyText(Message->Base, Message->ElementSize, Problem, strlen(Problem));
    return Code;
  }

  bool HasStatus;
  const Descriptor *Message;
  Place At;
};

} // namespace

static int allocate(Descriptor &Variable, const Descriptor *Source,
                    const Outcome &Result) {
  if (Variable.Attribute == Descriptor::Allocatable && Variable.Base)
    return Result.report(Outcome::Allocated,
                         "ALLOCATE of a variable that is already allocated");
  if (!Variable.tryToAllocate())
    return Result.report(Outcome::NoMemory, "no memory for ALLOCATE; give "
                                            "ranks more with --heap-size");
  if (!Source) {
    initialize(Variable);
    return 0;
  }
  if (Source->Rank && Source->count() != Variable.count())
    fail(Result.At, "SOURCE= has another shape than the variable");
  copyElements(Variable, *Source);
  unshare(Variable);
  return 0;
}

static int release(Descriptor &Variable, const Outcome &Result) {
  if (!Variable.Base)
    return Result.report(Outcome::NotAllocated,
                         "DEALLOCATE of a variable that is not allocated");
  deallocate(Variable);
  return 0;
}

static void returnToDeclaredType(Descriptor &Variable,
                                 const DerivedType *Declared) {
  Variable.setDerived(Declared);
  Variable.Is = Declared ? Type::Derived : Type::Any;
}

static bool isAllocated(const Descriptor &Variable) {
  return Variable.Attribute == Descriptor::Allocatable && Variable.Base;
}

static void setBounds(Descriptor &Variable, int Index, int64_t Lower,
                      int64_t Upper) {
  if (!isAllocated(Variable))
    Variable.Dims[Index] =
        Upper < Lower ? Dimension{1, 0} : Dimension{Lower, Upper - Lower + 1};
}

static void applyMold(Descriptor &Variable, const Descriptor &Mold, int Rank) {
  if (isAllocated(Variable))
    return;
  Variable.Rank = Rank;
  Variable.takeType(Mold);
  Variable.takeBounds(Mold);
}

/// Keeps the slot for a derived type, which a polymorphic variable has.
static void establish(Descriptor &Variable, Type Of, size_t Size, int Rank,
                      Descriptor::Role As) {
  uint8_t Extra = Variable.Extra;
  Variable.establish(Of, Size, Rank, As);
  Variable.Extra = Extra;
  Variable.setDerived(nullptr);
}

static void associate(Descriptor &Pointer, const Descriptor &Target) {
  Pointer.Base = Target.Base;
  Pointer.takeType(Target);
  Pointer.takeBounds(Target);
}

static void remap(Descriptor &Pointer, const Descriptor &Target,
                  const Descriptor &Bounds, Place At) {
  int64_t Stride = Target.Dims[0].Stride;
  size_t Available = Target.count();
  Pointer.Base = Target.Base;
  for (size_t Index = 0; Index < Pointer.Rank; ++Index) {
    setBounds(Pointer, Index, Bounds.integerAt(2 * Index),
              Bounds.integerAt(2 * Index + 1));
    Pointer.Dims[Index].Stride = Stride;
    Stride *= Pointer.Dims[Index].Extent;
  }
  if (Pointer.count() > Available)
    fail(At, "the pointer's bounds hold more elements than its target");
}

extern "C" {

#define ALLOCATION(Sort, AsIntrinsic, AsText, AsDerived)                       \
  void ENTRY(AsIntrinsic)(Descriptor & Variable, Category Of, int Kind,        \
                          int Rank, int) {                                     \
    if (!isAllocated(Variable))                                                \
      establish(Variable, typeOf(Of, Kind),                                    \
                Of == Category::Complex ? 2 * Kind : Kind, Rank,               \
                Descriptor::Sort);                                             \
  }                                                                            \
  void ENTRY(AsText)(Descriptor & Variable, int64_t Length, int Kind,          \
                     int Rank, int) {                                          \
    if (!isAllocated(Variable))                                                \
      establish(Variable, typeOf(Category::Character, Kind),                   \
                Length > 0 ? Length * Kind : 0, Rank, Descriptor::Sort);       \
  }                                                                            \
  void ENTRY(AsDerived)(Descriptor & Variable, const DerivedType &Of,          \
                        int Rank, int) {                                       \
    if (!isAllocated(Variable))                                                \
      Variable.establish(Type::Derived, Of.Size, Rank, Descriptor::Sort, &Of); \
  }                                                                            \
  void ENTRY(Sort##SetBounds)(Descriptor & Variable, int Index, int64_t Lower, \
                              int64_t Upper) {                                 \
    setBounds(Variable, Index, Lower, Upper);                                  \
  }                                                                            \
  void ENTRY(Sort##ApplyMold)(Descriptor & Variable, const Descriptor &Mold,   \
                              int Rank) {                                      \
    applyMold(Variable, Mold, Rank);                                           \
  }                                                                            \
  int ENTRY(Sort##AllocateSource)(                                             \
      Descriptor & Variable, const Descriptor &Source, bool HasStatus,         \
      const Descriptor *Message, const char *File, int Line) {                 \
    return allocate(Variable, &Source, {HasStatus, Message, {File, Line}});    \
  }                                                                            \
  int ENTRY(Sort##Deallocate)(Descriptor & Variable, bool HasStatus,           \
                              const Descriptor *Message, const char *File,     \
                              int Line) {                                      \
    return release(Variable, {HasStatus, Message, {File, Line}});              \
  }                                                                            \
  int ENTRY(Sort##DeallocatePolymorphic)(                                      \
      Descriptor & Variable, const DerivedType *Declared, bool HasStatus,      \
      const Descriptor *Message, const char *File, int Line) {                 \
    int Status = release(Variable, {HasStatus, Message, {File, Line}});        \
    returnToDeclaredType(Variable, Declared);                                  \
    return Status;                                                             \
  }

ALLOCATION(Allocatable, AllocatableInitIntrinsicForAllocate,
           AllocatableInitCharacterForAllocate,
           AllocatableInitDerivedForAllocate)
ALLOCATION(Pointer, PointerNullifyIntrinsic, PointerNullifyCharacter,
           PointerNullifyDerived)

int ENTRY(AllocatableAllocate)(Descriptor &Variable, void *, bool HasStatus,
                               const Descriptor *Message, const char *File,
                               int Line, void *) {
  return allocate(Variable, nullptr, {HasStatus, Message, {File, Line}});
}

int ENTRY(PointerAllocate)(Descriptor &Variable, bool HasStatus,
                           const Descriptor *Message, const char *File,
                           int Line, void *) {
  return allocate(Variable, nullptr, {HasStatus, Message, {File, Line}});
}

int ENTRY(MoveAlloc)(Descriptor &To, Descriptor &From,
                     const DerivedType *Declared, bool, const Descriptor *,
                     const char *, int) {
  if (&To == &From)
    return 0;
  if (To.Base)
    deallocate(To);
  if (From.Base)
    associate(To, From);
  From.Base = nullptr;
  if (Declared)
    returnToDeclaredType(From, Declared);
  return 0;
}

void ENTRY(PointerAssociateScalar)(Descriptor &Pointer, char *Target) {
  Pointer.Base = Target;
}

void ENTRY(PointerAssociate)(Descriptor &Pointer, const Descriptor &Target) {
  associate(Pointer, Target);
}

void ENTRY(PointerAssociateLowerBounds)(Descriptor &Pointer,
                                        const Descriptor &Target,
                                        const Descriptor &Lower) {
  associate(Pointer, Target);
  for (int Index = 0; Index < Pointer.Rank; ++Index)
    if (Pointer.Dims[Index].Extent)
      Pointer.Dims[Index].Lower = Lower.integerAt(Index);
}

void ENTRY(PointerAssociateRemapping)(Descriptor &Pointer,
                                      const Descriptor &Target,
                                      const Descriptor &Bounds,
                                      const char *File, int Line) {
  Pointer.takeType(Target);
  remap(Pointer, Target, Bounds, {File, Line});
}

void ENTRY(PointerAssociateRemappingMonomorphic)(Descriptor &Pointer,
                                                 const Descriptor &Target,
                                                 const Descriptor &Bounds,
                                                 const char *File, int Line) {
  remap(Pointer, Target, Bounds, {File, Line});
}

bool ENTRY(PointerIsAssociatedWith)(const Descriptor &Pointer,
                                    const Descriptor *Target) {
  if (!Target || !Pointer.Base)
    return Pointer.Base;
  bool IsSame = Pointer.Base == Target->Base && Pointer.Rank == Target->Rank &&
                Target->count() && (Target->ElementSize || Target->derived());
  for (int Index = 0; IsSame && Index < Pointer.Rank; ++Index) {
    const Dimension &Own = Pointer.Dims[Index], &Other = Target->Dims[Index];
    IsSame = Own.Extent == Other.Extent &&
             (Own.Extent == 1 || Own.Stride == Other.Stride);
  }
  return IsSame;
}
}

} // namespace mpi2gpu::fortran
