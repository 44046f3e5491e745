#include "show.h"
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define NEW(n) malloc(n)
typedef struct { int x; } Point;
typedef int Number;
union either { int whole; double real; };
typedef union { int *whole; long *wide; } __attribute__((transparent_union)) Any;
struct row { int cells[2]; };

static int first(char *text) { return *text; }
static int *untyped(void *p) { return p; }
static int twice(int x) { return 2 * x; }
static int peek(Any any) { return *any.whole; }
static struct row make(void) { return (struct row){{1, 2}}; }
static struct { int y; } unnamed = {3}, *to_unnamed;

int main(void) {
  Point *p = NEW(sizeof *p);
  void *v = p, *function = twice;
  int (*back)(int) = function;
  const char *constant = "constant";
  char *loose = constant, *found = strchr(constant, 's');
  unsigned char *bytes = loose;
  const char **deep = &loose;
  p->x = 1;
  SHOW(*untyped(v) + back(2) + *found + *bytes + **deep + first("a"));
  SHOW(first(p->x ? "yes" : "no") + *&"abc"[1]);
  SHOW((v == p) + (bytes == loose) + (function == back) + (p > NULL) + (p > 0));

  long address = p;
  int *from_integer = address, *none = '\0', *folded = 1 - 1;
  SHOW(*from_integer + (from_integer == address) + !none + !folded);
  SHOW((char)p == (char)address);
  int *chosen = p->x ? v : p, *mixed = p->x ? from_integer : loose;
  int *neither = p->x ? NULL : 0, *either = p->x ? NULL : chosen;
  bool null = NULL, set = p;
  SHOW(*chosen + *mixed + !neither + !either + null + set);
  p->x ? twice(1) : (void)0;

  {
    Number *outer;
    int Number = 1, Point = 2;
    outer = v;
    p = v;
    SHOW(*outer + Number + Point);
  }
  v = &unnamed;
  to_unnamed = v;
  SHOW(to_unnamed->y + ((union either)2.5).real + peek(from_integer));
  SHOW(*&make().cells[1]);

  volatile Point changing = {4};
  Point stable = changing;
  struct { volatile Point inner; const int fixed; } holder, other = {{5}, 6};
  memcpy(&holder, &other, sizeof holder);
  stable = changing = holder.inner;
  SHOW(stable.x + holder.fixed);
  struct { unsigned a : 3, b : 3; } bits = {1, 2};
  SHOW((p->x ? bits.a : bits.b) - 5 < 0);
  free(p);
}
