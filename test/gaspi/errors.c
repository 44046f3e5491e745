// Limits are reported and enforced, a bad call gives its code and changes
// nothing, and a call that timed out can be made again.
//
// RUN: mpi2gpu -Os %s -o %t
// RUN: run-everywhere --spread -np 3 %t | FileCheck %s
// CHECK: {{^}}0 failures
// CHECK-NEXT: {{^}}the queue is full until gaspi_wait empties it
//
// RUN: not rv1run --device cpu -np 2 %t mismatch 2>&1 | FileCheck %s --check-prefix=MISMATCH
// MISMATCH: gaspi_barrier: rank 1 is in another collective call
//
// RUN: not rv1run --device cpu -np 2 %t leave 2>&1 | FileCheck %s --check-prefix=LEAVE
// LEAVE: left with status 0 before calling gaspi_proc_term

#include "Inputs/check.h"

#include <stdlib.h>
#include <string.h>

enum { Bytes = 64, Depth = 4, Ids = 300, Long = 9000 };

static void configure(void) {
  gaspi_config_t Config;
  WORKS(config_get(&Config));
  Config.queue_num = 17;
  Config.group_max = 9;
  FAILS(config_set(Config), CONFIG);
  ANSWERS(group_max, gaspi_number_t, 32);

  Config.queue_num = 2;
  Config.queue_size_max = Depth;
  Config.group_max = Config.segment_max = Config.rw_list_elem_max = 3;
  Config.notification_num = Ids;
  Config.transfer_size_max = Bytes / 2;
  Config.passive_transfer_size_max = Long;
  Config.passive_queue_size_max = 1;
  Config.allreduce_elem_max = 5;
  Config.allreduce_buf_size = 40;
  WORKS(config_set(Config));
  ANSWERS(initialized, gaspi_number_t, 0);
  FAILS(proc_rank(&Rank), NOINIT);
  FAILS(barrier(ALL, BLOCK), NOINIT);
  FAILS(proc_term(BLOCK), NOINIT);

  gaspi_return_t Code;
  do
    Code = gaspi_proc_init(GASPI_TEST);
  while (Code == GASPI_TIMEOUT);
  EXPECT_EQ(Code, GASPI_SUCCESS);
  FAILS(proc_init(BLOCK), INITED);
  FAILS(config_set(Config), INITED);
  findNeighbours();
}

static void limits(void) {
  ANSWERS(initialized, gaspi_number_t, 1);
  ANSWERS(version, float, 1);
  ANSWERS(group_max, gaspi_number_t, 3);
  ANSWERS(segment_max, gaspi_number_t, 3);
  ANSWERS(rw_list_elem_max, gaspi_number_t, 3);
  ANSWERS(notification_num, gaspi_number_t, Ids);
  ANSWERS(queue_max, gaspi_number_t, 16);
  ANSWERS(queue_size_max, gaspi_number_t, Depth);
  ANSWERS(transfer_size_min, gaspi_size_t, 0);
  ANSWERS(transfer_size_max, gaspi_size_t, Bytes / 2);
  ANSWERS(passive_transfer_size_min, gaspi_size_t, 1);
  ANSWERS(passive_transfer_size_max, gaspi_size_t, Long);
  ANSWERS(allreduce_elem_max, gaspi_number_t, 5);
  ANSWERS(allreduce_buf_size, gaspi_size_t, 40);
  ANSWERS(atomic_max, gaspi_atomic_value_t, ~0UL);
  ANSWERS(network_type, gaspi_network_t, GASPI_ETHERNET);
  ANSWERS(build_infrastructure, gaspi_number_t, GASPI_TOPOLOGY_STATIC);
  ANSWERS(cpu_frequency, gaspi_float, 1000);
  FAILS(proc_num(NULL), NULLPTR);
}

static void processes(void) {
  gaspi_rank_t Local = 0, LocalCount = 0;
  WORKS(proc_local_rank(&Local));
  WORKS(proc_local_num(&LocalCount));
  EXPECT_EQ(Local < LocalCount && Rank - Local + LocalCount <= Size, 1);
  WORKS(connect(Right, BLOCK));
  WORKS(proc_ping(Right, BLOCK));
  WORKS(disconnect(Right, BLOCK));
  FAILS(connect(Size, BLOCK), INV_RANK);
  FAILS(proc_kill(Rank, BLOCK), INV_RANK);
  GIVES(proc_kill(Right, BLOCK), ERROR);
  gaspi_state_t States[] = {9, 9, 9, 9};
  WORKS(state_vec_get(States));
  EXPECT_EQ(States[Size - 1], GASPI_STATE_HEALTHY);
  EXPECT_EQ(States[Size], 9);
  FAILS(numa_socket(States), ENV);
  FAILS(set_socket_affinity(0), ENV);
  gaspi_print_affinity_mask();
  gaspi_delay();
}

