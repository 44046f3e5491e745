#include "show.h"

/* Assembly that can never run is no obstacle. */
static inline void unused(void) { __asm__("nop"); }
static inline void unused_caller(void) { unused(); }

int main(void) {
  int in = 4, out, steps = 0;
  double real = 1.5;
  __asm__ volatile("" ::: "memory");
  __asm__("" : "=r"(out) : "0"(in), "g"(steps++));
  __asm__ volatile("" : "+m"((&real)[steps++ - 1]));
  SHOW(out + steps + real);
}
