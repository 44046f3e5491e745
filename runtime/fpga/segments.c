// A segment's memory is a buffer that the OpenCL runtime allocates on the host
// and that stays mapped, which gives it the pinning and alignment that the
// device needs. With shared memory, kernels use that same buffer.

#include "report.h"

#include <PGASPI.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  gaspi_offset_t Offset;
  gaspi_size_t Size;
} Range;

typedef struct {
  atomic_ulong Copies, Bytes;
} Traffic;

typedef struct {
  cl_command_queue Queue;
  /// These are the same with shared memory.
  cl_mem HostBuffer, DeviceBuffer;
  char *Base;
  gaspi_size_t Size;
  /// Not until the group has met, which may take several calls.
  int IsCreated;
  /// By notification id.
  Range *Ties;
  size_t TieCount;
  Traffic ToDevice, FromDevice;
} Segment;

static Segment *Segments[UCHAR_MAX + 1];

static int needsCopies(const Segment *Memory) {
  return Memory->DeviceBuffer != Memory->HostBuffer;
}

static void count(Traffic *Way, gaspi_size_t Size) {
  atomic_fetch_add_explicit(&Way->Copies, 1, memory_order_relaxed);
  atomic_fetch_add_explicit(&Way->Bytes, Size, memory_order_relaxed);
}

static void discard(gaspi_segment_id_t Id) {
  Segment *Memory = Segments[Id];
  if (Memory->Base)
    clEnqueueUnmapMemObject(Memory->Queue, Memory->HostBuffer, Memory->Base, 0,
                            NULL, NULL);
  clFinish(Memory->Queue);
  if (Memory->DeviceBuffer && needsCopies(Memory))
    clReleaseMemObject(Memory->DeviceBuffer);
  if (Memory->HostBuffer)
    clReleaseMemObject(Memory->HostBuffer);
  clReleaseCommandQueue(Memory->Queue);
  free(Memory->Ties);
  free(Memory);
  Segments[Id] = NULL;
}

static gaspi_return_t allocate(const gaspi_fpga_t *Fpga, gaspi_segment_id_t Id,
                               gaspi_size_t Size) {
  Segment *Memory = Segments[Id] = calloc(1, sizeof *Memory);
  if (!Memory)
    return GASPI_ERR_MEMALLOC;
  Memory->Queue = Fpga->queue;
  clRetainCommandQueue(Memory->Queue);
  Memory->Size = Size;

  cl_int Status;
  Memory->DeviceBuffer = Memory->HostBuffer =
      clCreateBuffer(Fpga->context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR,
                     Size, NULL, &Status);
  if (Status == CL_SUCCESS)
    Memory->Base = clEnqueueMapBuffer(Memory->Queue, Memory->HostBuffer,
                                      CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                      Size, 0, NULL, NULL, &Status);
  if (Status == CL_SUCCESS && Fpga->attachment == GASPI_FPGA_PCIE)
    Memory->DeviceBuffer =
        clCreateBuffer(Fpga->context, CL_MEM_READ_WRITE, Size, NULL, &Status);
  if (Status != CL_SUCCESS)
    discard(Id);
  return checkStatus(Status, "allocate the segment on the device");
}

gaspi_return_t gaspi_fpga_segment_create(const gaspi_fpga_t *Fpga,
                                         gaspi_segment_id_t Id,
                                         gaspi_size_t Size, gaspi_group_t Group,
                                         gaspi_timeout_t Timeout,
                                         cl_mem *Buffer) {
  if (!Fpga || !Buffer)
    return GASPI_ERR_NULLPTR;
  if (Size == 0)
    return GASPI_ERR_INV_SEGSIZE;
  if (Segments[Id] && (Segments[Id]->IsCreated || Segments[Id]->Size != Size))
    return GASPI_ERR_INV_SEG;
  const int Resumes = Segments[Id] != NULL;
  gaspi_return_t Code = Resumes ? GASPI_SUCCESS : allocate(Fpga, Id, Size);
  if (Code)
    return Code;

  Segment *Memory = Segments[Id];
  Code = gaspi_segment_use(Id, Memory->Base, Size, Group, Timeout, 0);
  if (Code == GASPI_SUCCESS) {
    Memory->IsCreated = 1;
    *Buffer = Memory->DeviceBuffer;
  } else if (Code != GASPI_TIMEOUT && !Resumes) {
    discard(Id);
  }
  return Code;
}

gaspi_return_t gaspi_fpga_segment_delete(gaspi_segment_id_t Id) {
  const gaspi_return_t Code =
      Segments[Id] ? gaspi_segment_delete(Id) : GASPI_ERR_INV_SEG;
  if (Code == GASPI_SUCCESS)
    discard(Id);
  return Code;
}

static gaspi_return_t checkRange(const Segment *Memory, gaspi_offset_t Offset,
                                 gaspi_size_t Size) {
  if (!Memory)
    return GASPI_ERR_INV_SEG;
  if (Offset > Memory->Size)
    return GASPI_ERR_INV_LOC_OFF;
  return Size > Memory->Size - Offset ? GASPI_ERR_INV_COMMSIZE : GASPI_SUCCESS;
}

