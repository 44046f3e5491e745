#include "show.h"

struct outer {
  struct inner { int x; } first;
  struct lone { int y; };
  enum { SMALL, LARGE } size;
  struct { struct deep { int z; } deep; } unnamed;
  struct later *pointer;
  struct mentioned;
};
struct later { struct inner inner; };
static struct made { int m; } make(void) { return (struct made){1}; }
static int take(struct parameter { int p; } *p) { return p ? p->p : sizeof *p; }

enum colour { RED, GREEN, BLUE };
typedef enum mode { OFF, ON } mode;
enum forward *undefined;
enum forward { ONE = 1u, LESS = ONE - 2 };
enum __attribute__((packed)) tiny { TINY };
enum large { HUGE = 1ul << 40 };
enum { TOP = 0x80000000 };
struct bits { enum colour colour : 2; volatile int : 0; const unsigned : 3; };
static enum colour next(enum colour colour) { return ++colour; }

#pragma pack(push, 2)
struct packed { char c; int i; struct { char c; long l; } nested; };
#pragma pack(pop)
struct natural { char c; int i };
typedef struct { char c; int i; } __attribute__((packed)) Tight;

int main(void) {
  struct later later = {{2}};
  struct outer o = {.size = LARGE, .unnamed.deep = {3}, .pointer = &later};
  struct deep deep = o.unnamed.deep;
  struct lone lone = {4};
  SHOW(o.pointer->inner.x + deep.z + lone.y + make().m + take(0) + sizeof o);
  SHOW(sizeof(struct in_size { char c[5]; }) + sizeof(struct in_size));
  SHOW(((struct in_cast { int a; } *)&lone)->a + (enum { A = 6 })A);

  enum colour c = 0;
  mode m = 1;
  unsigned *alias = &c;
  struct bits bits = {BLUE};
  for (c = RED; c < BLUE; c++)
    m ^= ON;
  c |= GREEN;
  SHOW(*alias + m + next(RED) + bits.colour);
  SHOW((c - 4 < 0) + 10 * (RED - 1 < 0) + 100 * (LESS < 0) + 1000 * (TOP > 0));
  SHOW(sizeof(enum tiny) + 10 * sizeof TINY + 100 * sizeof(enum large) + (HUGE >> 30));
  SHOW(sizeof(struct packed) + 100 * sizeof(struct natural) + 1000 * sizeof(Tight));

  for (enum { GREEN = 2 } i = 1; i < GREEN; i++)
    SHOW(GREEN + i);
  SHOW(GREEN);

  struct inner *outside = &later.inner;
  {
    struct inner { char bytes[20]; };
    enum colour { RED = 50 };
    union { int outside; };
    const struct idle { int i; };
    outside = (void *)&lone;
    SHOW(sizeof(struct inner) + outside->x + RED);
  }
}
