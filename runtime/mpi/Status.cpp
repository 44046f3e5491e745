// Reading and setting statuses. datatypes/Signature.cpp counts their elements.

#include "mpi/Status.h"

#include "mpi/Datatype.h"

using namespace mpi2gpu::mpi;

int MPI_Test_cancelled(const MPI_Status *Status, int *Flag) {
  return leave(enter(__func__) && checkPointer(Status, "status") &&
               give(Flag, isCancelled(*Status), "flag"));
}

int MPI_Status_set_cancelled(MPI_Status *Status, int Flag) {
  if (!enter(__func__) || !checkPointer(Status, "status"))
    return raiseError();
  setCancelled(*Status, Flag);
  return MPI_SUCCESS;
}

int MPI_Get_count(const MPI_Status *Status, MPI_Datatype Handle, int *Count) {
  const Datatype *Type = enter(__func__) ? findType(Handle) : nullptr;
  if (!Type || !checkPointer(Status, "status"))
    return raiseError();
  const size_t Size = sizeIn(*Status);
  const size_t Whole = Type->Size ? Size / Type->Size : 0;
  const bool IsExact = Whole * Type->Size == Size && Whole <= INT32_MAX;
  return leave(give(Count, IsExact ? int(Whole) : MPI_UNDEFINED, "count"));
}