gaspi_return_t gaspi_fpga_tie(gaspi_segment_id_t Id,
                              gaspi_notification_id_t Notification,
                              gaspi_offset_t Offset, gaspi_size_t Size) {
  Segment *Memory = Segments[Id];
  gaspi_number_t Limit;
  gaspi_return_t Code = checkRange(Memory, Offset, Size);
  if (Code == GASPI_SUCCESS)
    Code = gaspi_notification_num(&Limit);
  if (Code)
    return Code;
  if (Notification >= Limit)
    return GASPI_ERR_INV_NOTIF_ID;

  if (Notification >= Memory->TieCount) {
    const size_t Count = 2 * (size_t)Notification + 1;
    Range *Ties = realloc(Memory->Ties, Count * sizeof *Ties);
    if (!Ties)
      return GASPI_ERR_MEMALLOC;
    memset(Ties + Memory->TieCount, 0,
           (Count - Memory->TieCount) * sizeof *Ties);
    Memory->Ties = Ties;
    Memory->TieCount = Count;
  }
  Memory->Ties[Notification] = (Range){Offset, Size};
  return GASPI_SUCCESS;
}

static gaspi_return_t startCopy(Segment *Memory, Range Part) {
  if (Part.Size == 0 || !needsCopies(Memory))
    return GASPI_SUCCESS;
  cl_int Status = clEnqueueWriteBuffer(
      Memory->Queue, Memory->DeviceBuffer, CL_FALSE, Part.Offset, Part.Size,
      Memory->Base + Part.Offset, 0, NULL, NULL);
  if (Status == CL_SUCCESS) {
    count(&Memory->ToDevice, Part.Size);
    Status = clFlush(Memory->Queue);
  }
  return checkStatus(Status, "copy to the device");
}

/// Replaces GASPI's own. That is atomic, so of several threads that race, one
/// alone gets the value and starts the copy.
gaspi_return_t gaspi_notify_reset(gaspi_segment_id_t Id,
                                  gaspi_notification_id_t Notification,
                                  gaspi_notification_t *Former) {
  gaspi_notification_t Value;
  const gaspi_return_t Code = pgaspi_notify_reset(Id, Notification, &Value);
  if (Code)
    return Code;
  if (Former)
    *Former = Value;
  Segment *Memory = Segments[Id];
  if (Value == 0 || !Memory || Notification >= Memory->TieCount)
    return GASPI_SUCCESS;
  return startCopy(Memory, Memory->Ties[Notification]);
}

gaspi_return_t gaspi_fpga_read_back(gaspi_segment_id_t Id,
                                    gaspi_offset_t Offset, gaspi_size_t Size) {
  Segment *Memory = Segments[Id];
  const gaspi_return_t Code = checkRange(Memory, Offset, Size);
  if (Code)
    return Code;
  if (Size == 0 || !needsCopies(Memory))
    return checkStatus(clFinish(Memory->Queue), "finish the kernels");
  const cl_int Status =
      clEnqueueReadBuffer(Memory->Queue, Memory->DeviceBuffer, CL_TRUE, Offset,
                          Size, Memory->Base + Offset, 0, NULL, NULL);
  if (Status == CL_SUCCESS)
    count(&Memory->FromDevice, Size);
  return checkStatus(Status, "copy from the device");
}

/// Asked first, so that a call which must be repeated has copied nothing.
static gaspi_return_t checkRoom(gaspi_queue_id_t Queue) {
  // On some networks the write and its notification take a place each.
  enum { Places = 2 };
  gaspi_number_t Posted, Most;
  gaspi_return_t Code = gaspi_queue_size(Queue, &Posted);
  if (Code == GASPI_SUCCESS)
    Code = gaspi_queue_size_max(&Most);
  if (Code == GASPI_SUCCESS && Posted > 0 && Posted + Places > Most)
    return GASPI_QUEUE_FULL;
  return Code;
}

gaspi_return_t gaspi_fpga_write_notify(
    gaspi_segment_id_t Local, gaspi_offset_t LocalOffset, gaspi_rank_t Rank,
    gaspi_segment_id_t Remote, gaspi_offset_t RemoteOffset, gaspi_size_t Size,
    gaspi_notification_id_t Notification, gaspi_notification_t Value,
    gaspi_queue_id_t Queue, gaspi_timeout_t Timeout) {
  gaspi_return_t Code = Value ? checkRoom(Queue) : GASPI_ERR_INV_NOTIF_VAL;
  if (Code == GASPI_SUCCESS)
    Code = gaspi_fpga_read_back(Local, LocalOffset, Size);
  return Code ? Code
              : gaspi_write_notify(Local, LocalOffset, Rank, Remote,
                                   RemoteOffset, Size, Notification, Value,
                                   Queue, Timeout);
}

static gaspi_fpga_traffic_t snapshot(Traffic *Way) {
  return (gaspi_fpga_traffic_t){atomic_load(&Way->Copies),
                                atomic_load(&Way->Bytes)};
}

gaspi_return_t gaspi_fpga_traffic(gaspi_segment_id_t Id,
                                  gaspi_fpga_traffic_t *ToDevice,
                                  gaspi_fpga_traffic_t *FromDevice) {
  if (!Segments[Id])
    return GASPI_ERR_INV_SEG;
  if (!ToDevice || !FromDevice)
    return GASPI_ERR_NULLPTR;
  *ToDevice = snapshot(&Segments[Id]->ToDevice);
  *FromDevice = snapshot(&Segments[Id]->FromDevice);
  return GASPI_SUCCESS;
}
