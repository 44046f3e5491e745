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

/// Counts requests, so it is the last of their checks. An empty queue takes a
/// list of any length, since waiting could make no more room.
inline bool enqueue(gaspi_queue_id_t Id, gaspi_number_t Count = 1) {
  if (!checkQueue(Id))
    return false;
  uint16_t &Posted = Queues[Id].Posted;
  if (Posted > 0 && Posted + Count > Config.queue_size_max)
    return reject(GASPI_QUEUE_FULL);
  Posted += Count;
  return true;
}

} // namespace mpi2gpu::gaspi

#endif
