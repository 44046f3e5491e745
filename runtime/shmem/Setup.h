// Starting and ending OpenSHMEM, contexts, and the checks that all calls share.
// The interface has no error codes, so a mistake ends the job.

#ifndef MPI2GPU_SHMEM_SETUP_H
#define MPI2GPU_SHMEM_SETUP_H

#include "core/Refusal.h"
#include "core/Team.h"

#include <shmem.h>

namespace mpi2gpu::shmem {

using core::refuse;

void start(int ThreadsWanted, int *ThreadsProvided);
void finish();
[[noreturn]] void exitAll(int Status);

void queryThreadLevel(int *Level);
void queryVersion(int *Major, int *Minor);
void queryName(char *Name);

/// Ends the job unless OpenSHMEM is running.
void checkRunning();
core::Team &everyone();

inline bool isRank(int Rank) {
  return uint32_t(Rank) < uint32_t(platform::rankCount());
}
void checkRank(int Rank);

/// A rank has one thread, so all its contexts are the same but for their names.
int createContext(long Options, shmem_ctx_t *Context);
void destroyContext(shmem_ctx_t Context);
void checkContext(shmem_ctx_t Context);

} // namespace mpi2gpu::shmem

#endif
