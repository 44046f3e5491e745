// Turns the text of a PTX module into a `Program`, in one pass.

#ifndef MPI2GPU_SIMULATOR_PTX_PARSER_H
#define MPI2GPU_SIMULATOR_PTX_PARSER_H

#include "Simulator/Program.h"

namespace mpi2gpu::sim {

/// `Output` must come with the addresses of its code, globals and constants.
void parsePtx(const char *Text, Program &Output);

} // namespace mpi2gpu::sim

#endif
