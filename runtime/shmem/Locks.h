// Locks, which are granted in the order of asking.

#ifndef MPI2GPU_SHMEM_LOCKS_H
#define MPI2GPU_SHMEM_LOCKS_H

namespace mpi2gpu::shmem {

void setLock(volatile long *Variable);
bool tryLock(volatile long *Variable);
void clearLock(volatile long *Variable);

} // namespace mpi2gpu::shmem

#endif
