// The arguments and the environment, packed for the ranks.

#ifndef MPI2GPU_HOST_STARTUPDATA_H
#define MPI2GPU_HOST_STARTUPDATA_H

#include "abi/Launch.h"
#include "abi/Program.h"

#include <string>
#include <vector>

namespace mpi2gpu::host {

class StartupData {
public:
  /// Both lists end with a null pointer.
  StartupData(char **Arguments, char **Environment);

  size_t size() const;

  /// The distance between two ranks' blocks of globals and `argv`.
  uint64_t globalsStride(abi::GlobalsLayout Globals) const;

  /// Returns the bytes that must be put at `Address`, which is where the ranks
  /// will see them, and points `Launch` at them.
  std::string pack(char *Address, abi::GlobalsLayout Globals,
                   abi::Launch &Launch) const;

private:
  /// The arguments, then the variables.
  std::string Strings;
  uint32_t ArgumentCount = 0;
  size_t ArgumentBytes = 0;
  std::vector<size_t> VariableOffsets;
};

} // namespace mpi2gpu::host

#endif
