#include "show.h"
#include <stdlib.h>

static int calls;
static int length(int n) { return calls++, n; }

static int corner(int, int, int[*][*]);
static int corner(int n, int m, int a[n][m]) {
  int last = m - 1;
  m = 0;
  return a[n - 1][last] + sizeof *a;
}
static int old_style(n, a) int n; int a[][n]; { return a[1][0]; }
static int apply(int (*f)(int n, int m, int a[n][m]), int n, int (*a)[n]) { return f(n, n, a); }

static int depth(int n) {
  char mine[n + 1];
  mine[n] = n;
  return (n ? depth(n - 1) : 0) + mine[n];
}

int main(void) {
  int n = 3, m = 4;
  int cube[length(2)][n][m], square[n][n], fixed[n][2], outer[2][m], (*rows[2])[m];
  typedef int Row[length(m)];
  n = m = 100;
  for (int i = 0; i < 24; i++)
    cube[i / 12][i / 4 % 3][i % 4] = i;
  for (int i = 0; i < 9; i++)
    (*(square + i / 3))[i % 3] = i;
  SHOW(sizeof cube + sizeof cube[0] + sizeof **cube + sizeof fixed + sizeof outer + sizeof rows);
  SHOW(corner(3, 4, cube[1]) + old_style(3, square) + apply(corner, 3, square));

  Row *row = cube[0], two[2];
  rows[1] = &cube[1][1];
  row++;
  SHOW((*row++)[1]);
  SHOW((*++row)[1]);
  SHOW(1[row][2] + (*rows[1])[0] + (rows[1] - row) + (&cube + 1 > &cube));
  row -= 2;
  SHOW(**row + sizeof two + sizeof(Row) + _Alignof(Row));
  typeof(two) same;
  SHOW(sizeof same + sizeof(char[length(5)][n]) + sizeof cube[length(0)]);
  SHOW(((int (*)[length(6)])cube)[2][1]);
  SHOW(calls);

  double (*heap)[n][2] = malloc(2 * sizeof *heap);
  heap[1][n - 1][1] = 2.5;
  SHOW_REAL(((double *)heap)[4 * n - 1]);
  free(heap);

  /* Each array is freed at the end of its block, however that is left. */
  long total = 0;
  for (int i = 0; i < 3000; i++) {
    int large[1000 + i % 2];
    large[999] = i;
    total += large[999];
    if (i % 2)
      continue;
  }
again: {
    int repeated[10 * n];
    repeated[0] = m;
    if (repeated[0] == m++ && m < 3000)
      goto again;
  }
  for (int head[n], i = 0; i < 1; i++)
    total += sizeof head;
  SHOW(total + m + depth(5));
}
