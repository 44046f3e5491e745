// What a rank counts for gaspi_statistic_counter_get.

#ifndef MPI2GPU_GASPI_STATISTICS_H
#define MPI2GPU_GASPI_STATISTICS_H

#include <stdint.h>

namespace mpi2gpu::gaspi {

enum Counter { BytesWritten, BytesRead, CounterCount };
extern uint64_t Counters[CounterCount];

} // namespace mpi2gpu::gaspi

#endif
