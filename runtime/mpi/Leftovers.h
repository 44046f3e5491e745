// The messages and requests that a program forgot.

#ifndef MPI2GPU_MPI_LEFTOVERS_H
#define MPI2GPU_MPI_LEFTOVERS_H

namespace mpi2gpu::mpi {

/// Waits for all ranks to come to MPI_Finalize, and tells the host what this
/// one has left unfinished.
void meetAndReportLeftovers();

} // namespace mpi2gpu::mpi

#endif
