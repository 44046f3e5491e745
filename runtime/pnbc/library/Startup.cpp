// The calls that start the MPI.

#include "pnbc/library/Handles.h"

namespace mpi2gpu::pnbc {

PNBC_ENTRY(MPI_Init_thread, int *Count, char ***Arguments, int Required,
           int *Provided) {
  const Settings Wishes = Settings::fromEnvironment();
  if (Engine::needsThread(Wishes))
    Required = MPI_THREAD_MULTIPLE;
  const int Error = PMPI_Init_thread(Count, Arguments, Required, Provided);
  if (!Error)
    Engine::launch(Wishes);
  return Error;
}

PNBC_ENTRY(MPI_Init, int *Count, char ***Arguments) {
  const Settings Wishes = Settings::fromEnvironment();
  int Provided;
  // The plain call takes its level from the MPI's own settings.
  const int Error =
      Engine::needsThread(Wishes)
          ? PMPI_Init_thread(Count, Arguments, MPI_THREAD_MULTIPLE, &Provided)
          : PMPI_Init(Count, Arguments);
  if (!Error)
    Engine::launch(Wishes);
  return Error;
}

} // namespace mpi2gpu::pnbc
