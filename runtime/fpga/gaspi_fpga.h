/* GASPI segments that live with an FPGA, or any other OpenCL device. It needs
 * only GASPI's public interface and OpenCL 1.1. Compile the .c files of this
 * folder with the program.
 *
 * A call that OpenCL fails prints the cause and returns GASPI_ERR_DEVICE.
 * Threads may make any calls at once, except that creating, tying and deleting
 * need the segment to themselves. */

#ifndef GASPI_FPGA_H
#define GASPI_FPGA_H

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 110
#endif

#include <CL/cl.h>
#include <GASPI.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The application must know this, since devices do not report it reliably. */
typedef enum {
  /* The segment is the device's buffer, and nothing is copied. */
  GASPI_FPGA_SHARED_MEMORY,
  /* The segment is pinned host memory, with a device buffer behind it. */
  GASPI_FPGA_PCIE
} gaspi_fpga_attachment_t;

typedef struct {
  gaspi_fpga_attachment_t attachment;
  cl_device_id device;
  cl_context context;
  /* In order. Kernels must go here, so that they keep their place among the
   * copies. */
  cl_command_queue queue;
} gaspi_fpga_t;

/* Devices and programs */

/* Takes the first platform whose name contains `platform`, or with NULL the
 * first that has a device. `index` counts round its accelerators, or round all
 * its devices if it has none, so a local rank will do. */
gaspi_return_t gaspi_fpga_open(gaspi_fpga_t *fpga, const char *platform,
                               unsigned index,
                               gaspi_fpga_attachment_t attachment);
void gaspi_fpga_close(gaspi_fpga_t *fpga);

/* Both give a program that is built, for the caller to release. */
gaspi_return_t gaspi_fpga_program_load(const gaspi_fpga_t *fpga,
                                       const char *path, cl_program *program);
gaspi_return_t gaspi_fpga_program_compile(const gaspi_fpga_t *fpga,
                                          const char *source,
                                          const char *options,
                                          cl_program *program);
/* Writes the binary that gaspi_fpga_program_load reads. */
gaspi_return_t gaspi_fpga_program_save(cl_program program, const char *path);

/* Segments */

/* Like gaspi_segment_create, with undefined content. `buffer` gets what kernels
 * take as their argument, which lasts as long as the segment. */
gaspi_return_t gaspi_fpga_segment_create(const gaspi_fpga_t *fpga,
                                         gaspi_segment_id_t segment,
                                         gaspi_size_t size, gaspi_group_t group,
                                         gaspi_timeout_t timeout,
                                         cl_mem *buffer);
gaspi_return_t gaspi_fpga_segment_delete(gaspi_segment_id_t segment);

/* Towards the device */

/* From now on, the gaspi_notify_reset that takes a value from notification `id`
 * starts to copy this range to the device, and does not wait for it. Tying the
 * id again replaces the range, and a size of 0 unties it. */
gaspi_return_t gaspi_fpga_tie(gaspi_segment_id_t segment,
                              gaspi_notification_id_t id, gaspi_offset_t offset,
                              gaspi_size_t size);

/* From the device */

/* Waits for the kernels enqueued so far, and brings a range of their results
 * into the segment. The copies and kernels before it are then done with the
 * memory of all the device's segments, so other ranks may write there again. */
gaspi_return_t gaspi_fpga_read_back(gaspi_segment_id_t segment,
                                    gaspi_offset_t offset, gaspi_size_t size);

/* gaspi_fpga_read_back of the local range, then gaspi_write_notify. The timeout
 * is for the latter. */
gaspi_return_t
gaspi_fpga_write_notify(gaspi_segment_id_t local_segment,
                        gaspi_offset_t local_offset, gaspi_rank_t rank,
                        gaspi_segment_id_t remote_segment,
                        gaspi_offset_t remote_offset, gaspi_size_t size,
                        gaspi_notification_id_t id, gaspi_notification_t value,
                        gaspi_queue_id_t queue, gaspi_timeout_t timeout);

/* What has been copied for a segment */

typedef struct {
  unsigned long copies, bytes;
} gaspi_fpga_traffic_t;

gaspi_return_t gaspi_fpga_traffic(gaspi_segment_id_t segment,
                                  gaspi_fpga_traffic_t *to_device,
                                  gaspi_fpga_traffic_t *from_device);

#ifdef __cplusplus
}
#endif

#endif
