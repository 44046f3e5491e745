// Where the toolchain's own files, and the tools that it runs, are.

#ifndef MPI2GPU_DRIVER_INSTALLATION_H
#define MPI2GPU_DRIVER_INSTALLATION_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace mpi2gpu::driver {

struct Installation {
  /// Looks beside the running program, and for the CUDA toolkit in CUDA_HOME,
  /// CUDA_PATH, the PATH and the usual places.
  static Installation find(const char *ProgramName);

  static llvm::StringRef version();

  std::string mpiHeaders() const { return ResourceDir + "/include"; }
  std::string libcHeaders() const { return ResourceDir + "/libc"; }
  /// Ours, which go ahead of libc++'s.
  std::string cxxHeaders() const { return ResourceDir + "/cxx"; }
  std::string libcxxHeaders() const { return ResourceDir + "/libc++"; }
  /// The host's side of Fortran's I/O. A build without Flang lacks it.
  std::string fortranServices() const {
    return ResourceDir + "/fortran-host.o";
  }

  std::string ResourceDir;
  std::string Clang;
  /// Empty if they are not installed.
  std::string Libdevice, Ptxas, Nvlink;
};

} // namespace mpi2gpu::driver

#endif
