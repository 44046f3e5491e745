// Runs Clang's front end within this process.

#ifndef MPI2GPU_DRIVER_CLANG_H
#define MPI2GPU_DRIVER_CLANG_H

#include "Driver/Options.h"

#include "llvm/Support/raw_ostream.h"

#include <memory>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace mpi2gpu::driver {

/// Each function gives nothing if it has written an error to `Messages`.
struct ClangRun {
  /// Without the input.
  Arguments Command;
  std::string File;
  /// Stands for the contents of `File`.
  std::optional<llvm::StringRef> Text;
  llvm::raw_ostream *Messages = &llvm::errs();
  /// Another run gives the warnings and the dependency file.
  bool IsRepetition = false;

  std::optional<std::string> port(llvm::StringRef OurHeaders) const;

  /// The directives that Clang puts ahead of the file, those of -D included.
  std::optional<std::string> predefinitions() const;

  std::unique_ptr<llvm::Module> compile(llvm::LLVMContext &Context) const;

  /// Compiles for any target as if for the host: with its `Predefinitions`, its
  /// types, `thread_local` and variable-length arrays.
  std::unique_ptr<llvm::Module>
  compileLikeHost(llvm::LLVMContext &Context,
                  llvm::StringRef Predefinitions) const;
  /// The same for a header, which is written to the command's -o.
  bool precompileLikeHost(llvm::StringRef Predefinitions) const;
};

} // namespace mpi2gpu::driver

#endif
