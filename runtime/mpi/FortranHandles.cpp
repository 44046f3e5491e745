// Conversions to and from Fortran's integers, in which every handle fits.

#include "mpi/Call.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

#define CONVERSIONS(Prefix, Handle)                                            \
  MPI_Fint Prefix##_c2f(Handle Value) { return MPI_Fint(uintptr_t(Value)); }   \
  Handle Prefix##_f2c(MPI_Fint Value) { return Handle(uintptr_t(Value)); }

CONVERSIONS(MPI_Comm, MPI_Comm)
CONVERSIONS(MPI_Errhandler, MPI_Errhandler)
CONVERSIONS(MPI_File, MPI_File)
CONVERSIONS(MPI_Group, MPI_Group)
CONVERSIONS(MPI_Info, MPI_Info)
CONVERSIONS(MPI_Message, MPI_Message)
CONVERSIONS(MPI_Op, MPI_Op)
CONVERSIONS(MPI_Request, MPI_Request)
CONVERSIONS(MPI_Type, MPI_Datatype)
CONVERSIONS(MPI_Win, MPI_Win)

static int copyStatus(const char *Name, void *To, const void *From) {
  static_assert(sizeof(MPI_Status) == MPI_F_STATUS_SIZE * sizeof(MPI_Fint));
  enterAtAnyTime(Name);
  if (!To || !From)
    return leave(reject(MPI_ERR_ARG, "an ignored status cannot be converted"));
  *static_cast<MPI_Status *>(To) = *static_cast<const MPI_Status *>(From);
  return MPI_SUCCESS;
}

int MPI_Status_c2f(const MPI_Status *From, MPI_Fint *To) {
  return copyStatus(__func__, To, From);
}

int MPI_Status_f2c(const MPI_Fint *From, MPI_Status *To) {
  return copyStatus(__func__, To, From);
}
