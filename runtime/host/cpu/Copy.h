// Long copies by ranks, with which workers that have nothing else to do help.

#ifndef MPI2GPU_HOST_CPU_COPY_H
#define MPI2GPU_HOST_CPU_COPY_H

#include <cstddef>

namespace mpi2gpu::host {

/// `FindHelp` is called if the copy lasts long enough to wake a thread for it.
void copyWithHelp(void *To, const void *From, size_t Size, void (&FindHelp)());

/// Takes parts of the copy that is on offer. Returns whether there were any.
bool helpToCopy();
bool isHelpingToCopy();

} // namespace mpi2gpu::host

#endif
