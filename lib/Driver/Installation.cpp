#include "Driver/Installation.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace mpi2gpu::driver {

static std::string prefixOf(StringRef Program) {
  SmallString<128> Real;
  if (sys::fs::real_path(Program, Real))
    Real = Program;
  return sys::path::parent_path(sys::path::parent_path(Real)).str();
}

/// A toolkit that the user names is the only one considered.
static std::vector<std::string> cudaPrefixes() {
  for (const char *Variable : {"CUDA_HOME", "CUDA_PATH"})
    if (const char *Named = getenv(Variable); Named && *Named)
      return {Named};
  std::vector<std::string> Prefixes;
  if (auto Ptxas = sys::findProgramByName("ptxas"))
    Prefixes.push_back(prefixOf(*Ptxas));
  Prefixes.insert(Prefixes.end(), {"/usr/local/cuda", "/usr/lib/cuda"});
  return Prefixes;
}

static std::string findIn(ArrayRef<std::string> Prefixes, const char *File) {
  for (const std::string &Prefix : Prefixes)
    if (sys::fs::exists(Prefix + File))
      return Prefix + File;
  return "";
}

Installation Installation::find(const char *ProgramName) {
  std::string Self = sys::fs::getMainExecutable(
      ProgramName, reinterpret_cast<void *>(&prefixOf));
  std::vector<std::string> Cuda = cudaPrefixes();
  return {prefixOf(Self) + "/lib/mpi2gpu", MPI2GPU_CLANG,
          findIn(Cuda, "/nvvm/libdevice/libdevice.10.bc"),
          findIn(Cuda, "/bin/ptxas"), findIn(Cuda, "/bin/nvlink")};
}

StringRef Installation::version() { return MPI2GPU_VERSION; }

} // namespace mpi2gpu::driver
