#include "show.h"
#include <math.h>
#include <stdlib.h>
#include <tgmath.h>

#define KIND(x) _Generic((x), int: 1, char: 2, float: 3, double: 4, char *: 5, default: 6)
#define OFFSET(type, member) ((unsigned long)&((type *)0)->member)

struct pair { char a; long b; };
enum { FOLDED = OFFSET(struct pair, b), REAL = (int)(2.5 * 2), WRAPS = 2147483647 + 2 };
struct bits { unsigned field : OFFSET(struct pair, b); };
static char sized[OFFSET(struct pair, b)];
_Static_assert(OFFSET(struct pair, b) == 8, "after padding");
struct empty {};
struct padded { int : 0; };

int main(void) {
  char c = 1, array[20];
  float f = 0.1f;
  SHOW(sizeof 'a' + 10 * sizeof(c < 1) + 100 * sizeof !c + 1000 * sizeof(c && c));
  SHOW(sizeof(c ? c : c) + 10 * sizeof(0, array) + 1000 * sizeof(c ? "a" : "b"));
  SHOW(sizeof(void) + sizeof main + sizeof(({ array; })));
  SHOW(sizeof(struct empty) + sizeof(struct padded) + sizeof(struct empty[4]));
  SHOW(KIND('a') + 10 * KIND(c) + 100 * KIND(c == c) + 1000 * KIND("s"));
  SHOW(KIND((sqrt)(f)) + 10 * KIND(sqrt(f)));
  SHOW_REAL((sqrt)(f));
  SHOW_REAL(sqrt(f));
  SHOW_REAL(sqrt(2) + fabs(-0.1));
  SHOW_REAL(abs(f - 2.5));
  _Generic(c, char: c, default: f) = 5;
  __builtin_choose_expr(sizeof c == 1, c, (void)0)++;
  SHOW(c + __builtin_types_compatible_p(int, __typeof__(c < 1)));

  typeof(c < 1) truth = 7;
  typeof('a') letter = 300;
  typeof("abc") text = "xyz";
  typeof(NULL) pointer = &truth;
  __auto_type decayed = array;
  __auto_type compared = c > 0;
  text[0] = 'X';
  SHOW(truth + letter + text[0] + sizeof decayed + sizeof compared + *(int *)pointer);

  SHOW(FOLDED + REAL + WRAPS + sizeof sized);
  switch (8ul) {
  case OFFSET(struct pair, b): SHOW(1); break;
  case -1: SHOW(2); break;
  case 'a' ... 'z': SHOW(3);
  }
  SHOW((const)2.5 + sizeof(volatile));
}
