// Fortran's I/O, which runtime/host/fortran lays over the other services.

#ifndef MPI2GPU_HOST_SERVICES_FORTRANSERVICES_H
#define MPI2GPU_HOST_SERVICES_FORTRANSERVICES_H

#include "host/services/LibcServices.h"

namespace mpi2gpu::host {

/// Defined only in executables that have Fortran.
[[gnu::weak]] std::unique_ptr<LibcServices>
addFortran(std::unique_ptr<LibcServices> Libc);

} // namespace mpi2gpu::host

#endif
