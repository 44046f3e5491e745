#include "show.h"
#include <stddef.h>

struct point { int x, y, z; };
struct line { struct point from, to; char name[4]; };
enum { RED, GREEN, BLUE };
union vector { double all[2]; struct { double x, y; }; };
struct tagged { int kind; union { int whole; struct { char low, high; }; }; int : 3, last; };
struct packet { int length; short payload[]; };

static const char *names[] = {[RED] = "red", [BLUE] = "blue"};
static struct line reordered = {.to.y = 2, .from = {1}, .name = "four"};
static int ranges[10] = {[2 ... 5] = 7, [4] = 1, 2};
static int sparse[1000] = {[999] = 1, [3] = 2};
static int flat[2][3] = {1, 2, 3, 4};
static struct point old_style = {y: 5}, points[] = {[2].z = 1, [0] = {4}, 5};
static struct packet packet = {2, {8, 9}};
static union vector vector = {.y = 2, .x = 1};
static char changed[2][4] = {"abc", [0][1] = 'X', [1] = {"de"}};
static int excess[2] = {1, 2, 3}, braced = {4};
static char too_long[2] = "abc", parenthesised[] = ("ab");
static void *untyped[] = {"text", &braced, NULL};

int main(int argc, char **argv) {
  SHOW_TEXT(names[BLUE]);
  SHOW(reordered.from.x + 10 * reordered.to.y + reordered.name[3] + !names[GREEN]);
  SHOW(ranges[3] + 10 * ranges[4] + 100 * ranges[5] + 1000 * ranges[6]);
  SHOW(sparse[999] + sparse[3] + flat[1][0] + old_style.y);
  SHOW(sizeof points + points[2].z + 10 * points[1].x + packet.payload[1]);
  SHOW_REAL(vector.x + 10 * vector.all[1] + offsetof(union vector, y));
  SHOW_TEXT(changed[0]);
  SHOW(excess[1] + braced + too_long[1] + sizeof parenthesised + *(char *)untyped[0]);

  double real = 2.75;
  long wide = 300;
  struct point narrowed = {real, wide, argc}, zero = {0}, empty = {};
  unsigned char bytes[] = {-1, wide, 1.9, argc == 1};
  float floats[] = {real, wide, 0.1, 1};
  SHOW(narrowed.x + narrowed.y + zero.z + empty.z + bytes[0] + bytes[1] + bytes[2] + bytes[3]);
  SHOW_REAL(floats[0] + floats[1] + floats[2]);

  struct line copied = {narrowed, .to = narrowed, .to.y = 1}, nothing = {0};
  struct tagged tagged = {.high = 3, .last = 4, .kind = 5};
  struct point overridden = {.x = 1, .x = argc + 1};
  union { char small; long large; } zeroed = {0};
  SHOW(copied.from.y + copied.to.x + 1000 * copied.to.y + nothing.to.z);
  SHOW(tagged.kind + 10 * tagged.high + 100 * tagged.last + tagged.low + overridden.x);
  SHOW(zeroed.small);
}
