// The attributes and names of datatypes, and duplication, which copies the
// former.

#include "mpi/ErrorClasses.h"
#include "mpi/PredefinedTypes.h"
#include "mpi/Text.h"
#include "mpi/datatypes/TypeBuilder.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

namespace {

/// The predefined types are constants that all ranks share.
struct PredefinedLabels : TypeLabels, core::HeapObject {
  const Datatype *Type;
  PredefinedLabels *Next;
};

} // namespace

static TypeLabels &labelsOf(const Datatype &Type) {
  static PredefinedLabels *Known;
  if (Type.isDerived())
    return DerivedType::of(Type).Labels;
  for (PredefinedLabels *Labels = Known; Labels; Labels = Labels->Next)
    if (Labels->Type == &Type)
      return *Labels;
  Known = new PredefinedLabels{{}, {}, &Type, Known};
  return *Known;
}

static const char *defaultNameOf(const Datatype &Type) {
#define HANDLE(Name, ...) MPI2GPU_HANDLE_VALUE(MPI_##Name),
#define NAME(Name, ...) "MPI_" #Name "\0"
  static constexpr uint16_t Values[] = {MPI2GPU_PREDEFINED_TYPES(HANDLE)};
  const char *Names = MPI2GPU_PREDEFINED_TYPES(NAME);
#undef NAME
#undef HANDLE
  if (Type.isDerived())
    return "";
  // These have two names each, and go by the older.
  if (Type.handle() == MPI_C_COMPLEX)
    return "MPI_C_COMPLEX";
  if (Type.handle() == MPI_LONG_LONG_INT)
    return "MPI_LONG_LONG_INT";
  int Index = 0;
  while (Values[Index] != Type.Handle)
    ++Index;
  return nthString(Names, Index);
}

int MPI_Type_set_name(MPI_Datatype Handle, const char *Name) {
  const Datatype *Type = enter(__func__, Handle);
  return leave(Type && labelsOf(*Type).Name.set(Name));
}

int MPI_Type_get_name(MPI_Datatype Handle, char *Name, int *Length) {
  const Datatype *Type = enter(__func__, Handle);
  return leave(Type &&
               labelsOf(*Type).Name.get(Name, Length, defaultNameOf(*Type)));
}

int MPI_Type_set_attr(MPI_Datatype Handle, int Key, void *Value) {
  const Datatype *Type = enter(__func__, Handle);
  return leave(Type &&
               labelsOf(*Type).Attributes.set(ownerOf(*Type), Key, Value));
}

int MPI_Type_get_attr(MPI_Datatype Handle, int Key, void *Value, int *Flag) {
  const Datatype *Type = enter(__func__, Handle);
  return leave(
      Type && labelsOf(*Type).Attributes.get(ownerOf(*Type), Key, Value, Flag));
}

int MPI_Type_delete_attr(MPI_Datatype Handle, int Key) {
  const Datatype *Type = enter(__func__, Handle);
  return leave(Type && labelsOf(*Type).Attributes.remove(ownerOf(*Type), Key));
}

int MPI_Type_dup(MPI_Datatype Handle, MPI_Datatype *Made) {
  const Datatype *Old = enter(__func__, Handle);
  if (!Old || !give(Made, MPI_DATATYPE_NULL, "newtype"))
    return raiseError();
  TypeBuilder New(MPI_COMBINER_DUP);
  New.type().IsCommitted = Old->IsCommitted;
  return leave(labelsOf(*Old).Attributes.copyTo(New.type().Labels.Attributes,
                                                ownerOf(*Old)) &&
               New.finish(TypeBuilder::mapOf(*Old), *Old, Made));
}