static void segments(void) {
  gaspi_segment_id_t List[3];
  FAILS(segment_alloc(0, 0, 0), INV_SEGSIZE);
  FAILS(segment_alloc(3, Bytes, 0), INV_SEG);
  FAILS(segment_alloc(0, ~0UL, 0), MEMALLOC);
  FAILS(segment_bind(0, NULL, Bytes, 0), NULLPTR);
  FAILS(segment_create(0, Bytes, 1, BLOCK, 0), INV_GROUP);
  FAILS(segment_register(0, Right, BLOCK), INV_SEG);
  FAILS(segment_delete(0), INV_SEG);
  ANSWERS(segment_num, gaspi_number_t, 0);

  WORKS(segment_create(0, Bytes, ALL, BLOCK, GASPI_MEM_INITIALIZED));
  FAILS(segment_create(0, Bytes, ALL, BLOCK, 0), INV_SEG);
  WORKS(segment_alloc(2, Long, GASPI_MEM_INITIALIZED));
  ANSWERS(segment_avail_local, gaspi_segment_id_t, 1);
  FAILS(segment_list(1, List), INV_NUM);
  WORKS(segment_list(3, List));
  EXPECT_EQ(List[0] == 0 && List[1] == 2, 1);
  WORKS(segment_alloc(1, 1, 0));
  FAILS(segment_avail_local(List), MANY_SEG);
  FAILS(segment_alloc(3, 1, 0), MANY_SEG);
  WORKS(segment_delete(1));
  baseOf(0)[0] = 1;
  barrier();
}

/// Would write the 1 at the start of segment 0.
static gaspi_return_t writeTo(gaspi_rank_t To, gaspi_segment_id_t Segment,
                              gaspi_offset_t Offset, gaspi_size_t Length,
                              gaspi_notification_id_t Id,
                              gaspi_notification_t Value,
                              gaspi_queue_id_t Queue) {
  return gaspi_write_notify(0, 0, To, Segment, Offset, Length, Id, Value, Queue,
                            BLOCK);
}
#define REFUSED(Code, ...) EXPECT_EQ(writeTo(__VA_ARGS__), GASPI_##Code)

