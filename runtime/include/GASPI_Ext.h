/* What GPI-2 adds to GASPI. */

#ifndef MPI2GPU_GASPI_EXT_H
#define MPI2GPU_GASPI_EXT_H

#include "GASPI.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Processes */

gaspi_return_t gaspi_initialized(gaspi_number_t *flag);
gaspi_return_t gaspi_proc_local_rank(gaspi_rank_t *rank);
gaspi_return_t gaspi_proc_local_num(gaspi_rank_t *num);
gaspi_return_t gaspi_proc_ping(gaspi_rank_t rank, gaspi_timeout_t timeout);
gaspi_return_t gaspi_numa_socket(gaspi_uchar *socket);
gaspi_return_t gaspi_set_socket_affinity(gaspi_uchar socket);

/* Segments and lists */

gaspi_return_t gaspi_segment_avail_local(gaspi_segment_id_t *segment);
gaspi_return_t gaspi_segment_size(gaspi_segment_id_t segment, gaspi_rank_t rank,
                                  gaspi_size_t *size);
gaspi_return_t gaspi_rw_list_elem_max(gaspi_number_t *num);

/* Time and text */

gaspi_return_t gaspi_cpu_frequency(gaspi_float *megahertz);
void gaspi_delay(void);
void gaspi_printf(const char *format, ...);
void gaspi_printf_to(gaspi_rank_t rank, const char *format, ...);
void gaspi_print_affinity_mask(void);
gaspi_string_t gaspi_error_str(gaspi_return_t code);

#ifdef __cplusplus
}
#endif

#endif
