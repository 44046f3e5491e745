#include "show.h"
#include <assert.h>
#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdlib.h>

#define TYPE int
#define NAME(x) x##_int
#include "macros-twice.h"
#define TYPE char
#define NAME(x) x##_char
#include "macros-twice.h"

#define SQUARE(x) ((x) * (x))
#define NEW(p) p = malloc(sizeof *p)
#define SAY(text) puts(text)
#define QUOTE(x) #x
#define EXPANDED(x) QUOTE(x)
#define PASTE(a, b) a##b
#define NOTHING(x)
#define OPENS 1 NOTHING
#define PASS(x) x
#define LOG(format, ...) printf(format"\n", ##__VA_ARGS__)
#define device 4
#define not !
#define FLIP(or) (-or)
static int self = 1;
#define self (self + 1)

#ifdef __cplusplus
#error "C is preprocessed as C"
#endif

static int after_device(void) { return device; }
static int later_device(void) { return device; }

int main(void) {
  int *p, class = 2; // a trailing comment
  NEW(p);
  *p = SQUARE(3 /* within a call */) + self;
  assert(p != NULL && true);
  SAY("said");
  SHOW(*first_int(p) + *first_char("a") + INT_MAX % 10);
  SHOW(errno * 0 + class);
  puts(QUOTE(class));
  puts(EXPANDED(NULL));
  int pasted = PASTE(cla, ss) + OPENS(ignored) + (not 0) + FLIP(1) + __COUNTER__;
  LOG("%d", pasted + __COUNTER__ + after_device() + later_device());
  LOG("plain");
  int chosen = PASS(
#ifdef SQUARE
      5
#else
      6
#endif
  );
#define VALUE 1
#pragma push_macro("VALUE")
#undef VALUE
#define VALUE 2
  chosen += 10 * VALUE;
#pragma pop_macro("VALUE")
  chosen += 100 * VALUE;
#undef VALUE
  puts(EXPANDED(VALUE));
  printf("%d %d %d\n", chosen, __LINE__, PASS(
    __LINE__));
#pragma omp parallel for reduction(+ : chosen)
  for (int i = 0; i < 3; i++)
    _Pragma("omp atomic") chosen += i;
#pragma unroll 2
  for (int i = 0; i < 3; i++) <% chosen -=-p<:0:>; %>
  #define ODD(p) (*(p = (void *)p) + HEX+1)
#define HEX 0xE
  SHOW(chosen + ODD(p));
  free(p);
}
