// Any list of words, in a few variables that mpirun passes on unharmed. Their
// names are `Prefix` and a number.

#ifndef MPI2GPU_LAUNCHER_PACKEDWORDS_H
#define MPI2GPU_LAUNCHER_PACKEDWORDS_H

#include "Process.h"

namespace mpi2gpu::launcher {

void packWords(const char *Prefix, const Command &Words);

/// Also removes the variables.
Command unpackWords(const char *Prefix);

} // namespace mpi2gpu::launcher

#endif
