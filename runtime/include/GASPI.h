/* GASPI, as programs built with mpi2gpu see it. <PGASPI.h> is made from the
 * declarations here and in <GASPI_Ext.h>. */

#ifndef MPI2GPU_GASPI_H
#define MPI2GPU_GASPI_H

#include "GASPI_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Processes */

gaspi_return_t gaspi_proc_init(gaspi_timeout_t timeout);
gaspi_return_t gaspi_proc_term(gaspi_timeout_t timeout);
gaspi_return_t gaspi_proc_rank(gaspi_rank_t *rank);
gaspi_return_t gaspi_proc_num(gaspi_rank_t *num);
gaspi_return_t gaspi_proc_kill(gaspi_rank_t rank, gaspi_timeout_t timeout);
gaspi_return_t gaspi_connect(gaspi_rank_t rank, gaspi_timeout_t timeout);
gaspi_return_t gaspi_disconnect(gaspi_rank_t rank, gaspi_timeout_t timeout);
gaspi_return_t gaspi_state_vec_get(gaspi_state_vector_t states);

/* Configuration and limits */

gaspi_return_t gaspi_config_get(gaspi_config_t *config);
gaspi_return_t gaspi_config_set(gaspi_config_t config);
gaspi_return_t gaspi_version(float *version);
gaspi_return_t gaspi_group_max(gaspi_number_t *num);
gaspi_return_t gaspi_segment_max(gaspi_number_t *num);
gaspi_return_t gaspi_notification_num(gaspi_number_t *num);
gaspi_return_t gaspi_queue_max(gaspi_number_t *num);
gaspi_return_t gaspi_queue_size_max(gaspi_number_t *num);
gaspi_return_t gaspi_transfer_size_min(gaspi_size_t *size);
gaspi_return_t gaspi_transfer_size_max(gaspi_size_t *size);
gaspi_return_t gaspi_passive_transfer_size_min(gaspi_size_t *size);
gaspi_return_t gaspi_passive_transfer_size_max(gaspi_size_t *size);
gaspi_return_t gaspi_atomic_max(gaspi_atomic_value_t *value);
gaspi_return_t gaspi_allreduce_buf_size(gaspi_size_t *size);
gaspi_return_t gaspi_allreduce_elem_max(gaspi_number_t *num);
gaspi_return_t gaspi_network_type(gaspi_network_t *network);
gaspi_return_t gaspi_build_infrastructure(gaspi_number_t *topology);

/* Groups */

gaspi_return_t gaspi_group_create(gaspi_group_t *group);
gaspi_return_t gaspi_group_add(gaspi_group_t group, gaspi_rank_t rank);
gaspi_return_t gaspi_group_commit(gaspi_group_t group, gaspi_timeout_t timeout);
gaspi_return_t gaspi_group_delete(gaspi_group_t group);
gaspi_return_t gaspi_group_num(gaspi_number_t *num);
gaspi_return_t gaspi_group_size(gaspi_group_t group, gaspi_number_t *size);
gaspi_return_t gaspi_group_ranks(gaspi_group_t group, gaspi_rank_t *ranks);

/* Collectives */

gaspi_return_t gaspi_barrier(gaspi_group_t group, gaspi_timeout_t timeout);
gaspi_return_t gaspi_allreduce(const void *send, gaspi_pointer_t receive,
                               gaspi_number_t num, gaspi_operation_t operation,
                               gaspi_datatype_t type, gaspi_group_t group,
                               gaspi_timeout_t timeout);
gaspi_return_t gaspi_allreduce_user(
    const void *send, gaspi_pointer_t receive, gaspi_number_t num,
    gaspi_size_t element_size, gaspi_reduce_operation_t operation,
    gaspi_reduce_state_t state, gaspi_group_t group, gaspi_timeout_t timeout);

/* Segments */

gaspi_return_t gaspi_segment_alloc(gaspi_segment_id_t segment,
                                   gaspi_size_t size, gaspi_alloc_t policy);
gaspi_return_t gaspi_segment_bind(gaspi_segment_id_t segment,
                                  gaspi_pointer_t pointer, gaspi_size_t size,
                                  gaspi_memory_description_t description);
