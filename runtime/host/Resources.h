// Finds the libraries that an executable loads only when a job needs them.

#ifndef MPI2GPU_HOST_RESOURCES_H
#define MPI2GPU_HOST_RESOURCES_H

#include "host/Text.h"

#include <cstdlib>
#include <string>

/// lib/mpi2gpu of the installation that linked the program. The link step
/// defines it, so that no path is fixed when mpi2gpu itself is built.
extern "C" [[gnu::weak]] const char __mpi2gpu_resource_dir[];

namespace mpi2gpu::host {

/// rv1run names its own copy in `Variable`, which holds even if the program's
/// installation has moved, or is on another machine.
inline std::string findLibrary(const char *Variable, const char *Name) {
  if (const char *Named = getenv(Variable))
    return Named;
  return __mpi2gpu_resource_dir ? concat(&__mpi2gpu_resource_dir[0], "/", Name)
                                : Name;
}

} // namespace mpi2gpu::host

#endif
