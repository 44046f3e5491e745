// Flang's library notes a bad subscript in a namelist, and then skips to the
// closing parenthesis. It never gets past a character that no subscript can
// have, as in x(i)=1 or x(2=1, so the input is left at the first such error.

#ifndef MPI2GPU_HOST_FORTRAN_NAMELISTINPUT_H
#define MPI2GPU_HOST_FORTRAN_NAMELISTINPUT_H

#include "host/fortran/Flang.h"

namespace mpi2gpu::host::fortran {

bool readNamelist(Cookie Begun, const NamelistGroup &Group);

} // namespace mpi2gpu::host::fortran

#endif
