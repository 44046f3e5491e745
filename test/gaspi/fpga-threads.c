// The FPGA library among real threads, which ranks do not have. So it is built
// natively, over a stand-in for GASPI that has one notification.
//
// REQUIRES: opencl
// RUN: clang -std=gnu23 -O1 -pthread -I%root/runtime/fpga -idirafter %resources/include %s \
// RUN:   %root/runtime/fpga/device.c %root/runtime/fpga/segments.c -lOpenCL -o %t
// RUN: env POCL_CACHE_DIR=%t.cache timeout 300 %t

#include <PGASPI.h>
#include <assert.h>
#include <gaspi_fpga.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { Id = 5, Threads = 4, Rounds = 50, Length = 16, Int = sizeof(int) };

static int *Base, Written;
static gaspi_number_t Posted;
static atomic_uint Notification, Waiting, Winners;

gaspi_return_t gaspi_segment_use(gaspi_segment_id_t, void *Memory, gaspi_size_t,
                                 gaspi_group_t, gaspi_timeout_t Timeout,
                                 gaspi_memory_description_t) {
  assert(!Base || Base == Memory);
  Base = Memory;
  return Timeout == GASPI_TEST ? GASPI_TIMEOUT : GASPI_SUCCESS;
}

gaspi_return_t gaspi_segment_delete(gaspi_segment_id_t) {
  return GASPI_SUCCESS;
}

gaspi_return_t gaspi_notification_num(gaspi_number_t *Count) {
  *Count = Id + 1;
  return GASPI_SUCCESS;
}

gaspi_return_t gaspi_queue_size(gaspi_queue_id_t, gaspi_number_t *Size) {
  *Size = Posted;
  return GASPI_SUCCESS;
}

gaspi_return_t gaspi_queue_size_max(gaspi_number_t *Size) {
  *Size = 8;
  return GASPI_SUCCESS;
}

gaspi_return_t gaspi_write_notify(gaspi_segment_id_t, gaspi_offset_t Offset,
                                  gaspi_rank_t, gaspi_segment_id_t,
                                  gaspi_offset_t, gaspi_size_t,
                                  gaspi_notification_id_t, gaspi_notification_t,
                                  gaspi_queue_id_t, gaspi_timeout_t) {
  Written = Base[Offset / Int];
  return GASPI_SUCCESS;
}

/// It gives way on both sides, so that threads interleave on any machine.
gaspi_return_t pgaspi_notify_reset(gaspi_segment_id_t, gaspi_notification_id_t,
                                   gaspi_notification_t *Former) {
  sched_yield();
  *Former = atomic_exchange(&Notification, 0);
  sched_yield();
  return GASPI_SUCCESS;
}

static void expect(long Found, long Wanted) { assert(Found == Wanted); }

static void expectTraffic(long In, long Out) {
  gaspi_fpga_traffic_t To, From;
  expect(gaspi_fpga_traffic(0, &To, &From), GASPI_SUCCESS);
  expect(To.copies, In);
  expect(To.bytes, In * Int);
  expect(From.copies, Out);
}

static gaspi_return_t sendBack(gaspi_offset_t Offset) {
  return gaspi_fpga_write_notify(0, Offset, 0, 0, 0, Int, 0, 1, 0, GASPI_BLOCK);
}

static void *race(void *) {
  gaspi_notification_t Value;
  ++Waiting;
  while (Waiting % Threads)
    sched_yield();
  expect(gaspi_notify_reset(0, Id, &Value), GASPI_SUCCESS);
  Winners += Value;
  return NULL;
}

int main(void) {
  gaspi_fpga_t Fpga;
  cl_mem Buffer;
  expect(gaspi_fpga_open(&Fpga, "Portable", 0, GASPI_FPGA_PCIE), GASPI_SUCCESS);
  const gaspi_size_t Size = Length * Int;
  expect(gaspi_fpga_segment_create(&Fpga, 0, Size, 0, GASPI_TEST, &Buffer),
         GASPI_TIMEOUT);
  expect(gaspi_fpga_segment_create(&Fpga, 0, Size, 0, GASPI_BLOCK, &Buffer),
         GASPI_SUCCESS);
  expect(gaspi_fpga_segment_create(&Fpga, 0, Size, 0, GASPI_BLOCK, &Buffer),
         GASPI_ERR_INV_SEG);
  expect(gaspi_fpga_tie(0, Id, Int, Int), GASPI_SUCCESS);
  expect(gaspi_fpga_tie(1, Id, 0, Int), GASPI_ERR_INV_SEG);
  expect(gaspi_fpga_tie(0, Id + 1, 0, Int), GASPI_ERR_INV_NOTIF_ID);
  expect(gaspi_fpga_tie(0, Id, Size + 1, 0), GASPI_ERR_INV_LOC_OFF);
  expect(gaspi_fpga_tie(0, Id, Int, Size), GASPI_ERR_INV_COMMSIZE);

  for (int Round = 1; Round <= Rounds; ++Round) {
    // The device is held up meanwhile, so a reset that waited would hang.
    cl_event Gate = clCreateUserEvent(Fpga.context, NULL);
    expect(clEnqueueCopyBuffer(Fpga.queue, Buffer, Buffer, 0, 3 * Int, Int, 1,
                               &Gate, NULL),
           CL_SUCCESS);
    Base[1] = Round;
    Notification = 1;
    pthread_t Racers[Threads];
    for (int Each = 0; Each < Threads; ++Each)
      pthread_create(&Racers[Each], NULL, race, NULL);
    for (int Each = 0; Each < Threads; ++Each)
      pthread_join(Racers[Each], NULL);
    expect(Winners, Round);

    // What is enqueued next sees the data.
    expect(clEnqueueCopyBuffer(Fpga.queue, Buffer, Buffer, Int, 2 * Int, Int, 0,
                               NULL, NULL),
           CL_SUCCESS);
    clSetUserEventStatus(Gate, CL_COMPLETE);
    expect(sendBack(2 * Int), GASPI_SUCCESS);
    clReleaseEvent(Gate);
    expect(Written, Round);
    expectTraffic(Round, Round);
  }

  // None of these copies anything.
  expect(sendBack(Size), GASPI_ERR_INV_COMMSIZE);
  Posted = 8;
  expect(sendBack(0), GASPI_QUEUE_FULL);
  expect(gaspi_fpga_tie(0, Id, 0, 0), GASPI_SUCCESS);
  Notification = 1;
  expect(gaspi_notify_reset(0, Id, NULL), GASPI_SUCCESS);
  expectTraffic(Rounds, Rounds);

  expect(gaspi_fpga_segment_delete(0), GASPI_SUCCESS);
  expect(gaspi_fpga_segment_delete(0), GASPI_ERR_INV_SEG);
  gaspi_fpga_close(&Fpga);
}
