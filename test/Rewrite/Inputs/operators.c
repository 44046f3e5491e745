#include "show.h"

static int steps;
static struct flags { _Bool a : 1, b : 1; } flags[2];
static struct flags *next(void) { return &flags[steps++]; }

int main(void) {
  char bytes[] = "abcdefgh";
  void *p = bytes, *const end = p + 8;
  const void *q = 2 + p;
  char *c = p + 1;
  SHOW(*c + *(char *)q + (end - p));
  p += 3;
  p++;
  SHOW(*(char *)p-- + *(char *)--q);
  SHOW(*(char *)(p -= 1) + *(char *)&p[2] + *(char *)&*p);
  *p;
  SHOW((char *)(main + 2) - (char *)main);

  _Bool b = 0, all[2] = {0, 1};
  SHOW(b++);
  SHOW(b++);
  SHOW(--b);
  SHOW(b--);
  SHOW(b);
  SHOW(all[steps++]++ + 2 * all[1]--);
  SHOW(next()->b++);
  SHOW(steps + 10 * flags[1].b + 100 * all[0] + 1000 * all[1]);
}
