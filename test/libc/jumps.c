// RUN: same-as-native %s %t
// RUN: mpi2gpu -O0 %s -o %t.unoptimized
// RUN: rv1run -np 2 --device cpu %t.unoptimized | env LC_ALL=C sort | diff %t.expected -
// RUN: not rv1run -np 1 --device sim %t unset 2>&1 | FileCheck %s
// CHECK: rank 0{{.*}}longjmp with a buffer that no setjmp has set

#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static jmp_buf Outer;

static double descend(jmp_buf To, int Depth, int Value) {
  if (Depth == 0)
    longjmp(To, Value);
  double Below = descend(To, Depth - 1, Value);
  puts("came back");
  return Below + 1;
}

static void twoSites(void) {
  jmp_buf First, Second;
  volatile int Round = 0;
  switch (setjmp(First)) {
  case 0:
    break;
  case 1:
    printf("first gives 1 for 0 in round %d\n", Round);
    return;
  default:
    puts("wrong value");
  }
  if (setjmp(Second))
    printf("second in round %d\n", Round);
  descend(++Round < 3 ? Second : First, 4, Round < 3 ? 5 : 0);
}

/// Each level has a buffer, and the jump must find the right frame.
static void nest(int Level, jmp_buf *Levels) {
  if (setjmp(Levels[Level])) {
    printf("arrived at level %d\n", Level);
    return;
  }
  if (Level == 5)
    longjmp(Levels[2], 1);
  nest(Level + 1, Levels);
  printf("level %d goes on\n", Level);
}

static int compareOnce(const void *Left, const void *Right) {
  longjmp(Outer, *(const int *)Left + *(const int *)Right);
}

static void outOfTheLibrary(void) {
  int Numbers[] = {20, 22};
  if (setjmp(Outer) == 42) {
    puts("left qsort");
    return;
  }
  qsort(Numbers, 2, sizeof(int), compareOnce);
  puts("sorted");
}

/// The stack would overflow if a jump did not release the array.
static void arrays(int Size) {
  static int Round;
  // NOLINTNEXTLINE(bugprone-unused-return-value): both ways go on alike
  (void)setjmp(Outer);
  char Big[Size];
  memset(Big, 1, 8);
  if (++Round < 200)
    descend(Outer, 0, Big[Round % 8]);
  printf("%d rounds with an array\n", Round);
}

static sigjmp_buf FromHandler;

static void handle(int Signal) {
  sigset_t Set;
  sigemptyset(&Set);
  sigaddset(&Set, SIGUSR2);
  sigprocmask(SIG_BLOCK, &Set, NULL);
  siglongjmp(FromHandler, Signal);
}

static void signals(int Saves) {
  signal(SIGUSR1, handle);
  if (sigsetjmp(FromHandler, Saves) == 0)
    raise(SIGUSR1);
  sigset_t Now;
  sigprocmask(SIG_BLOCK, NULL, &Now);
  printf("saves %d, blocked %d\n", Saves, sigismember(&Now, SIGUSR2));
}

int main(int Count, char **Words) {
  if (Count > 1 && strcmp(Words[1], "unset") == 0)
    longjmp(Outer, 1);
  jmp_buf Levels[6];
  twoSites();
  nest(0, Levels);
  outOfTheLibrary();
  arrays(Count * 100000);
  signals(1);
  signals(0);
}