gaspi_return_t gaspi_segment_register(gaspi_segment_id_t segment,
                                      gaspi_rank_t rank,
                                      gaspi_timeout_t timeout);
gaspi_return_t gaspi_segment_create(gaspi_segment_id_t segment,
                                    gaspi_size_t size, gaspi_group_t group,
                                    gaspi_timeout_t timeout,
                                    gaspi_alloc_t policy);
gaspi_return_t gaspi_segment_use(gaspi_segment_id_t segment,
                                 gaspi_pointer_t pointer, gaspi_size_t size,
                                 gaspi_group_t group, gaspi_timeout_t timeout,
                                 gaspi_memory_description_t description);
gaspi_return_t gaspi_segment_delete(gaspi_segment_id_t segment);
gaspi_return_t gaspi_segment_num(gaspi_number_t *num);
gaspi_return_t gaspi_segment_list(gaspi_number_t num,
                                  gaspi_segment_id_t *segments);
gaspi_return_t gaspi_segment_ptr(gaspi_segment_id_t segment,
                                 gaspi_pointer_t *pointer);

/* Queues */

gaspi_return_t gaspi_queue_create(gaspi_queue_id_t *queue,
                                  gaspi_timeout_t timeout);
gaspi_return_t gaspi_queue_delete(gaspi_queue_id_t queue);
gaspi_return_t gaspi_queue_num(gaspi_number_t *num);
gaspi_return_t gaspi_queue_size(gaspi_queue_id_t queue, gaspi_number_t *size);
gaspi_return_t gaspi_queue_purge(gaspi_queue_id_t queue,
                                 gaspi_timeout_t timeout);
gaspi_return_t gaspi_wait(gaspi_queue_id_t queue, gaspi_timeout_t timeout);

/* Reads and writes */

gaspi_return_t gaspi_write(gaspi_segment_id_t local_segment,
                           gaspi_offset_t local_offset, gaspi_rank_t rank,
                           gaspi_segment_id_t remote_segment,
                           gaspi_offset_t remote_offset, gaspi_size_t size,
                           gaspi_queue_id_t queue, gaspi_timeout_t timeout);
gaspi_return_t gaspi_read(gaspi_segment_id_t local_segment,
                          gaspi_offset_t local_offset, gaspi_rank_t rank,
                          gaspi_segment_id_t remote_segment,
                          gaspi_offset_t remote_offset, gaspi_size_t size,
                          gaspi_queue_id_t queue, gaspi_timeout_t timeout);
gaspi_return_t
gaspi_write_notify(gaspi_segment_id_t local_segment,
                   gaspi_offset_t local_offset, gaspi_rank_t rank,
                   gaspi_segment_id_t remote_segment,
                   gaspi_offset_t remote_offset, gaspi_size_t size,
                   gaspi_notification_id_t id, gaspi_notification_t value,
                   gaspi_queue_id_t queue, gaspi_timeout_t timeout);
gaspi_return_t gaspi_read_notify(gaspi_segment_id_t local_segment,
                                 gaspi_offset_t local_offset, gaspi_rank_t rank,
                                 gaspi_segment_id_t remote_segment,
                                 gaspi_offset_t remote_offset,
                                 gaspi_size_t size, gaspi_notification_id_t id,
                                 gaspi_queue_id_t queue,
                                 gaspi_timeout_t timeout);
gaspi_return_t
gaspi_write_list(gaspi_number_t num, const gaspi_segment_id_t *local_segments,
                 const gaspi_offset_t *local_offsets, gaspi_rank_t rank,
                 const gaspi_segment_id_t *remote_segments,
                 const gaspi_offset_t *remote_offsets,
                 const gaspi_size_t *sizes, gaspi_queue_id_t queue,
                 gaspi_timeout_t timeout);
gaspi_return_t
gaspi_read_list(gaspi_number_t num, const gaspi_segment_id_t *local_segments,
                const gaspi_offset_t *local_offsets, gaspi_rank_t rank,
                const gaspi_segment_id_t *remote_segments,
                const gaspi_offset_t *remote_offsets, const gaspi_size_t *sizes,
                gaspi_queue_id_t queue, gaspi_timeout_t timeout);