static void badTransfers(void) {
  REFUSED(ERR_INV_RANK, Size, 0, 8, 4, 0, 1, 0);
  REFUSED(ERR_INV_SEG, Right, 1, 8, 4, 0, 1, 0);
  REFUSED(ERR_INV_SEG, Right, 255, 8, 4, 0, 1, 0);
  REFUSED(ERR_INV_REM_OFF, Right, 0, Bytes, 4, 0, 1, 0);
  REFUSED(ERR_INV_REM_OFF, Right, 0, -4UL, 8, 0, 1, 0);
  REFUSED(ERR_INV_COMMSIZE, Right, 0, Bytes - 3, 4, 0, 1, 0);
  REFUSED(ERR_INV_COMMSIZE, Right, 0, 8, -4UL, 0, 1, 0);
  REFUSED(ERR_INV_COMMSIZE, Right, 0, 8, Bytes / 2 + 1, 0, 1, 0);
  REFUSED(ERR_INV_NOTIF_ID, Right, 0, 8, 4, Ids, 1, 0);
  REFUSED(ERR_INV_NOTIF_VAL, Right, 0, 8, 4, 0, 0, 0);
  REFUSED(ERR_INV_QUEUE, Right, 0, 8, 4, 0, 1, 2);
  FAILS(write(0, Bytes, Right, 0, 8, 4, 0, BLOCK), INV_LOC_OFF);
  FAILS(read(1, 0, Right, 0, 0, 4, 0, BLOCK), INV_SEG);
  FAILS(read_notify(0, 8, Right, 0, 0, 4, Ids, 0, BLOCK), INV_NOTIF_ID);
  FAILS(notify(0, Right, 0, 0, 0, BLOCK), INV_NOTIF_VAL);

  // Only the last of the list is bad.
  gaspi_segment_id_t Zeros[4] = {0};
  gaspi_offset_t From[4] = {0}, To[] = {8, 12, Bytes, 0};
  gaspi_size_t Sizes[] = {4, 4, 4, 4};
  FAILS(write_list_notify(3, Zeros, From, Right, Zeros, To, Sizes, 0, 0, 1, 0,
                          BLOCK),
        INV_REM_OFF);
  FAILS(write_list(4, Zeros, From, Right, Zeros, To, Sizes, 0, BLOCK), INV_NUM);

  gaspi_atomic_value_t Old;
  FAILS(atomic_fetch_add(0, 12, Right, 1, &Old, BLOCK), UNALIGN_OFF);
  FAILS(atomic_fetch_add(0, 8, Right, 1, NULL, BLOCK), NULLPTR);
  FAILS(atomic_compare_swap(0, Bytes, Right, 0, 1, &Old, BLOCK), INV_REM_OFF);

  gaspi_number_t Posted = 1;
  WORKS(queue_size(0, &Posted));
  EXPECT_EQ(Posted, 0);
  gaspi_offset_t Blank[] = {4, 4, 4}, Unused[] = {16, 24, 28};
  WORKS(write_list(3, Zeros, Blank, Right, Zeros, Unused, Sizes, 0, BLOCK));
  GIVES(write_list(2, Zeros, From, Right, Zeros, To, Sizes, 0, BLOCK),
        QUEUE_FULL);
  WORKS(write(0, 4, Right, 0, 16, 4, 0, BLOCK));
  REFUSED(QUEUE_FULL, Right, 0, 8, 4, 0, 1, 0);
  WORKS(queue_size(0, &Posted));
  EXPECT_EQ(Posted, Depth);
  WORKS(wait(0, GASPI_TEST));
  WORKS(read(0, 20, Right, 0, 4, 4, 0, BLOCK));

  barrier();
  for (int Index = 1; Index < Bytes / 4; ++Index)
    EXPECT_EQ(baseOf(0)[Index], 0);
  gaspi_notification_id_t Id;
  GIVES(notify_waitsome(0, 0, Ids, &Id, GASPI_TEST), TIMEOUT);
  FAILS(notify_waitsome(0, 1, Ids, &Id, BLOCK), INV_NOTIF_ID);
  FAILS(notify_waitsome(0, 2, -1U, &Id, BLOCK), INV_NOTIF_ID);
  FAILS(notify_reset(0, Ids, NULL), INV_NOTIF_ID);
  barrier();
}

static void statistics(void) {
  gaspi_statistic_argument_t Argument;
  gaspi_string_t Name, Description;
  gaspi_number_t Level;
  unsigned long Written, Read;
  WORKS(statistic_verbosity_level(0));
  ANSWERS(statistic_counter_max, gaspi_number_t, 2);
  WORKS(statistic_counter_info(1, &Argument, &Name, &Description, &Level));
  EXPECT_EQ(strcmp(Name, "bytes_read"), 0);
  WORKS(statistic_counter_get(0, 0, &Written));
  WORKS(statistic_counter_get(1, 0, &Read));
  EXPECT_EQ(Written == 4 * Depth && Read == 4, 1);
  WORKS(statistic_counter_reset(0));
  WORKS(statistic_counter_get(0, 0, &Written));
  EXPECT_EQ(Written, 0);
  FAILS(statistic_counter_reset(2), INV_NUM);
}

static void queues(void) {
  gaspi_queue_id_t Queue;
  gaspi_number_t Posted = 1;
  for (int Next = 2; Next < 16; ++Next) {
    WORKS(queue_create(&Queue, BLOCK));
    EXPECT_EQ(Queue, Next);
  }
  FAILS(queue_create(&Queue, BLOCK), INV_QUEUE);
  WORKS(write(0, 0, Right, 0, 0, 0, Queue, BLOCK));
  WORKS(queue_purge(Queue, BLOCK));
  WORKS(queue_size(Queue, &Posted));
  EXPECT_EQ(Posted, 0);
  WORKS(queue_delete(Queue));
  FAILS(wait(Queue, BLOCK), INV_QUEUE);
  ANSWERS(queue_num, gaspi_number_t, 15);
}

