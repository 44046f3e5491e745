// A rank is one thread, so nothing that it waits for can ever happen.

#ifndef MPI2GPU_CXX_THREADS_ONLYTHREAD_H
#define MPI2GPU_CXX_THREADS_ONLYTHREAD_H

#include "process/Process.h"

namespace mpi2gpu::cxx {

inline void waitUnless(bool IsReady, const char *Waiter) {
  if (!IsReady)
    libc::waitForever(Waiter);
}

} // namespace mpi2gpu::cxx

#endif
