#include "show.h"
#include <stddef.h>

/* Words that C++ has taken. */
int class = 1, new = 2;
static int this = 3;
typedef int bool, wchar_t_, template;
enum { false, true, not, and };
struct private { int public, operator; };
int delete(int try) { goto catch; catch: return try + 1; }
int class_ = 4;

/* Names that CUDA and the headers of its host have taken. */
typedef struct { double x, y, z; } double2;
struct dim3 { char x; };
struct tm *early;
struct tm { int only; };
int y1 = 5, gamma = 6, threadIdx = 7, std = 8, ported = 9, M_PI = 10;
static int warpSize = 11;
static int max(int a, int b) { return a < b ? a : b; }
double norm(double x) { return -x; }
int mpi2gpu_twice = 12, twice = 13;

/* Tags and members have names of their own in C. */
typedef int list;
struct list { struct list *next; list list; list count; };
struct shadow { char bytes[3]; };
static int shadow[5];
struct outer { union { int outer; char byte; }; };

static _Thread_local int counter = 14;
static __thread int other;
_Static_assert(sizeof(struct shadow) == 3, "three");
static _Alignas(64) char aligned;
static _Alignas(double) _Alignas(0) char as_double;
static _Noreturn void never(void) { for (;;) {} }

static int sum(int n, const int a[static const 2], int b[restrict], int *restrict c) {
  register const const int first = a[0];
  auto int second = a[1];
  return __extension__ (first + second + n + *b + *c);
}

static void cleanup(int *p) { SHOW(*p); }
static void free(int *p) { SHOW(*p + 1); }

int main(void) {
  struct private p = {.operator = 2};
  template namespace = true + and;
  SHOW(class + 10 * new + 100 * this + 1000 * class_);
  SHOW(delete(p.operator) + namespace + offsetof(struct private, operator));
  SHOW(sizeof(bool) + sizeof(double2) + sizeof(struct dim3) + sizeof *early);
  SHOW(y1 + gamma + threadIdx + std + ported + M_PI + warpSize + max(1, 2));
  SHOW_REAL(norm(2));
  SHOW(mpi2gpu_twice * 100 + twice);

  struct list l = {&l, 1, .count = 2};
  struct outer o = {{7}};
  SHOW(l.next->list + l.count + offsetof(struct list, list) + o.outer);
  SHOW(sizeof shadow + sizeof(struct shadow));
  {
    struct class { char bytes[100]; };
    struct shadow { char bytes[9]; };
    SHOW(sizeof(class) + sizeof(struct class) + sizeof(struct shadow));
  }

  SHOW(counter + other);
  SHOW((size_t)&aligned % 64 + (size_t)&as_double % 8 + _Alignof(double));
  int pair[] = {1, 2}, b = 3, c = 4;
  SHOW(sum(5, pair, &b, &c));
  if (!counter)
    never();
  {
    __attribute__((cleanup(cleanup))) int guarded = 15;
    __attribute__((cleanup(free))) int freed = 16;
  }
}
