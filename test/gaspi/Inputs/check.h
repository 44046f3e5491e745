// What the GASPI tests share. A test prints a line for each check that fails,
// and rank 0 ends with "N failures".

#ifndef GASPI_CHECK_H
#define GASPI_CHECK_H

#include <GASPI_Ext.h>
#include <stdio.h>

#define ALL GASPI_GROUP_ALL
#define BLOCK GASPI_BLOCK

static gaspi_rank_t Rank, Size, Left, Right;
static int Failures;

__attribute__((noinline)) static void expectEqual(long Found, long Wanted,
                                                  int Line) {
  if (Found != Wanted && ++Failures <= 10)
    printf("rank %u, line %d: found %ld, wanted %ld\n", Rank, Line, Found,
           Wanted);
}

#define EXPECT_EQ(Found, Wanted)                                               \
  expectEqual((long)(Found), (long)(Wanted), __LINE__)
#define GIVES(Call, Code) EXPECT_EQ(gaspi_##Call, GASPI_##Code)
#define WORKS(Call) GIVES(Call, SUCCESS)
#define FAILS(Call, Code) GIVES(Call, ERR_##Code)

/// Checks what a function with one result gives.
#define ANSWERS(Function, Type, Wanted)                                        \
  do {                                                                         \
    Type Answer;                                                               \
    WORKS(Function(&Answer));                                                  \
    EXPECT_EQ(Answer, Wanted);                                                 \
  } while (0)

static inline void findNeighbours(void) {
  WORKS(proc_rank(&Rank));
  WORKS(proc_num(&Size));
  Left = (Rank + Size - 1) % Size;
  Right = (Rank + 1) % Size;
}

static inline void barrier(void) { WORKS(barrier(ALL, BLOCK)); }

static inline int *baseOf(gaspi_segment_id_t Segment) {
  void *Base = NULL;
  WORKS(segment_ptr(Segment, &Base));
  return Base;
}

/// Waits for a notification, and takes its value.
static inline gaspi_notification_t take(gaspi_segment_id_t Segment,
                                        gaspi_notification_id_t Id) {
  gaspi_notification_t Value = 0;
  WORKS(notify_waitsome(Segment, Id, 1, &Id, BLOCK));
  WORKS(notify_reset(Segment, Id, &Value));
  return Value;
}

static inline int endTest(void) {
  int Total = -1;
  gaspi_allreduce(&Failures, &Total, 1, GASPI_OP_SUM, GASPI_TYPE_INT, ALL,
                  BLOCK);
  WORKS(proc_term(BLOCK));
  if (Rank == 0)
    gaspi_printf("%d failures\n", Total);
  return Failures != 0;
}

#endif
