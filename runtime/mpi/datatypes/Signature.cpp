#include "mpi/datatypes/Signature.h"

#include "mpi/Status.h"
#include "mpi/datatypes/DerivedType.h"

namespace mpi2gpu::mpi {

static bool isPair(const Datatype &Predefined) {
  return Predefined.Operators >> int(core::Operator::MinLocation) & 1;
}

size_t elementsIn(const Datatype &Type) {
  if (Type.isDerived())
    return DerivedType::of(Type).ElementCount;
  return isPair(Type) ? 2 : Type.Size > 0;
}

size_t externalSizeOfFirst(const Datatype &Predefined) {
  switch (Predefined.Handle) {
  case MPI2GPU_HANDLE_VALUE(MPI_WCHAR):
    return 2;
  case MPI2GPU_HANDLE_VALUE(MPI_LONG):
  case MPI2GPU_HANDLE_VALUE(MPI_UNSIGNED_LONG):
  case MPI2GPU_HANDLE_VALUE(MPI_LONG_INT):
    return 4;
  case MPI2GPU_HANDLE_VALUE(MPI_LONG_DOUBLE):
  case MPI2GPU_HANDLE_VALUE(MPI_LONG_DOUBLE_INT):
  case MPI2GPU_HANDLE_VALUE(MPI_C_LONG_DOUBLE_COMPLEX):
  case MPI2GPU_HANDLE_VALUE(MPI_CXX_LONG_DOUBLE_COMPLEX):
    return 16;
  default:
    return Predefined.Numbers.First.Size;
  }
}

size_t externalSizeOf(const Datatype &Type) {
  if (Type.isDerived())
    return DerivedType::of(Type).ExternalSize;
  const size_t First = externalSizeOfFirst(Type);
  const auto [Value, Second] = Type.Numbers;
  return First + (Second == Value ? First : Second.Size);
}

static const Member &memberAt(const Datatype &Type, size_t Member::*Key,
                              size_t Value) {
  const core::Vector<Member> &Members = DerivedType::of(Type).Signature;
  return lastUpTo(Members.begin(), Members.size(), Key, Value);
}

BasicRun basicRunAt(const Datatype &Outermost, size_t Offset) {
  const Datatype *Type = &Outermost;
  size_t Size = Endless;
  while (!Type->Basic) {
    Offset %= Type->Size;
    const Member &Found = memberAt(*Type, &Member::Start, Offset);
    const bool IsLast = &Found == &DerivedType::of(*Type).Signature.back();
    Size = (IsLast ? Type->Size : (&Found + 1)->Start) - Offset;
    Offset -= Found.Start;
    Type = Found.Type;
  }
  return {findPredefinedType(Type->Basic), Size};
}

/// MPI_UNDEFINED if the bytes end within an element.
static MPI_Count countElements(const Datatype *Type, size_t Bytes) {
  size_t Count = 0;
  while (Type->Size > 0) {
    Count += Bytes / Type->Size * elementsIn(*Type);
    Bytes %= Type->Size;
    if (Bytes == 0 || !Type->isDerived())
      break;
    const Member &Found = memberAt(*Type, &Member::Start, Bytes);
    Count += Found.ElementsBefore;
    Bytes -= Found.Start;
    Type = Found.Type;
  }
  if (Bytes == 0)
    return Count;
  return isPair(*Type) && Bytes == Type->Head ? MPI_Count(Count + 1)
                                              : MPI_UNDEFINED;
}

/// The type must hold data.
static size_t measureElements(const Datatype *Type, size_t Count) {
  for (size_t Bytes = 0;;) {
    Bytes += Count / elementsIn(*Type) * Type->Size;
    Count %= elementsIn(*Type);
    if (Count == 0 || !Type->isDerived())
      return Bytes + Count * Type->Head;
    const Member &Found = memberAt(*Type, &Member::ElementsBefore, Count);
    Bytes += Found.Start;
    Count -= Found.ElementsBefore;
    Type = Found.Type;
  }
}

static bool getElements(const char *Name, const MPI_Status *Status,
                        MPI_Datatype Handle, MPI_Count &Count) {
  const Datatype *Type = enter(Name, Handle);
  if (!Type || !checkPointer(Status, "status"))
    return false;
  Count = countElements(Type, sizeIn(*Status));
  return true;
}

static bool setElements(const char *Name, MPI_Status *Status,
                        MPI_Datatype Handle, MPI_Count Count) {
  const Datatype *Type = enter(Name, Handle);
  if (!Type || !checkPointer(Status, "status") || !checkCount(Count))
    return false;
  setSize(*Status, Type->Size ? measureElements(Type, Count) : 0);
  return true;
}

} // namespace mpi2gpu::mpi

using namespace mpi2gpu::mpi;

int MPI_Get_elements(const MPI_Status *Status, MPI_Datatype Type, int *Count) {
  MPI_Count Found;
  return leave(getElements(__func__, Status, Type, Found) &&
               give(Count, Found > INT32_MAX ? MPI_UNDEFINED : Found, "count"));
}

int MPI_Get_elements_x(const MPI_Status *Status, MPI_Datatype Type,
                       MPI_Count *Count) {
  MPI_Count Found;
  return leave(getElements(__func__, Status, Type, Found) &&
               give(Count, Found, "count"));
}

int MPI_Status_set_elements(MPI_Status *Status, MPI_Datatype Type, int Count) {
  return leave(setElements(__func__, Status, Type, Count));
}

int MPI_Status_set_elements_x(MPI_Status *Status, MPI_Datatype Type,
                              MPI_Count Count) {
  return leave(setElements(__func__, Status, Type, Count));
}
