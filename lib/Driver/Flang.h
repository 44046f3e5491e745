// The steps that run Flang on one Fortran file.

#ifndef MPI2GPU_DRIVER_FLANG_H
#define MPI2GPU_DRIVER_FLANG_H

#include "Driver/Installation.h"
#include "Driver/Options.h"

namespace mpi2gpu::driver {

/// Fails with what to install, if this build has no Fortran.
llvm::Expected<std::string> findFlang(const Installation &Tools);

/// Runs Flang with the user's options and then `Step`, such as -E.
llvm::Error runFlang(const Input &Source, const Arguments &Step,
                     const Options &Given, const Installation &Tools);

/// Bitcode for the host that no pass of LLVM's has touched.
llvm::Expected<std::string> translateFortran(const Input &Source,
                                             const Options &Given,
                                             const Installation &Tools);

} // namespace mpi2gpu::driver

#endif
