// The bindings whose arguments mean something else in Fortran than in C.

#include "mpi/fortran/Arguments.h"

using namespace mpi2gpu::mpi::fortran;

using Requests = HandleArray<MPI_Request>;
using NewType = HandleVariable<MPI_Datatype>;

/// How a descriptor begins, by ISO_Fortran_binding.h.
struct Described {
  void *Base;
  size_t ElementSize;
};

static void countFromOne(int *Indices, int Count, int Error) {
  if (Error != MPI_SUCCESS && Error != MPI_ERR_IN_STATUS)
    return;
  for (int Which = 0; Which < Count; ++Which)
    Indices[Which] += Indices[Which] != MPI_UNDEFINED;
}

static int askNarrow(int Ask(MPI_Datatype, MPI_Aint *), int Type, int *Answer) {
  MPI_Aint Wide = 0;
  int Error = Ask(handle<MPI_Datatype>(Type), &Wide);
  *Answer = Wide;
  return Error;
}

extern "C" {

void pmpi_init_(int *Error) { *Error = MPI_Init(nullptr, nullptr); }

void pmpi_init_thread_(int *Required, int *Provided, int *Error) {
  *Error = MPI_Init_thread(nullptr, nullptr, *Required, Provided);
}

void pmpi_pcontrol_(int *Level) { MPI_Pcontrol(*Level); }

void mpi2gpu_sizeof_(const Described *Variable, int *Size, int *Error) {
  *Size = Variable->ElementSize;
  *Error = MPI_SUCCESS;
}

void pmpi_buffer_detach_(void *, int *Size, int *Error) {
  void *Address;
  *Error = MPI_Buffer_detach(static_cast<void *>(&Address), Size);
}

void pmpi_waitany_(int *Count, int *Handles, int *Index, int *Status,
                   int *Error) {
  *Error =
      MPI_Waitany(*Count, Requests(Handles, *Count), Index, statusIn(Status));
  countFromOne(Index, 1, *Error);
}

void pmpi_testany_(int *Count, int *Handles, int *Index, int *Flag, int *Status,
                   int *Error) {
  *Error = MPI_Testany(*Count, Requests(Handles, *Count), Index, Flag,
                       statusIn(Status));
  countFromOne(Index, 1, *Error);
}

void pmpi_waitsome_(int *Count, int *Handles, int *Done, int *Indices,
                    int *Statuses, int *Error) {
  *Error = MPI_Waitsome(*Count, Requests(Handles, *Count), Done, Indices,
                        statusIn(Statuses));
  countFromOne(Indices, *Done, *Error);
}

void pmpi_testsome_(int *Count, int *Handles, int *Done, int *Indices,
                    int *Statuses, int *Error) {
  *Error = MPI_Testsome(*Count, Requests(Handles, *Count), Done, Indices,
                        statusIn(Statuses));
  countFromOne(Indices, *Done, *Error);
}

// In MPI-1 an address is a default INTEGER. The low halves of addresses still
// give the right differences.

void pmpi_address_(void *Location, int *Address, int *Error) {
  MPI_Aint Wide = 0;
  *Error = MPI_Address(bufferIn(Location), &Wide);
  *Address = Wide;
}

void pmpi_type_hvector_(int *Count, int *Length, int *Stride, int *Old,
                        int *New, int *Error) {
  *Error = MPI_Type_hvector(*Count, *Length, *Stride,
                            handle<MPI_Datatype>(*Old), NewType(New));
}

void pmpi_type_hindexed_(int *Count, int *Lengths, int *Offsets, int *Old,
                         int *New, int *Error) {
  *Error = MPI_Type_hindexed(*Count, Lengths, WideArray(Offsets, *Count),
                             handle<MPI_Datatype>(*Old), NewType(New));
}

void pmpi_type_struct_(int *Count, int *Lengths, int *Offsets, int *Types,
                       int *New, int *Error) {
  *Error =
      MPI_Type_struct(*Count, Lengths, WideArray(Offsets, *Count),
                      HandleArray<MPI_Datatype>(Types, *Count), NewType(New));
}

void pmpi_type_extent_(int *Type, int *Extent, int *Error) {
  *Error = askNarrow(MPI_Type_extent, *Type, Extent);
}

void pmpi_type_lb_(int *Type, int *Bound, int *Error) {
  *Error = askNarrow(MPI_Type_lb, *Type, Bound);
}

void pmpi_type_ub_(int *Type, int *Bound, int *Error) {
  *Error = askNarrow(MPI_Type_ub, *Type, Bound);
}
}
