// The words that -Wl and -Xlinker pass. What concerns symbols and inputs is for
// us, and the rest for the native linker.

#ifndef MPI2GPU_DRIVER_LINKEROPTIONS_H
#define MPI2GPU_DRIVER_LINKEROPTIONS_H

#include "Driver/Options.h"

namespace mpi2gpu::driver {

class LinkerOptions {
public:
  explicit LinkerOptions(Options &Result) : Result(Result) {}

  llvm::Error addWord(llvm::StringRef Word);
  void addLibrary(llvm::StringRef Name);
  /// Whether an archive named now is to be linked whole.
  bool takesWholeArchives() const { return WholeArchive; }

private:
  void addSetting(llvm::StringRef Option, llvm::StringRef Value);

  Options &Result;
  bool WholeArchive = false;
  bool StaticOnly = false;
  /// An option whose value is the next word.
  std::string AwaitingValue;
};

} // namespace mpi2gpu::driver

#endif
