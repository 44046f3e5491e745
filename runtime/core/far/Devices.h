// Where the job's ranks are.

#ifndef MPI2GPU_CORE_FAR_DEVICES_H
#define MPI2GPU_CORE_FAR_DEVICES_H

#include "platform/Platform.h"

namespace mpi2gpu::core::far {

inline const abi::Device &device(uint32_t Number) {
  return platform::launch().Devices[Number];
}

/// Only for a job of several devices.
[[gnu::noinline]] inline uint32_t deviceOf(int Rank) {
  uint32_t Low = 0, High = platform::launch().DeviceCount - 1;
  while (Low < High) {
    const uint32_t Middle = (Low + High + 1) / 2;
    if (device(Middle).FirstRank <= uint32_t(Rank))
      Low = Middle;
    else
      High = Middle - 1;
  }
  return Low;
}

/// The copy of a global that belongs to the courier for a device.
template <typename T> T &courierCopyOf(T &Global, uint32_t Device) {
  const abi::Launch &Launch = platform::launch();
  return platform::copyOf(Global, Launch.FirstRank + Launch.DeviceRankCount +
                                      device(Device).Route);
}

} // namespace mpi2gpu::core::far

#endif
