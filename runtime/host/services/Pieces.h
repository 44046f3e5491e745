// Reads and writes of many pieces of a file in one call.

#ifndef MPI2GPU_HOST_SERVICES_PIECES_H
#define MPI2GPU_HOST_SERVICES_PIECES_H

#include "host/services/Request.h"

namespace mpi2gpu::host {

// `Descriptor` is the host's own.
Outcome readPieces(Request &Asked, int Descriptor);
Outcome writePieces(Request &Asked, int Descriptor);

} // namespace mpi2gpu::host

#endif
