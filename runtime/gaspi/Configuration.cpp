// The limits, which a rank may change before it starts.

#include "gaspi/Queues.h"

using namespace mpi2gpu;
using namespace mpi2gpu::gaspi;

// Programs size their arrays for GPI-2's limits, so these are the same.
constexpr gaspi_number_t MostSegments = 255, LongestList = 255;
constexpr gaspi_number_t MostGroups = 256;

gaspi_config_t gaspi::Config{.group_max = 32,
                             .segment_max = MostSegments,
                             .notification_num = 1 << 16,
                             .queue_num = 8,
                             .queue_size_max = 1024,
                             .rw_list_elem_max = LongestList,
                             .passive_queue_size_max = 1024,
                             .passive_transfer_size_max = (1 << 16) - 1,
                             .allreduce_elem_max = 255,
                             .allreduce_buf_size = 255 * sizeof(double),
                             .transfer_size_max = 1 << 30,
                             .network = GASPI_ETHERNET,
                             .build_infrastructure = GASPI_TOPOLOGY_STATIC,
                             .dev_config = {GASPI_ETHERNET}};

static bool checkLimit(gaspi_number_t Value, gaspi_number_t Most) {
  return require(Value >= 1 && Value <= Most, GASPI_ERR_CONFIG);
}

gaspi_return_t gaspi_config_set(gaspi_config_t Wanted) {
  return leave(require(CurrentPhase == Phase::Unstarted, GASPI_ERR_INITED) &&
               checkLimit(Wanted.group_max, MostGroups) &&
               checkLimit(Wanted.segment_max, MostSegments) &&
               checkLimit(Wanted.queue_num, MostQueues) &&
               checkLimit(Wanted.queue_size_max, LongestQueue) &&
               checkLimit(Wanted.passive_queue_size_max, UINT32_MAX) &&
               checkLimit(Wanted.rw_list_elem_max, LongestList) &&
               give(&Config, Wanted));
}

gaspi_return_t gaspi_config_get(gaspi_config_t *Result) {
  return leave(give(Result, Config));
}

/// That of the GPI-2 whose interface this is.
gaspi_return_t gaspi_version(float *Version) {
  return leave(give(Version, 1.6F));
}

gaspi_return_t gaspi_group_max(gaspi_number_t *Count) {
  return leave(give(Count, Config.group_max));
}

gaspi_return_t gaspi_segment_max(gaspi_number_t *Count) {
  return leave(give(Count, Config.segment_max));
}

gaspi_return_t gaspi_notification_num(gaspi_number_t *Count) {
  return leave(give(Count, Config.notification_num));
}

gaspi_return_t gaspi_queue_max(gaspi_number_t *Count) {
  return leave(give(Count, MostQueues));
}

gaspi_return_t gaspi_queue_size_max(gaspi_number_t *Count) {
  return leave(give(Count, Config.queue_size_max));
}

gaspi_return_t gaspi_rw_list_elem_max(gaspi_number_t *Count) {
  return leave(give(Count, Config.rw_list_elem_max));
}

gaspi_return_t gaspi_transfer_size_min(gaspi_size_t *Size) {
  return leave(give(Size, 0));
}

gaspi_return_t gaspi_transfer_size_max(gaspi_size_t *Size) {
  return leave(give(Size, Config.transfer_size_max));
}

gaspi_return_t gaspi_passive_transfer_size_min(gaspi_size_t *Size) {
  return leave(give(Size, 1));
}

gaspi_return_t gaspi_passive_transfer_size_max(gaspi_size_t *Size) {
  return leave(give(Size, Config.passive_transfer_size_max));
}

gaspi_return_t gaspi_atomic_max(gaspi_atomic_value_t *Value) {
  return leave(give(Value, UINT64_MAX));
}

gaspi_return_t gaspi_allreduce_buf_size(gaspi_size_t *Size) {
  return leave(give(Size, Config.allreduce_buf_size));
}

gaspi_return_t gaspi_allreduce_elem_max(gaspi_number_t *Count) {
  return leave(give(Count, Config.allreduce_elem_max));
}

gaspi_return_t gaspi_network_type(gaspi_network_t *Network) {
  return leave(give(Network, Config.network));
}

gaspi_return_t gaspi_build_infrastructure(gaspi_number_t *Topology) {
  return leave(give(Topology, Config.build_infrastructure));
}
