// The commands. Each returns its exit status.

#ifndef MPI2GPU_DRIVER_DRIVER_H
#define MPI2GPU_DRIVER_DRIVER_H

#include "llvm/ADT/ArrayRef.h"

namespace mpi2gpu::driver {

/// mpi2gpu
int runCompiler(llvm::ArrayRef<const char *> CommandLine);

/// mpi2gpu++
int runCxxCompiler(llvm::ArrayRef<const char *> CommandLine);

/// mpi2gpu-fort
int runFortranCompiler(llvm::ArrayRef<const char *> CommandLine);

/// mpi2gpu-rewrite
int runRewriter(llvm::ArrayRef<const char *> CommandLine);

} // namespace mpi2gpu::driver

#endif
