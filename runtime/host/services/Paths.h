// Each rank's working directory and umask, and the calls on paths.

#ifndef MPI2GPU_HOST_SERVICES_PATHS_H
#define MPI2GPU_HOST_SERVICES_PATHS_H

#include "host/services/Descriptors.h"

namespace mpi2gpu::host {

class Paths {
public:
  Paths(FilePool &Pool, Descriptors &Opened) : Pool(Pool), Opened(Opened) {}

  /// Serves a call whose first text is a path.
  Outcome serve(Request &Asked);

  /// Returns the mask that the rank had.
  mode_t setMask(uint32_t Rank, mode_t Mask);

  /// What goes before a relative path of `Rank`: nothing, or a directory and a
  /// slash.
  std::string prefix(uint32_t Rank) const;

private:
  /// Makes a path of `Rank` valid for the process.
  std::string locate(uint32_t Rank, const char *Path) const;
  Outcome serve(Request &Asked, const std::string &Path);
  Outcome open(Request &Asked, const std::string &Path);
  Outcome rename(const std::string &From, const std::string &To);
  Outcome changeDirectory(uint32_t Rank, const std::string &Path);

  FilePool &Pool;
  Descriptors &Opened;
  // Only ranks that have changed these are listed.
  std::unordered_map<uint32_t, std::string> Directories;
  std::unordered_map<uint32_t, mode_t> Masks;
};

} // namespace mpi2gpu::host

#endif
