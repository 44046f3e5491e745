// The assignments that Flang does not expand in line, and the copies that it
// makes of arguments.

#include "fortran/DerivedType.h"

#include <stdlib.h>

namespace mpi2gpu::fortran {
namespace {

/// What an allocatable variable takes from the value, besides its shape.
enum class Takes { Nothing, Length, DynamicType };

struct Span {
  explicit Span(const Descriptor &Of)
      : First(Of.Base), End(Of.Base + Of.ElementSize) {
    for (int Index = 0; Index < Of.Rank; ++Index) {
      int64_t Reach = (Of.Dims[Index].Extent - 1) * Of.Dims[Index].Stride;
      (Reach < 0 ? First : End) += Reach;
    }
  }
  bool overlaps(Span Other) const {
    return First < Other.End && Other.First < End;
  }

  const char *First, *End;
};

} // namespace

static bool conforms(const Descriptor &To, const Descriptor &From) {
  for (int Index = 0; Index < From.Rank; ++Index)
    if (To.Dims[Index].Extent != From.Dims[Index].Extent)
      return false;
  return true;
}

/// Returns whether it made new storage.
static bool reallocate(Descriptor &To, const Descriptor &From, Takes Taken,
                       Place At) {
  if (To.Attribute != Descriptor::Allocatable)
    return false;
  bool ChangesType = Taken == Takes::DynamicType ||
                     (Taken == Takes::Length && To.Is != Type::Derived);
  if (To.Base && conforms(To, From) &&
      (!ChangesType || (To.ElementSize == From.ElementSize &&
                        To.Is == From.Is && To.derived() == From.derived())))
    return false;
  if (!To.Base && To.Rank != From.Rank)
    fail(At, "a scalar is assigned to an array that is not allocated");
  if (To.Base)
    deallocate(To);
  if (ChangesType)
    To.takeType(From);
  To.takeBounds(From);
  To.allocate(At);
  return true;
}

[[gnu::noinline]] static void assign(Descriptor &To, const Descriptor &From,
                                     Takes Taken, bool HasValue, Place At) {
  if (!From.Base && From.Attribute != Descriptor::Plain)
    fail(At, "the value of an assignment is not allocated");
  // The value may lie in the variable, or in one of its components.
  Descriptor Saved;
  bool MustSave =
      To.Base && HasValue && (ownsStorage(To) || Span(To).overlaps(Span(From)));
  if (MustSave)
    clone(Saved, From, At);
  const Descriptor &Value = MustSave ? Saved : From;

  if (!reallocate(To, Value, Taken, At)) {
    if (Value.Rank && Value.count() != To.count())
      fail(At, "the two sides of an assignment differ in size");
    if (HasValue)
      destroy(To);
  }
  copyElements(To, Value);
  unshare(To);
  if (MustSave)
    deallocate(Saved);
}

extern "C" {

#define ASSIGNMENT(Name, Taken, HasValue)                                      \
  void ENTRY(Name)(Descriptor & To, const Descriptor &From, const char *File,  \
                   int Line) {                                                 \
    assign(To, From, Takes::Taken, HasValue, {File, Line});                    \
  }
ASSIGNMENT(Assign, Length, true)
ASSIGNMENT(AssignExplicitLengthCharacter, Nothing, true)
ASSIGNMENT(AssignPolymorphic, DynamicType, true)
ASSIGNMENT(AssignTemporary, DynamicType, false)

void ENTRY(CopyInAssign)(Descriptor &Copy, const Descriptor &Variable,
                         const char *File, int Line) {
  Copy.become(Variable);
  Copy.Attribute = Descriptor::Allocatable;
  Copy.allocate({File, Line});
  copyElements(Copy, Variable);
}

void ENTRY(CopyOutAssign)(const Descriptor *Variable, Descriptor &Copy,
                          const char *, int) {
  if (Variable)
    copyElements(*Variable, Copy);
  free(Copy.Base);
  Copy.Base = nullptr;
}

void ENTRY(ShallowCopyDirect)(const Descriptor &To, const Descriptor &From,
                              const char *, int) {
  copyElements(To, From);
}
}

} // namespace mpi2gpu::fortran
