// Brings in what a program uses of our bitcode libraries and of libdevice.

#ifndef MPI2GPU_LINK_LIBRARIES_H
#define MPI2GPU_LINK_LIBRARIES_H

#include "Link/Backend.h"

#include "llvm/ADT/StringSet.h"

namespace mpi2gpu::link {

/// The program needs libdevice, which is not installed.
class MissingLibdevice : public llvm::ErrorInfo<MissingLibdevice> {
public:
  static char ID;

  explicit MissingLibdevice(llvm::StringRef Function) : Function(Function) {}
  void log(llvm::raw_ostream &Out) const override;
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

private:
  std::string Function;
};

struct Libraries {
  /// Holds the libraries that tools/cmake/RankLibrary.cmake lists.
  std::string ResourceDir;
  /// Empty without the CUDA toolkit.
  std::string Libdevice;

  /// Adds what the program uses of Fortran's library and MPI bindings.
  llvm::Error linkFortranLibrary(llvm::Module &M, Target For) const;

  /// Adds what the program uses of the C++ library, which uses the runtime.
  llvm::Error linkCxxLibrary(llvm::Module &M, Target For) const;

  /// The same of OpenSHMEM and ACP.
  llvm::Error linkPgasLibrary(llvm::Module &M, Target For) const;

  /// Adds MPI, libc-subset and the platform layer, as far as `Roots` and the
  /// program reach. The program's own definitions come first. Gives the result
  /// of `observeCalls`.
  llvm::Error linkRuntime(llvm::Module &M, Target For,
                          llvm::ArrayRef<llvm::StringRef> Roots,
                          std::vector<std::string> &Observed) const;

  /// Adds the pure functions, which the optimiser had to see by their names.
  llvm::Error linkGpuBuiltins(llvm::Module &M, const Backend &Gpu) const;

  /// The pure functions other than math. The CPU takes them from the host.
  llvm::Expected<llvm::StringSet<>> listBuiltins() const;
};

} // namespace mpi2gpu::link

#endif
