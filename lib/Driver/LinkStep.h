// Makes an executable, a library or PTX from the inputs of a command line.

#ifndef MPI2GPU_DRIVER_LINKSTEP_H
#define MPI2GPU_DRIVER_LINKSTEP_H

#include "Driver/Installation.h"
#include "Driver/Options.h"

namespace mpi2gpu::driver {

llvm::Error runLinkStep(const Options &Given, const Installation &Tools);

} // namespace mpi2gpu::driver

#endif
