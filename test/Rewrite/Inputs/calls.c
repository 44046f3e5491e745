/* C as it was before prototypes. */
#include <stdarg.h>

struct later;
double halve();
int sum(), (*pointer)();
char *copy();
int variadic(int, ...);
static count = 3;
typedef whole;

narrow(c, f, undeclared, s)
char c;
float f;
register short s;
{
  return c + (int)(f * 2) + undeclared + s;
}

int prototyped(char, float);
int prototyped(c, f) char c; float f; { return c + f; }

static nothing() { return; }
static void discards() { return; }
static falls_off(x) { if (x) return x; }
static first(const *p, register n) { return p[0] + n; }

main(argc, argv) char **argv;
{
  whole w = 4;
  char buffer[8];
  long wide = 5;
  printf("%d\n", narrow(257, 1.5, 2, 65537));
  printf("%d %d\n", prototyped(1, 2), undeclared(count, w));
  printf("%g %g\n", halve(3.0), sqrt(16));
  printf("%s %d\n", copy(buffer, "text"), (int)strlen(buffer));
  printf("%d %d\n", sum(0, 6), sum(&wide, 'a'));
  pointer = narrow;
  printf("%d %d\n", pointer(1, 2.0, 3, 4), (*pointer)(5, 6.0f, 7, 8));
  nothing();
  discards(1, 2);
  falls_off(0);
  printf("%d %d\n", first(&w, 1), variadic(2, 10, 20));
  __builtin_printf("%d\n", __builtin_signbit(-1.0) != 0);
  printf("%d %d\n", __builtin_isinf_sign(-1e308 * 10 * argc), __builtin_isinf_sign(1.0));
  printf("%d %d\n", __builtin_fpclassify(1, 2, 3, 4, 5, 1e-40f), __builtin_fpclassify(1, 2, 3, 4, 5, 1e-40));
  *(char *)alloca(1) = 0;
  free(malloc(1));
  exit(0);
}

typedef long number;
int undeclared(int a, int b) { return a * b; }
double halve(x) double x; { return x / 2; }
char *copy(to, from) char *to, *from; { return strcpy(to, from); }
int sum(number *a, int b) { return a ? *a + b : b; }

static int take();
int variadic(int n, ...) {
  va_list arguments;
  va_start(arguments, n);
  n = take(arguments) + n;
  va_end(arguments);
  return n;
}
static int take(arguments) va_list arguments; { return va_arg(arguments, int); }
