#include "show.h"

struct point { int x, y; };

static int jumps(int way) {
  if (way == 0)
    goto end;
  const int scalar = way, *pointer = &scalar;
  struct point record = {scalar, 2};
  char text[] = "ab";
  static int kept = 3;
  const int unset;
  way = *pointer + record.y + text[1] + sizeof text + kept;
end:
  switch (way) {
    int before = 1;
  case 0:;
    int first = 5;
    way += first;
  default:
    before = 2;
    way += before;
  }
  return way;
}

static int into_loop(int total) {
  if (total < 0)
    goto inside;
  for (int i = 0, step = 2; i < 6; i += step) {
    total += i;
  inside:
    if (total < 0)
      break;
  }
  return total;
}

static int labels(int n, char a[n]) {
  __label__ out;
  goto out;
out:
  return n;
}

int main(void) {
  SHOW(jumps(0) + 1000 * jumps(1));
  SHOW(into_loop(1) + 10 * into_loop(-1) + labels(1, "a"));
  for (int i = 0; i < 1; i++) {
    int i = 7;
    SHOW(i);
  }
  SHOW(({ int x = 2; if (x) goto skip; x = 3; skip: x; }) ?: 9);
}
