#include "gaspi/Queues.h"

using namespace mpi2gpu;
using namespace mpi2gpu::gaspi;

Queue gaspi::Queues[MostQueues];

void gaspi::openQueues() {
  for (gaspi_number_t Id = 0; Id < Config.queue_num; ++Id)
    Queues[Id].Exists = true;
}

gaspi_return_t gaspi_queue_create(gaspi_queue_id_t *Id, gaspi_timeout_t) {
  gaspi_number_t Free = 0;
  while (Free < MostQueues && Queues[Free].Exists)
    ++Free;
  if (!enter(__func__) || !require(Free < MostQueues, GASPI_ERR_INV_QUEUE) ||
      !give(Id, Free))
    return LastFailure;
  Queues[Free] = {.Exists = true};
  return GASPI_SUCCESS;
}

gaspi_return_t gaspi_queue_delete(gaspi_queue_id_t Id) {
  if (!enter(__func__) || !checkQueue(Id))
    return LastFailure;
  Queues[Id] = {};
  return GASPI_SUCCESS;
}

gaspi_return_t gaspi_queue_num(gaspi_number_t *Count) {
  if (CurrentPhase == Phase::Unstarted)
    return leave(give(Count, Config.queue_num));
  gaspi_number_t Live = 0;
  for (const Queue &Each : Queues)
    Live += Each.Exists;
  return leave(give(Count, Live));
}

gaspi_return_t gaspi_queue_size(gaspi_queue_id_t Id, gaspi_number_t *Size) {
  return leave(enter(__func__) && checkQueue(Id) &&
               give(Size, Queues[Id].Posted));
}

static bool empty(gaspi_queue_id_t Id) {
  if (!checkQueue(Id))
    return false;
  Queues[Id].Posted = 0;
  // A program may read and wait in a loop, until another rank has written.
  core::poll();
  return true;
}

gaspi_return_t gaspi_wait(gaspi_queue_id_t Id, gaspi_timeout_t) {
  return leave(enter(__func__) && empty(Id));
}

gaspi_return_t gaspi_queue_purge(gaspi_queue_id_t Id, gaspi_timeout_t) {
  return leave(enter(__func__) && empty(Id));
}
