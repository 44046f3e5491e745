// Finds and reads what is named on a link's command line.

#ifndef MPI2GPU_DRIVER_LINKINPUTS_H
#define MPI2GPU_DRIVER_LINKINPUTS_H

#include "Driver/Installation.h"
#include "Driver/Options.h"
#include "Link/Object.h"

namespace mpi2gpu::driver {

struct LinkInputs {
  std::vector<link::Unit> Units;
  /// Native objects and libraries, as words for the native linker.
  Arguments Native;
};

/// Compiles the sources among the inputs, and chooses from the libraries.
llvm::Expected<LinkInputs> gatherLinkInputs(const Options &Given,
                                            const Installation &Tools);

} // namespace mpi2gpu::driver

#endif
