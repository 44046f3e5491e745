#include "show.h"
#include <stdatomic.h>

static atomic_int counter = 1;
static _Atomic long wide;
static atomic_flag flag = ATOMIC_FLAG_INIT;
struct pair { short a, b; };
static struct { char tag; _Atomic(struct pair) pair; _Atomic unsigned char byte; } mixed;

int main(void) {
  int array[3] = {10, 20, 30}, expected = 5;
  int *_Atomic cursor = array;
  _Atomic double real = 1.5;
  _Atomic _Bool done = 0;
  counter++;
  counter *= 3;
  wide = counter;
  real += 1;
  done = 2;
  cursor++;
  SHOW(counter + wide + *cursor + cursor[1] + real + done);
  SHOW(atomic_fetch_add(&counter, 2));
  SHOW(atomic_compare_exchange_strong(&counter, &expected, 0));
  SHOW(atomic_compare_exchange_strong(&counter, &expected, 9) + expected);
  SHOW(atomic_exchange_explicit(&counter, 4, memory_order_acq_rel));
  SHOW(*atomic_fetch_sub(&cursor, 1));
  atomic_store(&wide, 7);
  atomic_thread_fence(memory_order_seq_cst);
  SHOW(atomic_load(&wide) + *atomic_load(&cursor));
  SHOW(atomic_flag_test_and_set(&flag));
  SHOW(atomic_flag_test_and_set(&flag) + 1);
  atomic_flag_clear(&flag);

  mixed.pair = (struct pair){1, 2};
  mixed.byte--;
  _Atomic struct pair local, *pointer = &local;
  *pointer = mixed.pair;
  struct pair copy = local;
  SHOW(copy.b + mixed.byte + sizeof mixed);
}
