// The options that only Fortran has, in gfortran's spelling and in Flang's.

#ifndef MPI2GPU_DRIVER_FORTRANOPTIONS_H
#define MPI2GPU_DRIVER_FORTRANOPTIONS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace mpi2gpu::driver {

struct FortranOptions {
  /// Whether the word was one of these options, or the value of the last.
  llvm::Expected<bool> take(llvm::StringRef Word);

  std::vector<std::string> ForFlang;
  bool AwaitsFolder = false;
};

} // namespace mpi2gpu::driver

#endif
