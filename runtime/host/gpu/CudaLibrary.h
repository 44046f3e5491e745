// The CUDA driver, or the simulator in its place, opened at run time.

#ifndef MPI2GPU_HOST_GPU_CUDALIBRARY_H
#define MPI2GPU_HOST_GPU_CUDALIBRARY_H

#include "abi/CudaDriver.h"
#include "abi/Profile.h"

#include <string>

namespace mpi2gpu::cuda {

struct Calls {
  // NOLINTBEGIN(bugprone-macro-parentheses): these are declarators
#define MPI2GPU_DECLARE(Name, Symbol, Parameters) Result(*Name) Parameters;
  MPI2GPU_CUDA_DRIVER_CALLS(MPI2GPU_DECLARE)
#undef MPI2GPU_DECLARE
  // NOLINTEND(bugprone-macro-parentheses)
};

} // namespace mpi2gpu::cuda

namespace mpi2gpu::host {

/// Failures throw a `LaunchError`.
class CudaLibrary : public cuda::Calls {
public:
  static CudaLibrary nvidia();
  static CudaLibrary simulator(const std::string &Path);

  /// Otherwise the GPUs are this process's alone.
  bool mayShareGpus() const { return MayShareGpus; }

  bool isSimulator() const { return SetProfiler; }

  std::string explain(cuda::Result Failure) const;

  /// `Attempt` completes "cannot ...".
  void check(cuda::Result Outcome, const std::string &Attempt) const;

  /// Null unless the library keeps counts.
  abi::SetProfiler *SetProfiler;

private:
  CudaLibrary(const std::string &Path, bool MayShareGpus, const char *Remedy);

  bool MayShareGpus;
};

/// Whether this machine has an NVIDIA GPU for us, or the job was promised one,
/// usable or not.
bool isGpuPresent();

} // namespace mpi2gpu::host

#endif