gaspi_return_t gaspi_write_list_notify(
    gaspi_number_t num, const gaspi_segment_id_t *local_segments,
    const gaspi_offset_t *local_offsets, gaspi_rank_t rank,
    const gaspi_segment_id_t *remote_segments,
    const gaspi_offset_t *remote_offsets, const gaspi_size_t *sizes,
    gaspi_segment_id_t notified_segment, gaspi_notification_id_t id,
    gaspi_notification_t value, gaspi_queue_id_t queue,
    gaspi_timeout_t timeout);
gaspi_return_t gaspi_read_list_notify(
    gaspi_number_t num, const gaspi_segment_id_t *local_segments,
    const gaspi_offset_t *local_offsets, gaspi_rank_t rank,
    const gaspi_segment_id_t *remote_segments,
    const gaspi_offset_t *remote_offsets, const gaspi_size_t *sizes,
    gaspi_segment_id_t notified_segment, gaspi_notification_id_t id,
    gaspi_queue_id_t queue, gaspi_timeout_t timeout);

/* Notifications */

gaspi_return_t gaspi_notify(gaspi_segment_id_t segment, gaspi_rank_t rank,
                            gaspi_notification_id_t id,
                            gaspi_notification_t value, gaspi_queue_id_t queue,
                            gaspi_timeout_t timeout);
gaspi_return_t gaspi_notify_waitsome(gaspi_segment_id_t segment,
                                     gaspi_notification_id_t begin,
                                     gaspi_number_t num,
                                     gaspi_notification_id_t *first_id,
                                     gaspi_timeout_t timeout);
gaspi_return_t gaspi_notify_reset(gaspi_segment_id_t segment,
                                  gaspi_notification_id_t id,
                                  gaspi_notification_t *old_value);

/* Atomics */

gaspi_return_t gaspi_atomic_fetch_add(gaspi_segment_id_t segment,
                                      gaspi_offset_t offset, gaspi_rank_t rank,
                                      gaspi_atomic_value_t addend,
                                      gaspi_atomic_value_t *old_value,
                                      gaspi_timeout_t timeout);
gaspi_return_t gaspi_atomic_compare_swap(
    gaspi_segment_id_t segment, gaspi_offset_t offset, gaspi_rank_t rank,
    gaspi_atomic_value_t expected, gaspi_atomic_value_t desired,
    gaspi_atomic_value_t *old_value, gaspi_timeout_t timeout);

/* Passive messages */

gaspi_return_t gaspi_passive_send(gaspi_segment_id_t segment,
                                  gaspi_offset_t offset, gaspi_rank_t rank,
                                  gaspi_size_t size, gaspi_timeout_t timeout);
gaspi_return_t gaspi_passive_receive(gaspi_segment_id_t segment,
                                     gaspi_offset_t offset,
                                     gaspi_rank_t *sender, gaspi_size_t size,
                                     gaspi_timeout_t timeout);

/* Time, errors and statistics */

gaspi_return_t gaspi_time_get(gaspi_time_t *time);
gaspi_return_t gaspi_time_ticks(gaspi_cycles_t *ticks);
gaspi_return_t gaspi_print_error(gaspi_return_t code, gaspi_string_t *text);
gaspi_return_t gaspi_statistic_verbosity_level(gaspi_number_t level);
gaspi_return_t gaspi_statistic_counter_max(gaspi_number_t *num);
gaspi_return_t gaspi_statistic_counter_info(
    gaspi_statistic_counter_t counter, gaspi_statistic_argument_t *argument,
    gaspi_string_t *name, gaspi_string_t *description, gaspi_number_t *level);
gaspi_return_t gaspi_statistic_counter_get(gaspi_statistic_counter_t counter,
                                           gaspi_number_t argument,
                                           unsigned long *value);
gaspi_return_t gaspi_statistic_counter_reset(gaspi_statistic_counter_t counter);

#ifdef __cplusplus
}
#endif

#endif
