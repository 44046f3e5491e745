#include "show.h"

int repeated;
int repeated;
int repeated = 1, once;
extern int repeated;

static int forward;
static const int table[];
static int *early(void) { return &forward; }
static int second(void) { return table[1]; }
static int forward = 2;
static const int table[] = {3, 4};
extern int forward;
static int only, only;

int unsized[];
const int zero, seen = 5;
struct late incomplete;
static struct late hidden_incomplete;
struct late { int x; };

int (*callback)();
int (*callback)(int);
static int increment(int x) { return x + 1; }

inline int both(void) { return 6; }
extern int both(void);
inline int elsewhere(void) { return 7; }
extern inline __attribute__((gnu_inline)) int again(void) { return 8; }
int again(void) { return 8; }
int after(void) { return 9; }
inline int after(void);

int labelled(void) __asm__("other_name");
int from_other(void);
#pragma weak replaced
int replaced = 1;

static int order;
static void late(void) __attribute__((constructor));
static void late(void) { order = 10 * order + 2; }
__attribute__((constructor(200), destructor)) void twice(void) { SHOW(order = 10 * order + 1); }

int main(void) {
  SHOW(repeated + once + *early() + second() + only + unsized[0] + zero);
  SHOW(incomplete.x + hidden_incomplete.x);
  int forward = 100, shared = 200;
  {
    extern int shared, repeated;
    extern int only;
    int from_other(void), local = 1;
    SHOW(shared + repeated + only + local + from_other());
  }
  callback = increment;
  int (*volatile address)(void) = elsewhere;
  SHOW(callback(forward + shared) + both() + address() + again() + after());
  SHOW(labelled() + replaced);
}
