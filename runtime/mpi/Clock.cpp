// The time, and its resolution.

#include "mpi/Call.h"

using namespace mpi2gpu;

double MPI_Wtime() {
  // A GPU counts from 1970, and a double that large has lost the nanoseconds.
  // So all ranks count from the first reading that any of them makes.
  MPI2GPU_SHARED static core::Atomic<uint64_t> Origin;
  core::poll();
  const uint64_t Now = platform::clock();
  uint64_t First = Origin.load(core::Relaxed);
  if (First == 0 && Origin.compareExchange(First, Now | 1, core::Relaxed))
    First = Now | 1;
  // Another rank may have read the clock later and yet come first.
  return 1e-9 * double(core::max<int64_t>(Now - First + 1, 0));
}

double MPI_Wtick() {
  static uint64_t Tick;
  core::poll();
  if (Tick == 0) {
    Tick = UINT64_MAX;
    for (int Steps = 0; Steps < 4; ++Steps) {
      const uint64_t Before = platform::clock();
      uint64_t After = platform::clock();
      for (; After == Before; After = platform::clock())
        platform::yield();
      Tick = core::min(Tick, After - Before);
    }
  }
  return 1e-9 * double(Tick);
}
