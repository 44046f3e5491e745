// Messages, files and child processes, for all steps of the driver.

#ifndef MPI2GPU_DRIVER_FILES_H
#define MPI2GPU_DRIVER_FILES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace mpi2gpu::driver {

/// A failure that Clang or a child process has already explained.
class AlreadyReported : public llvm::ErrorInfo<AlreadyReported> {
public:
  static char ID;
  void log(llvm::raw_ostream &) const override {}
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }
};

/// Prints every error in `Outcome`, and a failure to write stdout. Returns the
/// exit status.
int reportErrors(llvm::Error Outcome);
void warn(const llvm::Twine &Message);
void note(const llvm::Twine &Message);

/// False for "-", a device or a pipe, which must be neither renamed over nor
/// removed.
bool isReplaceable(llvm::StringRef Path);
/// A file appears whole or not at all. "-" is stdout.
llvm::Error writeFile(llvm::StringRef Path, llvm::StringRef Contents);
llvm::Expected<std::string> readFile(llvm::StringRef Path);

/// `Command` starts with the program's path. No shell is involved.
llvm::Error execute(llvm::ArrayRef<std::string> Command, bool Verbose);

/// Files that are removed with this object, or when a signal ends the process.
class TemporaryFiles {
public:
  TemporaryFiles() = default;
  TemporaryFiles(const TemporaryFiles &) = delete;
  TemporaryFiles &operator=(const TemporaryFiles &) = delete;
  ~TemporaryFiles();

  llvm::Expected<std::string> add(llvm::StringRef Suffix,
                                  llvm::StringRef Contents = "");

private:
  std::vector<std::string> Paths;
};

} // namespace mpi2gpu::driver

#endif
