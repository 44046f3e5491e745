// A request is done with the caller's memory when its call returns, and all of
// a rank's requests to one device are served in order. So a queue is only a
// count of the requests since the last wait.

#ifndef MPI2GPU_GASPI_QUEUES_H
#define MPI2GPU_GASPI_QUEUES_H

#include "gaspi/Call.h"

namespace mpi2gpu::gaspi {

constexpr gaspi_number_t MostQueues = 16, LongestQueue = UINT16_MAX;

struct Queue {
  bool Exists;
  uint16_t Posted;
};
extern Queue Queues[MostQueues];

void openQueues();

inline bool checkQueue(gaspi_queue_id_t Id) {
  return require(Id < MostQueues && Queues[Id].Exists, GASPI_ERR_INV_QUEUE);
}

/// Counts a request, so it is the last of its checks.
inline bool enqueue(gaspi_queue_id_t Id) {
  if (!checkQueue(Id) ||
      !require(Queues[Id].Posted < Config.queue_size_max, GASPI_QUEUE_FULL))
    return false;
  ++Queues[Id].Posted;
  return true;
}

} // namespace mpi2gpu::gaspi

#endif