static void badGroups(void) {
  gaspi_group_t Group, Other;
  int Numbers[6] = {0};
  WORKS(group_create(&Group));
  WORKS(group_create(&Other));
  FAILS(group_create(&Other), MANY_GRP);
  FAILS(group_add(Group, Size), INV_RANK);
  WORKS(group_add(Group, Right));
  FAILS(group_add(Group, Right), INV_RANK);
  FAILS(group_commit(Group, BLOCK), INV_GROUP);
  FAILS(barrier(Group, BLOCK), INV_GROUP);
  FAILS(group_add(ALL, 0), INV_GROUP);
  FAILS(group_delete(ALL), INV_GROUP);
  WORKS(group_delete(Other));
  FAILS(group_delete(Other), INV_GROUP);
  FAILS(allreduce(Numbers, Numbers, 6, GASPI_OP_SUM, GASPI_TYPE_INT, ALL, 0),
        INV_NUM);

  // The neighbour has another group in mind, so this one is given up.
  WORKS(group_add(Group, Rank));
  GIVES(group_commit(Group, GASPI_TEST), TIMEOUT);
  WORKS(group_delete(Group));
}

/// `Early` makes each call before the others may, so that it must time out.
static void timeouts(gaspi_rank_t Early) {
  for (int Kind = 0; Kind < 3; ++Kind) {
    int Sum = 0;
    if (Rank != Early)
      take(0, 1);
    for (int Try = Rank == Early ? 0 : 2; Try < 3; ++Try) {
      const gaspi_timeout_t Time = Try < 2 ? Try : 600000;
      const gaspi_return_t Code =
          Kind == 0   ? gaspi_barrier(ALL, Time)
          : Kind == 1 ? gaspi_segment_create(1, Bytes, ALL, Time, 0)
                      : gaspi_allreduce(&Rank, &Sum, 1, GASPI_OP_SUM,
                                        GASPI_TYPE_INT, ALL, Time);
      EXPECT_EQ(Code, Try < 2 ? GASPI_TIMEOUT : GASPI_SUCCESS);
      if (Try != 1)
        continue;
      if (Kind > 0)
        FAILS(barrier(ALL, BLOCK), ACTIVE_COLL);
      WORKS(notify(0, Left, 1, 1, 0, BLOCK));
      WORKS(notify(0, Right, 1, 1, 0, BLOCK));
      WORKS(wait(0, BLOCK));
    }
    EXPECT_EQ(Sum, Kind == 2 ? 3 : 0);
  }
  WORKS(segment_delete(1));
}

static void timeIsKept(void) {
  gaspi_notification_id_t Id;
  gaspi_time_t Start, End;
  gaspi_cycles_t FirstTick, LastTick;
  WORKS(time_get(&Start));
  WORKS(time_ticks(&FirstTick));
  GIVES(notify_waitsome(0, 2, 1, &Id, 3), TIMEOUT);
  WORKS(time_ticks(&LastTick));
  WORKS(time_get(&End));
  EXPECT_EQ(LastTick - FirstTick >= 3000000 && End - Start > 2.9, 1);
}

static void passiveMessages(void) {
  gaspi_rank_t Sender = Size;
  GIVES(passive_receive(2, 0, &Sender, Long, 1), TIMEOUT);
  FAILS(passive_send(2, 0, Right, 0, BLOCK), INV_COMMSIZE);
  FAILS(passive_send(2, 0, Size, 4, BLOCK), INV_RANK);
  barrier();
  WORKS(passive_send(2, 0, Right, Long, BLOCK));
  GIVES(passive_send(2, 0, Right, Long, GASPI_TEST), TIMEOUT);
  barrier();
  FAILS(passive_receive(2, 0, &Sender, Long - 1, BLOCK), INV_COMMSIZE);
  EXPECT_EQ(Sender, Size);
  WORKS(passive_receive(2, 0, &Sender, Long, BLOCK));
  EXPECT_EQ(Sender, Left);
}

int main(int Count, char **Words) {
  configure();
  if (Count > 1 && strcmp(Words[1], "leave") == 0)
    return 0;
  if (Count > 1)
    return Rank == 0 ? gaspi_barrier(ALL, BLOCK)
                     : gaspi_segment_create(0, Bytes, ALL, BLOCK, 0);
  limits();
  processes();
  segments();
  badTransfers();
  statistics();
  queues();
  badGroups();
  timeouts(0);
  timeouts(2);
  timeIsKept();
  passiveMessages();

  gaspi_string_t Text;
  WORKS(print_error(GASPI_QUEUE_FULL, &Text));
  EXPECT_EQ(strcmp(Text, gaspi_error_str(GASPI_QUEUE_FULL)), 0);
  if (Rank == 0)
    gaspi_printf_to(1, "%s\n", Text);
  free(Text);
  return endTest();
}
