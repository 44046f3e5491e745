// Clang's command lines for each language and step. None names its input, which
// comes last.

#ifndef MPI2GPU_DRIVER_COMMANDS_H
#define MPI2GPU_DRIVER_COMMANDS_H

#include "Driver/Installation.h"
#include "Driver/Options.h"

namespace mpi2gpu::driver {

/// Without -O the GPU's code is still optimised: nobody steps through it, and
/// it would keep every variable in memory.
unsigned levelFor(link::Target For, const Options &Given);

/// Reads the user's source for the host, against our headers. `Standard` holds
/// unless the user has given one.
Arguments parsingCommand(const Input &Source, const Options &Given,
                         const Installation &Tools,
                         llvm::StringRef Standard = "");

/// Compiles ported C: as CUDA for the GPU, and as C++ for the CPU.
Arguments portedCCommand(link::Target For, const Options &Given,
                         const Installation &Tools);

/// Extends the parsing command of C++ to generate code.
Arguments cxxCommand(Arguments Parsing, link::Target For, const Options &Given);

} // namespace mpi2gpu::driver

#endif
